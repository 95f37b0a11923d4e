libcore_la_SOURCES += %D%/explain.h %D%/hitting.c %D%/hitting.h %D%/listing.c %D%/row.c %D%/row.h %D%/supply.c \
	%D%/supply.h %D%/ucq.c %D%/ucq.h

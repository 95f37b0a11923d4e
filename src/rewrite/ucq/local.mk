libcore_la_SOURCES += %D%/conjunctive.c %D%/explain.c %D%/explain.h %D%/factored.c %D%/hitting.c %D%/hitting.h \
	%D%/listing.c %D%/page.c %D%/page.h %D%/phases.c %D%/row.c %D%/row.h %D%/supply.c %D%/supply.h %D%/ucq.c \
	%D%/ucq.h

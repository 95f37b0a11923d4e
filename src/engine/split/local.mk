libcore_la_SOURCES += %D%/estimate.c %D%/estimate.h %D%/join.c %D%/move.c %D%/place.c %D%/placer.h %D%/split.c \
	%D%/split.h %D%/subquery.c

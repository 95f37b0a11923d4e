libcore_la_SOURCES += %D%/caveats.c %D%/caveats.h \
	%D%/kinship.c %D%/kinship.h %D%/likeness.c %D%/likeness.h %D%/map.c %D%/map.h \
	%D%/relate.c %D%/relate.h %D%/survey.c %D%/survey.h %D%/tracker.c %D%/tracker.h

libcore_la_SOURCES += %D%/find.c %D%/freeze.c %D%/freeze.h %D%/judge.c %D%/past.c %D%/past.h %D%/pieces.h %D%/save.c
libcore_la_SOURCES += src/api/freeze.c
libcore_la_SOURCES += %D%/period.c %D%/period.h

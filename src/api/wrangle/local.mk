libcore_la_SOURCES += %D%/hint.c %D%/leave.c %D%/look.c %D%/open.c %D%/run.c %D%/wrangle.h

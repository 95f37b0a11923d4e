libcore_la_SOURCES += %D%/open.c

if HAVE_PQ
libcore_la_SOURCES += %D%/columns.c %D%/receive.c %D%/run.c %D%/server.h %D%/survey.c
endif

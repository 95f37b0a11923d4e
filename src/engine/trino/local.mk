libcore_la_SOURCES += %D%/open.c

if HAVE_CURL
libcore_la_SOURCES += %D%/cluster.h %D%/columns.c %D%/memory.c %D%/memory.h %D%/receive.c %D%/run.c \
	%D%/survey.c
endif

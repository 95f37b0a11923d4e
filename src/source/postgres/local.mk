libcore_la_SOURCES += %D%/layout.c %D%/layout.h %D%/reader.c %D%/store.c %D%/store.h %D%/values.c %D%/values.h

if HAVE_PQ
libcore_la_SOURCES += %D%/connection.c %D%/connection.h %D%/describe.c %D%/describe.h %D%/fetch.c
endif

libcore_la_SOURCES += %D%/auth.c %D%/paging.c %D%/request.c %D%/settings.c %D%/settings.h %D%/stream.c

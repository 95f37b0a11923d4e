libcore_la_SOURCES += %D%/call.c %D%/call.h %D%/copy.c
libcore_la_SOURCES += %D%/profile.c

libcore_la_SOURCES += %D%/call.c %D%/call.h %D%/copy.c %D%/join.c %D%/profile.c

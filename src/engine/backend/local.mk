libcore_la_SOURCES += %D%/backend.h %D%/engines.c %D%/engines.h

libcore_la_SOURCES += %D%/engines.h %D%/backend.h

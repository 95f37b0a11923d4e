libcore_la_SOURCES += %D%/workspace.c %D%/workspace.h

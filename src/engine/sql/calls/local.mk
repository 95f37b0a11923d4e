libcore_la_SOURCES += %D%/calls.c %D%/calls.h

libcore_la_SOURCES += %D%/basis.c %D%/basis.h

libcore_la_SOURCES += %D%/inplace.h

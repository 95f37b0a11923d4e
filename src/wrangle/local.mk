libcore_la_SOURCES += %D%/ahp.c %D%/ahp.h

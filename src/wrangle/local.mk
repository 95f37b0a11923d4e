libcore_la_SOURCES += %D%/ahp.h

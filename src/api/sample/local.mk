libcore_la_SOURCES += %D%/sample.c %D%/tailor.c

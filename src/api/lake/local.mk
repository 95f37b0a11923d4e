libcore_la_SOURCES += %D%/concept.c %D%/open.c %D%/preview.c %D%/results.c %D%/search.c %D%/search.h
libcore_la_SOURCES += %D%/subject.c %D%/topics.c

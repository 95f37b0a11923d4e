libcore_la_SOURCES += %D%/gist.c %D%/gist.h %D%/split.c %D%/split.h %D%/topics.c %D%/topics.h

libcore_la_SOURCES += %D%/graph.c %D%/outline.c %D%/outline.h %D%/sources.c %D%/walk.c

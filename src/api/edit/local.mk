libcore_la_SOURCES += %D%/effects.c %D%/effects.h %D%/graph.c %D%/judge.c %D%/judge.h %D%/queries.c

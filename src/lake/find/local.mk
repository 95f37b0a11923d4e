libcore_la_SOURCES += %D%/containment.c %D%/correlated.c %D%/correlated.h %D%/evidence.c %D%/evidence.h
libcore_la_SOURCES += %D%/hits.c %D%/hits.h %D%/keywords.c %D%/keywords.h %D%/matching.c %D%/matching.h
libcore_la_SOURCES += %D%/overlap.c %D%/overlap.h %D%/semantic.c %D%/semantic.h %D%/similar.c %D%/sought.c
libcore_la_SOURCES += %D%/sought.h %D%/union.c %D%/union.h %D%/uses.c %D%/uses.h

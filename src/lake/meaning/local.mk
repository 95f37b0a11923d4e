libcore_la_SOURCES += %D%/likeness.h %D%/nearness.c %D%/nearness.h %D%/spelling.c %D%/spelling.h %D%/vectors.c
libcore_la_SOURCES += %D%/vectors.h %D%/wordnet.c %D%/wordnet.h %D%/words.c %D%/words.h

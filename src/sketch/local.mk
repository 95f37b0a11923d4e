libcore_la_SOURCES += %D%/lsh.c %D%/lsh.h %D%/shingle.c %D%/shingle.h
libcore_la_SOURCES += %D%/least.c %D%/least.h
libcore_la_SOURCES += %D%/minhash.c %D%/minhash.h %D%/mix.h
libcore_la_SOURCES += %D%/distinct.c %D%/distinct.h %D%/frequent.c %D%/frequent.h %D%/hash_set.c %D%/hash_set.h \
	%D%/moments.c %D%/moments.h %D%/pattern.c %D%/pattern.h %D%/quantiles.c %D%/quantiles.h %D%/tally.c %D%/tally.h
libcore_la_SOURCES += %D%/hnsw.c %D%/hnsw.h %D%/sort.c %D%/sort.h %D%/vector.c %D%/vector.h

libcore_la_SOURCES += %D%/balance.c %D%/balance.h %D%/batch.c %D%/batch.h %D%/comparand.c %D%/comparand.h %D%/crew.h \
	%D%/index.h %D%/join.c %D%/join.h %D%/layout.h %D%/pairs.c %D%/pairs.h %D%/partition.c %D%/partition.h \
	%D%/record.h %D%/router.c %D%/router.h %D%/rule.c %D%/rule.h %D%/threads.c
libcore_la_SOURCES += %D%/sets/dictionary.c %D%/sets/dictionary.h %D%/sets/edit.c %D%/sets/edit.h %D%/sets/filters.h \
	%D%/sets/lengths.c %D%/sets/prefixes.c
libcore_la_SOURCES += %D%/vectors/blocks.c %D%/vectors/centroids.c %D%/vectors/point.c %D%/vectors/point.h \
	%D%/vectors/tile.c %D%/vectors/tile.h

if HAVE_NATS
libcore_la_SOURCES += %D%/remote/charter.c %D%/remote/charter.h %D%/remote/dispatch.c %D%/remote/serve.c \
	%D%/remote/serve.h %D%/remote/site.c %D%/remote/site.h %D%/remote/worker.c
endif

libcore_la_SOURCES += src/engine/load/track.c src/engine/load/track.h src/engine/load/unread.c src/engine/load/unread.h
libcore_la_SOURCES += %D%/baseline.c %D%/baseline.h %D%/coding.c %D%/coding.h %D%/duplicates.c %D%/duplicates.h \
	%D%/lots.c %D%/lots.h %D%/album.c %D%/album.h %D%/observe.c %D%/observe.h \
	%D%/portrait.c %D%/portrait.h %D%/scale.c %D%/scale.h
libcore_la_SOURCES += %D%/coverage.c %D%/coverage.h %D%/examine.c %D%/examine.h %D%/findings.c %D%/findings.h \
	%D%/flaws.c %D%/judge.h %D%/jumps.c %D%/listing.c %D%/novelty.c %D%/novelty.h %D%/renew.c

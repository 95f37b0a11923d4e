libcore_la_SOURCES += %D%/align.c %D%/align.h %D%/aligner.h %D%/beliefs.c %D%/beliefs.h %D%/calibrate.c \
	%D%/candidates.c %D%/candidates.h %D%/channels.c %D%/channels.h %D%/classes.c %D%/classes.h %D%/compare.c \
	%D%/compare.h %D%/conclude.c %D%/conclude.h %D%/copies.c %D%/copies.h %D%/cutoff.c %D%/cutoff.h \
	%D%/explain.c %D%/facts.c %D%/facts.h \
	%D%/keys.c %D%/keys.h %D%/learn.c %D%/learn.h %D%/load.c %D%/load.h %D%/marks.c %D%/marks.h %D%/near.c \
	%D%/neighbours.c %D%/neighbours.h %D%/pick.c %D%/pick.h %D%/ranking.c %D%/ranking.h %D%/search.c \
	%D%/shortlist.c %D%/shortlist.h %D%/side.c %D%/side.h %D%/statements.h %D%/twins.c %D%/twins.h %D%/values.c \
	%D%/values.h %D%/weigh.c %D%/weigh.h

libcore_la_SOURCES += %D%/affinity.c %D%/affinity.h %D%/name.c %D%/name.h %D%/reasons.c %D%/reasons.h \
	%D%/summary.c %D%/summary.h
libcore_la_SOURCES += %D%/words.c %D%/words.h

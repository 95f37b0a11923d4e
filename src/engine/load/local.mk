libcore_la_SOURCES += %D%/combine.c %D%/converter.h %D%/expressions.c %D%/join.c %D%/join.h %D%/tagging.c %D%/tagging.h
libcore_la_SOURCES += %D%/dressed.c %D%/evidence.c %D%/evidence.h %D%/respell.c %D%/texts.c
libcore_la_SOURCES += %D%/assign.c %D%/assign.h %D%/cache.c %D%/cache.h %D%/checkpoint.c %D%/checkpoint.h \
	%D%/db.c %D%/drift.c %D%/drift.h %D%/fill.c %D%/fill.h %D%/naming.c %D%/naming.h %D%/inserter.c %D%/inserter.h \
	%D%/ledger.c %D%/ledger.h %D%/losses.c %D%/pipe.c %D%/pipe.h %D%/reach.c %D%/reach.h %D%/shape.c %D%/shape.h %D%/shaper.h \
	%D%/snapshot.c %D%/snapshot.h %D%/statements.c %D%/statements.h %D%/values.c %D%/values.h
libcore_la_SOURCES += %D%/fetched.h %D%/records.c %D%/records.h
libcore_la_SOURCES += %D%/aside.c %D%/aside.h %D%/kept.c %D%/kept.h %D%/transcript.c %D%/transcript.h %D%/present.c %D%/present.h %D%/unshape.c
libcore_la_SOURCES += %D%/connection.h %D%/notes.c %D%/notes.h %D%/shelf.c %D%/shelf.h %D%/turns.c
libcore_la_SOURCES += %D%/allot.c %D%/allot.h %D%/plain.c
libcore_la_SOURCES += %D%/contest.c %D%/contest.h
libcore_la_SOURCES += %D%/sorted.c %D%/sorted.h %D%/sorter.c %D%/sorter.h %D%/umpire.c %D%/umpire.h

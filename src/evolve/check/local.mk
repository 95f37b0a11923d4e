libcore_la_SOURCES += src/engine/load/route.c src/engine/load/route.h src/engine/load/unread.c src/engine/load/unread.h
libcore_la_SOURCES += %D%/baseline.c %D%/baseline.h %D%/coding.c %D%/coding.h %D%/duplicates.c %D%/duplicates.h \
	%D%/fields.c %D%/fields.h %D%/lots.c %D%/lots.h %D%/memo.c %D%/memo.h %D%/observe.c %D%/observe.h \
	%D%/portrait.c %D%/portrait.h %D%/scale.c %D%/scale.h

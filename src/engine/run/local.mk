libcore_la_SOURCES += %D%/answer.c %D%/answer.h %D%/functions.c %D%/functions.h %D%/indexes.c %D%/indexes.h \
	%D%/notices.c %D%/notices.h %D%/prepare.c %D%/prepare.h %D%/show.c %D%/show.h
libcore_la_SOURCES += %D%/bundles.c %D%/bundles.h \
	%D%/compile.c %D%/compile.h %D%/leash.c %D%/leash.h %D%/recall.c %D%/recall.h
libcore_la_SOURCES += %D%/fragments.c %D%/fragments.h %D%/intake.c %D%/intake.h %D%/local.c %D%/local.h
libcore_la_SOURCES += %D%/gauge.c %D%/gauge.h

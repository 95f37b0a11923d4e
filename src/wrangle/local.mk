libcore_la_SOURCES += %D%/ahp.c %D%/ahp.h %D%/criteria.c %D%/criteria.h %D%/custom.c %D%/custom.h %D%/feedback.c \
	%D%/feedback.h %D%/fuser.c %D%/fuser.h %D%/given.c %D%/given.h %D%/goal.c %D%/goal.h %D%/hints.c %D%/hints.h \
	%D%/network.c %D%/network.h %D%/pool.c %D%/pool.h %D%/program.c %D%/raw.c %D%/raw.h %D%/roles.c %D%/roles.h \
	%D%/spot.c %D%/spot.h %D%/things.c %D%/things.h %D%/trace.c %D%/trace.h %D%/transducer.c %D%/transducer.h \
	%D%/typing.c %D%/typing.h %D%/vocabulary.c %D%/vocabulary.h

include %D%/publish/local.mk
include %D%/steps/local.mk
include %D%/views/local.mk

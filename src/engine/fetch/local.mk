libcore_la_SOURCES += %D%/errand.c %D%/errand.h %D%/fetcher.c %D%/fetcher.h %D%/leave.c %D%/leave.h %D%/parent.c \
	%D%/parent.h %D%/plan.c %D%/plan.h
libcore_la_SOURCES += %D%/copies.c %D%/copies.h

libcore_la_SOURCES += %D%/checkpoint.c %D%/checkpoint.h %D%/copy.c %D%/copy.h %D%/job.c %D%/job.h %D%/outlet.c \
	%D%/outlet.h

include %D%/feed/local.mk
include %D%/join/local.mk
include %D%/profile/local.mk
include %D%/relate/local.mk

libcore_la_SOURCES += %D%/auto.c %D%/backend.c %D%/copies.c %D%/copies.h %D%/effort.c %D%/effort.h %D%/instance.c \
	%D%/instance.h %D%/session.c %D%/session.h %D%/work.c %D%/work.h

include %D%/files/local.mk

libcore_la_SOURCES += %D%/aside.c %D%/aside.h %D%/feed.c %D%/feed.h %D%/file_tap.c \
	%D%/inlet.c %D%/inlet.h %D%/judge.c %D%/judge.h %D%/tap.c %D%/tap.h

if HAVE_NATS
libcore_la_SOURCES += %D%/nats_tap.c
endif

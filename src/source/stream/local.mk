libcore_la_SOURCES += %D%/csv.c %D%/event.c %D%/event.h %D%/json.c %D%/parser.h %D%/time.c %D%/time.h
libcore_la_SOURCES += %D%/cutter.c %D%/cutter.h %D%/excerpt.c %D%/excerpt.h %D%/messages.c %D%/messages.h

if HAVE_NATS
libcore_la_SOURCES += %D%/fetch.c
endif
libcore_la_SOURCES += %D%/signs.c %D%/signs.h

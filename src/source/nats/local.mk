libcore_la_SOURCES += %D%/address.c %D%/address.h

if HAVE_NATS
libcore_la_SOURCES += %D%/broker.c %D%/broker.h %D%/publisher.c %D%/publisher.h %D%/reader.c %D%/reader.h
endif

libcore_la_SOURCES += %D%/location.c %D%/location.h

if HAVE_CURL
libcore_la_SOURCES += %D%/describe.c %D%/describe.h %D%/fetch.c %D%/page.c %D%/page.h %D%/session.c %D%/session.h \
	%D%/statement.c %D%/statement.h %D%/values.c %D%/values.h
endif

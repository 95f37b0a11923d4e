# Part of the command, and not of the library.
lavish_SOURCES += %D%/server.h
if HAVE_MHD
lavish_SOURCES += %D%/call.c %D%/call.h %D%/current.c %D%/current.h %D%/exchange.c %D%/exchange.h %D%/form.c %D%/form.h \
	%D%/guard.c %D%/guard.h %D%/listener.c %D%/listener.h %D%/media.c %D%/media.h %D%/mhd.c %D%/mhd.h \
	%D%/notices.c %D%/notices.h %D%/reply.c %D%/reply.h %D%/router.c %D%/router.h %D%/server.c \
	%D%/stream.c %D%/stream.h %D%/watch.c %D%/watch.h
lavish_SOURCES += %D%/routes/asking.c %D%/routes/asking.h %D%/routes/page.c %D%/routes/rewrite.c %D%/routes/sparql.c \
	%D%/routes/status.c
lavish_SOURCES += %D%/routes/graph.c %D%/routes/links.c %D%/routes/queries.c %D%/routes/releases.c \
	%D%/routes/lake.c %D%/routes/saved.c %D%/routes/sources.c
lavish_SOURCES += %D%/routes/difference.c %D%/routes/difference.h %D%/routes/wrangles.c
else
lavish_SOURCES += %D%/absent.c
endif

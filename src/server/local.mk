# Part of the command, and not of the library.
if HAVE_MHD
lavish_SOURCES += %D%/exchange.h
lavish_SOURCES += %D%/routes/graph.c %D%/routes/links.c %D%/routes/queries.c %D%/routes/releases.c \
	%D%/routes/saved.c %D%/routes/sources.c
endif

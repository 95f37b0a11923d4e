libcore_la_SOURCES += %D%/file.c %D%/flags.c %D%/flags.h %D%/place.c %D%/place.h %D%/rdf.c %D%/rdf.h %D%/relay.c \
	%D%/relay.h %D%/selection.c %D%/selection.h %D%/table.c %D%/table.h %D%/wrapper.c
libcore_la_SOURCES += %D%/groups.c %D%/groups.h

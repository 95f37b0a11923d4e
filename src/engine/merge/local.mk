libcore_la_SOURCES += %D%/combine.c %D%/combine.h %D%/layout.c %D%/layout.h %D%/merge.c %D%/merge.h %D%/rdf.c \
	%D%/rdf.h %D%/registry.c %D%/registry.h %D%/streams.c %D%/streams.h %D%/tables.c %D%/tables.h

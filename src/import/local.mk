libcore_la_SOURCES += %D%/foreign.c %D%/foreign.h %D%/import.c %D%/import.h %D%/joins.c %D%/mapping.h %D%/sources.c \
	%D%/sources.h
libcore_la_SOURCES += %D%/read/maps.c %D%/read/reader.c %D%/read/reader.h %D%/read/source.c %D%/read/stencil.c \
	%D%/read/term.c
libcore_la_SOURCES += %D%/draft/attributes.c %D%/draft/attributes.h %D%/draft/concepts.c %D%/draft/draft.h \
	%D%/draft/names.c %D%/draft/ontology.c %D%/draft/words.c %D%/draft/wrappers.c
libcore_la_SOURCES += %D%/write/global.c %D%/write/page.c %D%/write/page.h %D%/write/wrapper.c

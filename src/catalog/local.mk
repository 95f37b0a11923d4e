libcore_la_SOURCES += %D%/aliases.c %D%/columns.c %D%/iris.c %D%/joins.c %D%/keys.h %D%/qualifiers.c %D%/replaces.c \
	%D%/roles.c %D%/roles.h %D%/spaces.c
libcore_la_SOURCES += %D%/attributes.c %D%/build.c %D%/build.h %D%/catalog.c %D%/catalog.h %D%/expect.c %D%/export.c \
	%D%/export.h %D%/faults.c %D%/fingerprint.c %D%/global.c %D%/infer.c %D%/init.c %D%/install.c \
	%D%/install.h %D%/instances.c %D%/keys.c %D%/mapping.c %D%/mapping.h %D%/model.c %D%/model.h \
	%D%/names.c %D%/quads.c %D%/rdf/graph.c %D%/rdf/graph.h %D%/rdf/parse.c %D%/rdf/parse.h \
	%D%/rdf/memo.c %D%/rdf/memo.h %D%/rdf/redland.c %D%/rdf/redland.h %D%/rdf/slip.c %D%/rdf/slip.h \
	%D%/rdf/store.c %D%/rdf/store.h %D%/rdf/pen.c %D%/rdf/pen.h %D%/rdf/turtle.c \
	%D%/rdf/turtle.h %D%/rdf/write.c %D%/rdf/write.h %D%/relocate.c %D%/relocate.h %D%/target.c \
	%D%/target.h %D%/version.c %D%/version.h %D%/vocabulary.c %D%/vocabulary.h %D%/wrappers.c

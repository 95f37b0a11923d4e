libcore_la_SOURCES += %D%/aliases.c %D%/attributes.c %D%/build.c %D%/build.h %D%/catalog.c %D%/catalog.h \
	%D%/columns.c %D%/dataset.c %D%/dataset.h %D%/expect.c %D%/export.c %D%/export.h %D%/faults.c %D%/fingerprint.c \
	%D%/global.c %D%/infer.c %D%/init.c %D%/install.c %D%/install.h %D%/instances.c %D%/iris.c %D%/joins.c \
	%D%/keys.c %D%/keys.h %D%/mapping.c %D%/mapping.h %D%/model.c %D%/model.h %D%/names.c %D%/quads.c \
	%D%/qualifiers.c %D%/rdf/data.c %D%/rdf/data.h %D%/rdf/escape.c %D%/rdf/escape.h %D%/rdf/graph.c %D%/rdf/graph.h \
	%D%/rdf/memo.c %D%/rdf/memo.h %D%/rdf/nquads.c %D%/rdf/nquads.h %D%/rdf/parse.c %D%/rdf/parse.h %D%/rdf/pen.c \
	%D%/rdf/pen.h %D%/rdf/raptor.c %D%/rdf/raptor.h %D%/rdf/redland.c %D%/rdf/redland.h %D%/rdf/slip.c \
	%D%/rdf/slip.h %D%/rdf/store.c %D%/rdf/store.h %D%/rdf/turtle.c %D%/rdf/turtle.h %D%/rdf/write.c %D%/rdf/write.h \
	%D%/rdf/xml_pass.c %D%/rdf/xml_pass.h %D%/rdf_sources.c \
	%D%/recode.c %D%/relocate.c %D%/relocate.h %D%/replaces.c %D%/roles.c \
	%D%/roles.h %D%/spaces.c %D%/steps.c %D%/target.c %D%/target.h %D%/version.c %D%/version.h %D%/vocabulary.c %D%/vocabulary.h \
	%D%/wrappers.c
libcore_la_SOURCES += %D%/folder.c %D%/folder.h %D%/identity.c %D%/identity.h %D%/local_ids.c %D%/prefer.c
libcore_la_SOURCES += %D%/frozen.c %D%/frozen.h %D%/holds.c %D%/rename.c %D%/retired.c %D%/retired.h %D%/view.c %D%/view.h
include %D%/edit/local.mk
include %D%/kept/local.mk
include %D%/links/local.mk
include %D%/remote/local.mk
libcore_la_SOURCES += %D%/submission.c %D%/submission.h
include %D%/confine/local.mk

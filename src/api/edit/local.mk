pkginclude_HEADERS += src/lavish/edit.h
libcore_la_SOURCES += %D%/graph.c %D%/judge.c %D%/judge.h %D%/queries.c

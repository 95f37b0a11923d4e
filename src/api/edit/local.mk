pkginclude_HEADERS += src/lavish/edit.h
libcore_la_SOURCES += %D%/judge.c %D%/judge.h %D%/queries.c

libcore_la_SOURCES += %D%/aliases.c %D%/coverage.c %D%/coverage.h %D%/finish.c %D%/graph.c %D%/graph.h %D%/list.c \
	%D%/lookup.c %D%/lookup.h %D%/mdm.c %D%/resolve.c %D%/resolve.h %D%/route.c %D%/route.h %D%/scan.c %D%/scan.h \
	%D%/syntax.c %D%/syntax.h %D%/translate.c %D%/translate.h %D%/tree.c %D%/tree.h %D%/walk.c %D%/walk.h

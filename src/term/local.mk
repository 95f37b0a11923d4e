libcore_la_SOURCES += %D%/aggregate.h %D%/ascii.h %D%/cursor.h %D%/expr.h %D%/function.h %D%/iri.c %D%/iri.h \
	%D%/native.h %D%/prefix.h %D%/template.c %D%/template.h %D%/term.h

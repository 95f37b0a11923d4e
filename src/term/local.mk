libcore_la_SOURCES += %D%/aggregate.h %D%/ascii.h %D%/cursor.h %D%/date_format.c %D%/date_format.h %D%/expr.h \
	%D%/function.h %D%/iri.c %D%/iri.h %D%/moment.c %D%/moment.h %D%/native.c %D%/native.h %D%/native_read.c \
	%D%/number.c %D%/number.h %D%/numeral.c %D%/numeral.h %D%/prefix.c %D%/prefix.h %D%/real.c %D%/real.h \
	%D%/sort_key.c %D%/template.c %D%/template.h %D%/term.c %D%/term.h

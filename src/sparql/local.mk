libcore_la_SOURCES += %D%/algebra.c %D%/algebra.h %D%/call.c %D%/chars.c %D%/chars.h %D%/doubts.c %D%/doubts.h \
	%D%/expression.c %D%/limits.c \
	%D%/lexer.c %D%/lexer.h %D%/opening.c %D%/opening.h %D%/parse.c %D%/parse.h %D%/parser.c %D%/parser.h \
	%D%/path.c %D%/pattern.c %D%/select.c %D%/terms.c %D%/triples.c

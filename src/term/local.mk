libcore_la_SOURCES += %D%/aggregate.c %D%/aggregate.h %D%/cursor.h %D%/date_format.c \
	%D%/date_format.h %D%/decimal.c %D%/decimal.h %D%/eval.c %D%/evaluator.c %D%/evaluator.h %D%/expr.c \
	%D%/expr.h %D%/expr_write.c %D%/fn_cast.c %D%/fn_hash.c %D%/fn_number.c %D%/fn_regex.c %D%/fn_string.c \
	%D%/fn_term.c %D%/fn_time.c %D%/function.c %D%/function.h %D%/iri.c %D%/iri.h %D%/moment.c %D%/moment.h \
	%D%/native.c %D%/native.h %D%/native_read.c %D%/number.c %D%/number.h %D%/numeral.c %D%/numeral.h \
	%D%/prefix.c %D%/prefix.h %D%/real.c %D%/real.h %D%/regex_sets.c %D%/regex_sets.h \
	%D%/regex_syntax.c %D%/regex_syntax.h %D%/sort_key.c \
	%D%/template.c %D%/template.h %D%/term.c %D%/term.h
libcore_la_SOURCES += %D%/date_spelling.c %D%/number_spelling.c %D%/spelling.h %D%/truth_spelling.c
libcore_la_SOURCES += %D%/real_sum.c %D%/real_sum.h
libcore_la_SOURCES += %D%/native_short.h
libcore_la_SOURCES += %D%/duration.c %D%/duration.h

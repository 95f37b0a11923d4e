libcore_la_SOURCES += %D%/calls.c %D%/calls.h %D%/comparisons.c %D%/folds.c %D%/forms.c %D%/numbers.c %D%/operand.c \
	%D%/operand.h %D%/spellings.c %D%/strings.c %D%/terms.c

libcore_la_SOURCES += %D%/binding.c %D%/binding.h %D%/conjunctive.c %D%/expression.c %D%/group.c %D%/match.c \
	%D%/match.h %D%/modifiers.c %D%/pattern.c %D%/property.c %D%/property.h %D%/solutions.c %D%/translate.c \
	%D%/translator.h %D%/values.c

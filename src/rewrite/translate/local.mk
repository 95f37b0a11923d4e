libcore_la_SOURCES += %D%/automaton.c %D%/automaton.h %D%/binding.c %D%/binding.h %D%/conjunctive.c \
	%D%/expression.c %D%/forms.c %D%/graph.c %D%/graph.h %D%/group.c %D%/match.c %D%/match.h %D%/modifiers.c \
	%D%/path.c %D%/pattern.c %D%/property.c %D%/property.h %D%/recursion.c %D%/recursion.h %D%/seeds.c %D%/seeds.h \
	%D%/solutions.c %D%/statements.c %D%/statements.h %D%/translate.c %D%/translator.h %D%/triple.c %D%/triple.h \
	%D%/values.c
libcore_la_SOURCES += %D%/in_place.c %D%/in_place.h

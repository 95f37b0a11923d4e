check_PROGRAMS += tests/unit-jsonpath
tests_unit_jsonpath_SOURCES = $(UNIT_SOURCES) %D%/compliance.c %D%/meaning.c %D%/nodes.c %D%/nodes.h %D%/random.c \
	%D%/records.c %D%/syntax.c tests/unit/source/reading.c tests/unit/source/reading.h
tests_unit_jsonpath_LDADD = $(UNIT_LIBS)

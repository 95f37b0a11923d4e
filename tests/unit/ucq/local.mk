check_PROGRAMS += tests/unit-ucq
tests_unit_ucq_SOURCES = $(UNIT_SOURCES) tests/unit/walk/asking.c tests/unit/walk/asking.h %D%/suite.c %D%/suite.h \
	%D%/covers.c %D%/explain.c %D%/hitting.c
tests_unit_ucq_LDADD = $(UNIT_LIBS)

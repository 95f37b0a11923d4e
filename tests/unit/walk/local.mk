check_PROGRAMS += tests/unit-walk
tests_unit_walk_SOURCES = $(UNIT_SOURCES) %D%/asking.c %D%/asking.h %D%/suite.c %D%/suite.h %D%/coverage.c \
	%D%/faults.c %D%/forms.c %D%/mdm.c %D%/meaning.c
tests_unit_walk_LDADD = $(UNIT_LIBS)

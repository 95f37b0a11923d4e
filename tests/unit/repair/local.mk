check_PROGRAMS += tests/unit-repair
tests_unit_repair_SOURCES = $(UNIT_SOURCES) %D%/suite.c %D%/suite.h %D%/test_evidence.c %D%/test_rules.c \
	%D%/test_teaching.c
tests_unit_repair_LDADD = $(UNIT_LIBS)

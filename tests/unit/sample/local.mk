check_PROGRAMS += tests/unit-sample
tests_unit_sample_SOURCES = $(UNIT_SOURCES) %D%/suite.c %D%/suite.h %D%/test_parts.c %D%/test_queries.c %D%/test_tailor.c
tests_unit_sample_LDADD = $(UNIT_LIBS)

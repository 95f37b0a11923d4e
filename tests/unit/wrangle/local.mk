check_PROGRAMS += tests/unit-wrangle
tests_unit_wrangle_SOURCES = $(UNIT_SOURCES) %D%/test_wrangle.c
tests_unit_wrangle_LDADD = $(UNIT_LIBS)

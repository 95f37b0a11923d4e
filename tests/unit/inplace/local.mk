check_PROGRAMS += tests/unit-inplace
tests_unit_inplace_SOURCES = $(UNIT_SOURCES) %D%/inplace.c
tests_unit_inplace_LDADD = $(UNIT_LIBS)

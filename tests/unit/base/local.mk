check_PROGRAMS += tests/unit-base
tests_unit_base_SOURCES = $(UNIT_SOURCES) %D%/base.c
tests_unit_base_LDADD = $(UNIT_LIBS)

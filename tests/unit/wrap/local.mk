check_PROGRAMS += tests/unit-wrap
tests_unit_wrap_SOURCES = $(UNIT_SOURCES) %D%/wrap.c
tests_unit_wrap_LDADD = $(UNIT_LIBS)

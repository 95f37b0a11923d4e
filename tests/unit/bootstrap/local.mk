check_PROGRAMS += tests/unit-bootstrap
tests_unit_bootstrap_SOURCES = $(UNIT_SOURCES) %D%/bootstrap.c
tests_unit_bootstrap_LDADD = $(UNIT_LIBS)

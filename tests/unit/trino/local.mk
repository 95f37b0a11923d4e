if HAVE_CURL
check_PROGRAMS += tests/unit-trino
tests_unit_trino_SOURCES = $(UNIT_SOURCES) %D%/trino.c
tests_unit_trino_LDADD = $(UNIT_LIBS)
endif

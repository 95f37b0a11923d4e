check_PROGRAMS += tests/unit-sparql
tests_unit_sparql_SOURCES = $(UNIT_SOURCES) %D%/algebra.c %D%/faults.c %D%/sparql.c %D%/sparql.h
tests_unit_sparql_LDADD = $(UNIT_LIBS)

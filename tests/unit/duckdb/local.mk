check_PROGRAMS += tests/unit-duckdb
tests_unit_duckdb_SOURCES = $(UNIT_SOURCES) %D%/duckdb.c
tests_unit_duckdb_LDADD = $(UNIT_LIBS)

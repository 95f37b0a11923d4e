check_PROGRAMS += tests/unit-lake
tests_unit_lake_SOURCES = $(UNIT_SOURCES) %D%/lakes.c %D%/lakes.h
tests_unit_lake_SOURCES += %D%/test_index.c %D%/test_meaning.c %D%/test_parts.c %D%/test_search.c
tests_unit_lake_LDADD = $(UNIT_LIBS)

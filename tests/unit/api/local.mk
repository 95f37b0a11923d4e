check_PROGRAMS += tests/unit-api
tests_unit_api_SOURCES = $(UNIT_SOURCES) %D%/api.c
tests_unit_api_LDADD = $(UNIT_LIBS)

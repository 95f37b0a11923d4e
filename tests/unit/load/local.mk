check_PROGRAMS += tests/unit-load
tests_unit_load_SOURCES = $(UNIT_SOURCES) %D%/load.c %D%/load.h %D%/test_cache.c %D%/test_pipe.c
tests_unit_load_LDADD = $(UNIT_LIBS)

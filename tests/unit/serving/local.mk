check_PROGRAMS += tests/unit-serving
tests_unit_serving_SOURCES = $(UNIT_SOURCES) %D%/serving.c %D%/serving.h %D%/test_options.c
tests_unit_serving_LDADD = $(UNIT_LIBS)

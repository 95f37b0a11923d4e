check_PROGRAMS += tests/unit-serving
tests_unit_serving_SOURCES = $(UNIT_SOURCES) %D%/serving.c %D%/serving.h %D%/test_limits.c %D%/test_notes.c %D%/test_options.c \
	%D%/test_waiting.c
tests_unit_serving_LDADD = $(UNIT_LIBS)

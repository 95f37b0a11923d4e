check_PROGRAMS += tests/unit-format
tests_unit_format_SOURCES = $(UNIT_SOURCES) %D%/crew.c %D%/crew.h %D%/format.c
tests_unit_format_LDADD = $(UNIT_LIBS)

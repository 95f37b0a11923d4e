check_PROGRAMS += tests/unit-check
tests_unit_check_SOURCES = $(UNIT_SOURCES) %D%/cases.h %D%/check.c %D%/jumps.c %D%/unread.c
tests_unit_check_LDADD = $(UNIT_LIBS)

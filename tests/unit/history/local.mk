check_PROGRAMS += tests/unit-history
tests_unit_history_SOURCES = $(UNIT_SOURCES) %D%/history.c
tests_unit_history_LDADD = $(UNIT_LIBS)

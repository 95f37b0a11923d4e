check_PROGRAMS += tests/unit-relate
tests_unit_relate_SOURCES = $(UNIT_SOURCES) %D%/affinity.c %D%/digest.c %D%/relate.c %D%/tables.c %D%/tables.h
tests_unit_relate_LDADD = $(UNIT_LIBS)

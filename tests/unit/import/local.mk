check_PROGRAMS += tests/unit-import
tests_unit_import_SOURCES = $(UNIT_SOURCES) %D%/import.c
tests_unit_import_LDADD = $(UNIT_LIBS)

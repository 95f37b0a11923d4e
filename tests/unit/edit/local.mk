check_PROGRAMS += tests/unit-edit
tests_unit_edit_SOURCES = $(UNIT_SOURCES) %D%/edit.c %D%/edit.h %D%/test_memory.c %D%/test_terms.c %D%/test_text.c
tests_unit_edit_LDADD = $(UNIT_LIBS)

check_PROGRAMS += tests/unit-align
tests_unit_align_SOURCES = $(UNIT_SOURCES) %D%/sides.c %D%/sides.h %D%/suite.c %D%/test_graphs.c %D%/test_rows.c \
	%D%/test_text.c
tests_unit_align_LDADD = $(UNIT_LIBS)

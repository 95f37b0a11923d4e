check_PROGRAMS += tests/unit-catalog
tests_unit_catalog_SOURCES = $(UNIT_SOURCES) %D%/cases.c %D%/cases.h %D%/catalog.c %D%/catalog.h %D%/describe.c \
	%D%/describe.h %D%/test_cases.c %D%/test_export.c %D%/test_install.c %D%/test_mdm.c %D%/test_memory.c \
	%D%/test_kept.c %D%/test_links.c %D%/test_model.c %D%/test_syntax.c
tests_unit_catalog_LDADD = $(UNIT_LIBS)
EXTRA_DIST += %D%/cases

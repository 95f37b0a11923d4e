check_PROGRAMS += tests/unit-links
tests_unit_links_SOURCES = $(UNIT_SOURCES) %D%/findings.c %D%/lines.c %D%/links.c %D%/links.h %D%/store.c
tests_unit_links_LDADD = $(UNIT_LIBS)

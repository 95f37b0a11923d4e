check_PROGRAMS += tests/unit-release
tests_unit_release_SOURCES = $(UNIT_SOURCES) %D%/release.c
tests_unit_release_LDADD = $(UNIT_LIBS)

check_PROGRAMS += tests/unit-profile
tests_unit_profile_SOURCES = $(UNIT_SOURCES) %D%/profile.c
tests_unit_profile_LDADD = $(UNIT_LIBS)

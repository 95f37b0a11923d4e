check_PROGRAMS += tests/unit-stream-profile
tests_unit_stream_profile_SOURCES = $(UNIT_SOURCES) %D%/suite.c %D%/suite.h %D%/test_fields.c %D%/test_jobs.c \
	%D%/test_timeline.c
tests_unit_stream_profile_LDADD = $(UNIT_LIBS)

check_PROGRAMS += tests/unit-stream
tests_unit_stream_SOURCES = $(UNIT_SOURCES) %D%/suite.c %D%/suite.h %D%/test_feed.c %D%/test_jobs.c %D%/test_kernels.c \
	%D%/test_router.c
tests_unit_stream_LDADD = $(UNIT_LIBS)

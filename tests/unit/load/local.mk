check_PROGRAMS += tests/unit-load
tests_unit_load_SOURCES = $(UNIT_SOURCES) %D%/load.c %D%/load.h %D%/workspace.c %D%/workspace.h %D%/test_cache.c \
	%D%/test_pipe.c %D%/test_releases.c %D%/test_rows.c %D%/test_snapshots.c %D%/test_values.c
tests_unit_load_LDADD = $(UNIT_LIBS)
tests_unit_load_SOURCES += %D%/test_spellings.c %D%/test_streams.c %D%/test_texts.c

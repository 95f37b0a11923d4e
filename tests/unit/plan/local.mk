check_PROGRAMS += tests/unit-plan
tests_unit_plan_SOURCES = $(UNIT_SOURCES) %D%/club.c %D%/club.h %D%/test_answers.c %D%/test_graphs.c \
	%D%/test_merges.c %D%/test_passes.c %D%/test_paths.c %D%/test_sizes.c
tests_unit_plan_SOURCES += %D%/stand_in.c %D%/stand_in.h %D%/test_split.c
tests_unit_plan_LDADD = $(UNIT_LIBS)
tests_unit_plan_SOURCES += %D%/test_in_place.c
tests_unit_plan_SOURCES += %D%/test_calls.c

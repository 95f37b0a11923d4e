check_PROGRAMS += tests/unit-dialect
tests_unit_dialect_SOURCES = $(UNIT_SOURCES) %D%/plans.c %D%/plans.h %D%/test_ability.c %D%/test_domains.c \
	%D%/test_writer.c
tests_unit_dialect_LDADD = $(UNIT_LIBS)

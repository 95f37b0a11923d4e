check_PROGRAMS += tests/unit-datalog
tests_unit_datalog_SOURCES = $(UNIT_SOURCES) %D%/suite.c %D%/suite.h %D%/model.c %D%/model.h
tests_unit_datalog_SOURCES += %D%/test_ahp.c %D%/test_archive.c %D%/test_knowledge.c %D%/test_language.c
tests_unit_datalog_SOURCES += %D%/test_memory.c %D%/test_process.c %D%/test_random.c %D%/test_refusals.c
tests_unit_datalog_LDADD = $(UNIT_LIBS)

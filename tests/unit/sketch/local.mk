check_PROGRAMS += tests/unit-sketch
tests_unit_sketch_SOURCES = $(UNIT_SOURCES) %D%/seeds.h %D%/suite.c
tests_unit_sketch_SOURCES += %D%/test_distinct.c %D%/test_frequent.c %D%/test_minhash.c %D%/test_numbers.c %D%/test_vectors.c
tests_unit_sketch_LDADD = $(UNIT_LIBS)

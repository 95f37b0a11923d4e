check_PROGRAMS += tests/unit-source
tests_unit_source_SOURCES = $(UNIT_SOURCES) %D%/arff.c %D%/csv.c %D%/encoding.c %D%/fields.c %D%/json.c %D%/locate.c \
	%D%/packing.c %D%/reading.c %D%/reading.h %D%/relations.c %D%/source.c %D%/sqlite.c %D%/tables.c %D%/tables.h \
	%D%/xlsx.c %D%/xml.c
tests_unit_source_LDADD = $(UNIT_LIBS)

libcore_la_SOURCES += %D%/bootstrap.c %D%/bootstrap.h %D%/schema.h %D%/files.c %D%/lots.c %D%/series.c \
	%D%/declared.c %D%/entities.c %D%/columns.c %D%/nests.c %D%/rows.c %D%/tally.c %D%/tally.h %D%/keys.c %D%/references.c \
	%D%/names.c %D%/sense.c %D%/foreign.c %D%/text.c %D%/report.c

libcore_la_SOURCES += %D%/csv.c %D%/graph.c %D%/grid.c %D%/grid.h %D%/json.c %D%/report.c %D%/report.h \
	%D%/rows.c %D%/rows.h %D%/table.c %D%/tsv.c %D%/writer.c %D%/writer.h %D%/xml.c
libcore_la_SOURCES += %D%/excel.c %D%/lookalike.c %D%/lookalike.h
libcore_la_SOURCES += %D%/batch.c %D%/batch.h %D%/crew.c %D%/crew.h
libcore_la_SOURCES += %D%/parquet.c %D%/parquet_types.c %D%/parquet_types.h

libcore_la_SOURCES += %D%/columns.c %D%/columns.h %D%/file.c %D%/file.h %D%/parquet.c %D%/values.c %D%/values.h

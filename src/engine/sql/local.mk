libcore_la_SOURCES += %D%/dialect.h %D%/scalar.c %D%/select.c %D%/sql.h %D%/sqlite.c %D%/writer.c %D%/writer.h

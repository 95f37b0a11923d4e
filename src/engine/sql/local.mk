libcore_la_SOURCES += %D%/block.c %D%/block.h %D%/dialect.h %D%/scalar.c %D%/select.c %D%/sql.h %D%/sqlite.c \
	%D%/operand.c %D%/operand.h %D%/statement.c %D%/writer.c %D%/writer.h
libcore_la_SOURCES += %D%/ability.c %D%/ability.h %D%/correlation.c %D%/domains.c
libcore_la_SOURCES += %D%/duckdb.c %D%/postgres.c %D%/standard.c %D%/standard.h %D%/trino.c %D%/typed.c %D%/typed.h
libcore_la_SOURCES += %D%/merge.c
libcore_la_SOURCES += %D%/joins.c %D%/joins.h

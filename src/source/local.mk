libcore_la_SOURCES += %D%/column.c %D%/column.h %D%/formats.c %D%/input.c %D%/input.h %D%/local.c %D%/local.h \
	%D%/locate.c %D%/natural.c %D%/natural.h %D%/reader.c %D%/reader.h %D%/selection.c %D%/source.c %D%/source.h
libcore_la_SOURCES += %D%/parts.c %D%/parts.h %D%/variables.c %D%/variables.h
libcore_la_SOURCES += %D%/hexadecimal.h %D%/name.c %D%/name.h %D%/outline.c %D%/outline.h %D%/relations.c %D%/relations.h

include %D%/arff/local.mk
include %D%/csv/local.mk
include %D%/duckdb/local.mk
include %D%/fetch/local.mk
include %D%/http/local.mk
include %D%/json/local.mk
include %D%/nats/local.mk
include %D%/pack/local.mk
include %D%/parquet/local.mk
include %D%/postgres/local.mk
include %D%/sheet/local.mk
include %D%/sqlite/local.mk
include %D%/stream/local.mk
include %D%/text/local.mk
include %D%/trino/local.mk
include %D%/xlsx/local.mk
include %D%/xml/local.mk

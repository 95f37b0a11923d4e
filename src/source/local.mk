libcore_la_SOURCES += %D%/column.c %D%/column.h %D%/input.c %D%/input.h %D%/local.c %D%/local.h %D%/locate.c \
	%D%/natural.c %D%/natural.h %D%/reader.c %D%/reader.h %D%/source.c %D%/source.h
libcore_la_SOURCES += %D%/sqlite/database.c %D%/sqlite/database.h %D%/sqlite/sqlite.c
libcore_la_SOURCES += %D%/csv/csv.c %D%/csv/rows.c %D%/csv/rows.h
libcore_la_SOURCES += %D%/json/build.c %D%/json/filter.c %D%/json/json.c %D%/json/parse_filter.c \
	%D%/json/parse_literal.c %D%/json/parse_path.c %D%/json/parser.h %D%/json/path.c %D%/json/path.h \
	%D%/json/pattern.c %D%/json/pattern.h %D%/json/record.c %D%/json/record.h %D%/json/scout.c %D%/json/scout.h \
	%D%/json/select.c %D%/json/select.h %D%/json/shape.c %D%/json/shape.h %D%/json/survey.c %D%/json/survey.h \
	%D%/json/tokens.c %D%/json/tokens.h %D%/json/value.h %D%/json/walk.c %D%/json/walk.h
libcore_la_SOURCES += %D%/xml/cursor.c %D%/xml/cursor.h %D%/xml/path.c %D%/xml/path.h %D%/xml/record.c \
	%D%/xml/record.h %D%/xml/rewrite.c %D%/xml/rewrite.h %D%/xml/select.c %D%/xml/select.h %D%/xml/session.c \
	%D%/xml/session.h %D%/xml/xml.c

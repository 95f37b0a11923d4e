libcore_la_SOURCES += %D%/block.c %D%/block.h %D%/dialect.h %D%/scalar.c %D%/select.c %D%/sql.h %D%/sqlite.c \
	%D%/writer.c %D%/writer.h
libcore_la_SOURCES += %D%/ability.h

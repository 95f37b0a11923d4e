libcore_la_SOURCES += %D%/api.c %D%/api.h %D%/appender.c %D%/appender.h %D%/connection.c %D%/connection.h \
	%D%/rows.c %D%/rows.h %D%/statement.c %D%/statement.h %D%/vector.c %D%/vector.h %D%/wide.c %D%/wide.h

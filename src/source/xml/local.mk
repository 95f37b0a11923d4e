libcore_la_SOURCES += %D%/cursor.c %D%/cursor.h %D%/parser.c %D%/parser.h %D%/path.c %D%/path.h \
	%D%/record.c %D%/record.h %D%/rewrite.c %D%/rewrite.h %D%/select.c %D%/select.h %D%/session.c \
	%D%/session.h %D%/survey.c %D%/survey.h %D%/xml.c
libcore_la_SOURCES += %D%/library.c %D%/library.h

libcore_la_SOURCES += %D%/census.c %D%/census.h %D%/define.c %D%/definer.h %D%/doubts.c %D%/doubts.h \
	%D%/expressions.c %D%/inplace.h %D%/join.c %D%/open.c %D%/reading.c %D%/reading.h %D%/sites.c %D%/sites.h \
	%D%/values.c

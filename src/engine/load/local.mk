libcore_la_SOURCES += %D%/cache.c %D%/cache.h %D%/db.c %D%/folder.c %D%/folder.h %D%/inserter.c %D%/inserter.h \
	%D%/pipe.c %D%/pipe.h %D%/snapshot.h

libcore_la_SOURCES += %D%/bands.c %D%/build.c %D%/build.h %D%/columns.c %D%/grouping.c %D%/grouping.h
libcore_la_SOURCES += %D%/intake.c %D%/intake.h %D%/lists.c %D%/update.c %D%/update.h %D%/words.c

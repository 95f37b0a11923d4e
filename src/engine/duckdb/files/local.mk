libcore_la_SOURCES += %D%/account.c %D%/files.h %D%/keep.c %D%/open.c %D%/open.h %D%/ranges.c %D%/stage.c %D%/unique.c

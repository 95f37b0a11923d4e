libcore_la_SOURCES += %D%/kept.c %D%/kept.h %D%/layouts.c %D%/looks.c

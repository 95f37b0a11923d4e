libcore_la_SOURCES += %D%/global.c %D%/mappings.c %D%/page.c %D%/page.h %D%/sources.c %D%/subject.c %D%/subject.h
libcore_la_SOURCES += %D%/draw.c

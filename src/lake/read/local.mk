libcore_la_SOURCES += %D%/cells.c %D%/cells.h %D%/collector.c %D%/collector.h %D%/contents.h %D%/file.c
libcore_la_SOURCES += %D%/file.h %D%/numbers.c %D%/numbers.h %D%/sketches.c %D%/sketches.h

libcore_la_SOURCES += %D%/archive.c %D%/archive.h %D%/collection.c %D%/collection.h %D%/compare.c %D%/compare.h \
	%D%/digest.c %D%/digest.h %D%/draw.c %D%/labels.c %D%/labels.h %D%/layout.c %D%/layout.h \
	%D%/relate.c %D%/relate.h %D%/write.c

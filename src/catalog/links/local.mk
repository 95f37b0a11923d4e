libcore_la_SOURCES += %D%/attributes.c %D%/clusters.c %D%/clusters.h %D%/linking.c %D%/linking.h %D%/open.c \
	%D%/plain.c %D%/plain.h %D%/read.c %D%/read.h %D%/settle.c %D%/settle.h %D%/warnings.c

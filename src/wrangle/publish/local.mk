libcore_la_SOURCES += %D%/files.c %D%/files.h %D%/publish.c %D%/publish.h %D%/steps.c %D%/steps.h %D%/wrapper.c

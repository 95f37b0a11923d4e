libcore_la_SOURCES += %D%/publish.c %D%/publish.h %D%/steps.c %D%/steps.h %D%/wrapper.c

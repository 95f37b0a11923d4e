libcore_la_SOURCES += %D%/lake.c %D%/lake.h

include %D%/build/local.mk
include %D%/find/local.mk
include %D%/meaning/local.mk
include %D%/read/local.mk
include %D%/store/local.mk
include %D%/topics/local.mk

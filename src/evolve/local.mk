libcore_la_SOURCES += %D%/faults.c %D%/faults.h %D%/units.h
include %D%/history/local.mk
include %D%/check/local.mk
include %D%/release/local.mk
include %D%/wrap/local.mk
include %D%/bootstrap/local.mk

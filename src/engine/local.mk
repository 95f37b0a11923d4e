include %D%/load/local.mk
include %D%/format/local.mk

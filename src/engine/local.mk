include %D%/load/local.mk
include %D%/fetch/local.mk
include %D%/format/local.mk
include %D%/merge/local.mk
include %D%/run/local.mk
include %D%/backend/local.mk
include %D%/sql/local.mk
include %D%/sql/calls/local.mk

include %D%/walk/local.mk
include %D%/ucq/local.mk

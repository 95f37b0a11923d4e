libcore_la_SOURCES += %D%/basic.c %D%/basic.h %D%/chance.h %D%/choose.c %D%/choose.h %D%/datasheet.c \
	%D%/datasheet.h %D%/estimate.c %D%/numbering.c %D%/numbering.h %D%/packed.c %D%/packed.h %D%/sample.c \
	%D%/sample.h %D%/sampling.c %D%/sampling.h %D%/shares.c %D%/shares.h %D%/strata.c %D%/strata.h

include %D%/join/local.mk
include %D%/tailor/local.mk

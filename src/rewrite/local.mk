libcore_la_SOURCES += %D%/access.c %D%/access.h %D%/facts.h %D%/plan.c %D%/plan.h %D%/rdf.c %D%/rdf.h %D%/rel.c \
	%D%/rel.h %D%/rel_write.c %D%/scalar.c %D%/scalar.h %D%/shape.c %D%/shape.h %D%/supply.c %D%/supply.h
libcore_la_SOURCES += %D%/accents.c %D%/accents.h %D%/linked.c %D%/linked.h %D%/domain.c %D%/domain.h %D%/virtual.h

libcore_la_SOURCES += %D%/former.c %D%/former.h
include %D%/walk/local.mk
include %D%/ucq/local.mk
include %D%/pass/local.mk
include %D%/translate/local.mk

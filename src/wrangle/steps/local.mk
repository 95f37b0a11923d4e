libcore_la_SOURCES += %D%/audit.c %D%/built_in.c %D%/census.c %D%/census.h %D%/duplicates.c %D%/evaluate.c \
	%D%/extract.c %D%/generate.c %D%/instances.c %D%/learn.c %D%/matches.c %D%/quality.c %D%/repair.c %D%/schemas.c \
	%D%/select.c %D%/steps.h %D%/weigh.c

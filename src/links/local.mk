libcore_la_SOURCES += %D%/attributes.c %D%/book.c %D%/book.h %D%/census.c %D%/census.h %D%/choose.c %D%/decide.c \
	%D%/decide.h %D%/describe.c %D%/flag.c %D%/flag.h %D%/following.c %D%/following.h %D%/groups.c %D%/groups.h \
	%D%/instances.c %D%/lines.c %D%/lines.h %D%/link.c %D%/link.h %D%/linker.h %D%/list.c %D%/list.h %D%/propose.c \
	%D%/propose.h %D%/save.c %D%/save.h %D%/shared_keys.c %D%/shared_keys.h %D%/sides.c %D%/sides.h %D%/wording.c \
	%D%/wording.h
libcore_la_SOURCES += %D%/comparison.c %D%/comparison.h %D%/entry.c %D%/entry.h %D%/findings.c %D%/findings.h %D%/json.c

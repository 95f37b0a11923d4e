libcore_la_SOURCES += %D%/align.c %D%/check.c %D%/export.c %D%/import.c %D%/install.c %D%/library.c %D%/permit.c %D%/query.c %D%/query.h %D%/refresh.c \
	%D%/saved.c %D%/snapshots.c %D%/snapshots.h %D%/timeout.c %D%/timeout.h %D%/workspace.c %D%/workspace.h
libcore_la_SOURCES += %D%/check_links.c %D%/check_links.h %D%/links.c %D%/query_table.c %D%/relate.c %D%/table.c

include %D%/edit/local.mk
include %D%/lake/local.mk
include %D%/outline/local.mk
include %D%/sample/local.mk
include %D%/show/local.mk
include %D%/stream/local.mk
include %D%/wrangle/local.mk
libcore_la_SOURCES += %D%/profile.c %D%/repair.c
libcore_la_SOURCES += %D%/stamp.c
libcore_la_SOURCES += %D%/links.h %D%/links_open.c

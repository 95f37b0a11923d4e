libcore_la_SOURCES += %D%/install.c %D%/library.c %D%/refresh.c %D%/snapshots.c %D%/snapshots.h \
	%D%/workspace.c %D%/workspace.h

include %D%/show/local.mk

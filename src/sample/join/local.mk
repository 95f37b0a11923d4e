libcore_la_SOURCES += %D%/conditions.c %D%/divide.c %D%/divide.h %D%/division.h %D%/tables.c %D%/tables.h \
	%D%/tree.c %D%/tree.h %D%/unfold.c %D%/unfold.h %D%/urn.c %D%/urn.h %D%/weights.c %D%/weights.h

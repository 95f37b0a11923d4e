libcore_la_SOURCES += %D%/diagram.c %D%/diagram.h %D%/dot.c %D%/global.c %D%/layout.c %D%/layout.h %D%/seating.c \
	%D%/seating.h %D%/sources.c %D%/stacking.c %D%/stacking.h %D%/subjects.h %D%/svg.c %D%/text.c %D%/text.h

libcore_la_SOURCES += %D%/attribute.c %D%/attribute.h %D%/codec.c %D%/drawing.c %D%/drawing.h %D%/figures.c \
	%D%/figures.h %D%/graph.c %D%/graph.h %D%/keys.c %D%/keys.h %D%/percent.c %D%/percent.h \
	%D%/profile.c %D%/profile.h %D%/reading.c \
	%D%/reading.h %D%/store.c %D%/store.h %D%/value_sketch.c %D%/value_sketch.h %D%/views.c %D%/views.h
libcore_la_SOURCES += %D%/group_views.c %D%/groups.c %D%/groups.h

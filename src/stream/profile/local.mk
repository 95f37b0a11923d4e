libcore_la_SOURCES += %D%/axis.c %D%/axis.h \
	%D%/canvas.c %D%/canvas.h %D%/chart.c %D%/chart.h %D%/contrast.c %D%/contrast.h \
	%D%/drift.c %D%/drift.h %D%/field.c %D%/field.h %D%/figures.c %D%/figures.h %D%/history.c %D%/history.h \
	%D%/journal.c %D%/journal.h %D%/listing.c %D%/listing.h %D%/profile.c %D%/profile.h %D%/profiler.c \
	%D%/profiler.h %D%/question.c %D%/question.h %D%/reading.c %D%/reading.h %D%/summary.c %D%/summary.h \
	%D%/telling.c %D%/timeline.c %D%/timeline.h %D%/value_set.c %D%/value_set.h %D%/views.c %D%/views.h \
	%D%/schema.c %D%/schema.h %D%/shape.c %D%/shape.h %D%/watch.c %D%/watch.h

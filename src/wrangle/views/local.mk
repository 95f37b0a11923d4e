libcore_la_SOURCES += %D%/answer.c %D%/hints.c %D%/lineage.c %D%/tables.c %D%/views.h

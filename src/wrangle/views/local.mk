libcore_la_SOURCES += %D%/answer.c %D%/hints.c %D%/lineage.c %D%/news.c %D%/tables.c %D%/views.h

libcore_la_SOURCES += %D%/csv.c %D%/event.c %D%/event.h %D%/json.c %D%/parser.h %D%/time.c %D%/time.h

libcore_la_SOURCES += %D%/archive.h %D%/datalog.h %D%/knowledge.h

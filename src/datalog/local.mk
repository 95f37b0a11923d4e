libcore_la_SOURCES += %D%/archive.c %D%/archive.h %D%/hash_table.c %D%/hash_table.h %D%/knowledge.c %D%/knowledge.h
libcore_la_SOURCES += %D%/symbols.c %D%/symbols.h %D%/tuples.c %D%/tuples.h
libcore_la_SOURCES += %D%/datalog.h %D%/evaluate.c %D%/lexer.c %D%/lexer.h %D%/parser.c %D%/plan.c %D%/plan.h
libcore_la_SOURCES += %D%/rules.h %D%/safety.c %D%/stratify.c %D%/write.c

libcore_la_SOURCES += %D%/define.c %D%/definer.h %D%/doubts.c %D%/doubts.h %D%/expressions.c %D%/inplace.h %D%/open.c \
    %D%/values.c
libcore_la_SOURCES += %D%/reading.c %D%/reading.h
libcore_la_SOURCES += %D%/census.c %D%/census.h

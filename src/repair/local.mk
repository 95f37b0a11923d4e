libcore_la_SOURCES += %D%/frame.h %D%/repair.h

libcore_la_SOURCES += %D%/catalog.h %D%/export.h %D%/install.h %D%/model.h

libcore_la_SOURCES += src/api/confine.c src/api/confine.h
libcore_la_SOURCES += %D%/confine.h %D%/conceal.c %D%/paths.c %D%/locations.c %D%/screen.h %D%/statements.c %D%/settings.c

libcore_la_SOURCES += %D%/directory.c %D%/directory.h %D%/ensemble.c %D%/ensemble.h %D%/listing.c %D%/listing.h
libcore_la_SOURCES += %D%/manifest.c %D%/manifest.h %D%/place.c %D%/place.h %D%/sections.c %D%/sections.h
libcore_la_SOURCES += %D%/shard.c %D%/shard.h

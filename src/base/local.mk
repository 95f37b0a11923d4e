libcore_la_SOURCES += %D%/arena.c %D%/arena.h %D%/ascii.h %D%/buf.c %D%/buf.h %D%/clock.h \
	%D%/compose.c %D%/compose.h %D%/descriptor.c %D%/descriptor.h %D%/error.c %D%/error.h \
	%D%/file.c %D%/file.h %D%/library.c %D%/library.h %D%/map.c %D%/map.h %D%/memory.c %D%/memory.h \
	%D%/monitor.c %D%/monitor.h %D%/str.c %D%/str.h %D%/suggest.c %D%/suggest.h %D%/thread.c %D%/thread.h \
	%D%/vec.c %D%/vec.h
libcore_la_SOURCES += %D%/heap.c %D%/heap.h %D%/parallel.c %D%/parallel.h
libcore_la_SOURCES += %D%/lock.c %D%/lock.h %D%/words.c %D%/words.h
libcore_la_SOURCES += %D%/identifier.c %D%/identifier.h %D%/json.c %D%/json.h
libcore_la_SOURCES += %D%/base64.c %D%/base64.h
libcore_la_SOURCES += %D%/runtime.c %D%/runtime.h
libcore_la_SOURCES += %D%/image.c %D%/image.h %D%/map_slot.h %D%/overhear.c %D%/overhear.h
libcore_la_SOURCES += %D%/block.h
libcore_la_SOURCES += %D%/process.c %D%/process.h

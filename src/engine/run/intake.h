/* A fragment's rows, handed to the cache's SQLite as a table of its name. The cache is not shelved after that. */
#ifndef LAV_ENGINE_RUN_INTAKE_H
#define LAV_ENGINE_RUN_INTAKE_H

#include "engine/split/split.h"

/* Makes an empty temporary table, in place of any of that name. */
LavStatus lav_intake_create(LavCache *cache, const LavFragment *fragment, LavError **err);
/* Also counts the rows of its table. */
LavStatus lav_intake_fill(LavCache *cache, LavFragment *fragment, LavCursor *rows, LavError **err);

/* A table that can be read once, and takes each row from `rows` only when SQLite asks for it. */
typedef struct LavStream LavStream;
LavStatus lav_stream_open(LavArena *arena, LavCache *cache, const LavFragment *fragment, LavCursor *rows,
                          LavStream **out, LavError **err);
/* The rows of `reader`, a statement over the stream, which fail with the stream's own error if it was the cause. */
LavCursor *lav_stream_watch(LavStream *stream, LavCursor *reader);

#endif

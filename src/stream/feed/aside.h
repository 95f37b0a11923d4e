/* The file of the records that a job could not use, in JSON Lines. It is made when the first one comes. */
#ifndef LAV_STREAM_FEED_ASIDE_H
#define LAV_STREAM_FEED_ASIDE_H

#include "source/fetch/coder.h"
#include "source/stream/event.h"
#include "stream/outlet.h"

typedef struct {
    LavArena *arena;
    const char *path; /* NULL while a temporary one has yet to be chosen */
    bool replaces;
    LavOutletMark mark; /* at the last checkpoint */
    LavOutlet *outlet;
} LavAside;

/* With `saved`, it goes on from what lav_aside_save() wrote there. */
LavStatus lav_aside_open(LavArena *arena, const LavStreamOptions *opts, LavCoder *saved, LavAside *out, LavError **err);
LavStatus lav_aside_save(LavAside *aside, LavCoder *coder, LavError **err);

/* `kind` is "late" or "malformed". Its text is in `scratch`. */
LavStatus lav_aside_add(LavAside *aside, LavArena *scratch, const char *stream, const LavEvent *event, const char *kind,
                        const char *reason, LavError **err);
LavStatus lav_aside_flush(LavAside *aside, LavError **err);

#endif

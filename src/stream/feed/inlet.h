/* One input of a feed: a tap, its format, and its next record. */
#ifndef LAV_STREAM_FEED_INLET_H
#define LAV_STREAM_FEED_INLET_H

#include "source/fetch/coder.h"
#include "source/stream/parser.h"
#include "source/stream/signs.h"
#include "stream/feed/tap.h"

typedef enum { LAV_INLET_UNKNOWN, LAV_INLET_JSON, LAV_INLET_CSV } LavInletFormat;

typedef struct {
    const char *shown; /* its location, in messages */
    const LavMonitor *monitor;
    LavTap *tap;
    LavRecordParser parser;
    size_t held; /* the length of the record in the parser, which is still in the tap's window; 0 if there is none */

    LavInletFormat format;
    LavArena *header_arena;
    LavFieldNames columns; /* of CSV; none before its header */
    LavColumnKeys known;   /* of those */
    bool has_given_columns;
    uint64_t unit;    /* of the tap, when last seen */
    uint64_t line;    /* on which its window starts */
    uint64_t count;   /* of the records before its window */
    bool may_grow;    /* after its end, for a job that resumes. A last line without a line end then waits */
    bool is_left;     /* what remains is such a line */
    bool is_skipping; /* the rest of a line that is too long */
} LavInlet;

/* With `saved`, it goes on from what lav_inlet_save() wrote there. */
LavStatus lav_inlet_open(LavArena *arena, const char *location, const LavStreamOptions *opts, LavCoder *saved,
                         const LavMonitor *monitor, LavInlet *out, LavError **err);
/* The place before any record that is held. */
void lav_inlet_save(LavInlet *inlet, LavCoder *coder);

/* Holds the next record, sound or not, if it has come. */
LavStatus lav_inlet_fill(LavInlet *inlet, LavError **err);
/* Moves past it. It stays in the parser until the next fill. */
void lav_inlet_pass(LavInlet *inlet);

static inline bool lav_inlet_has_ended(const LavInlet *inlet) {
    return inlet->tap->has_ended && (!inlet->tap->window.length || inlet->is_left);
}

#endif

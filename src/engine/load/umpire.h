/* Which release reads a record of a stream. A record is probed as a document of its own, but only the first of each
 * shape is. */
#ifndef LAV_ENGINE_LOAD_UMPIRE_H
#define LAV_ENGINE_LOAD_UMPIRE_H

#include "catalog/model.h"
#include "source/stream/cutter.h"

typedef enum {
    LAV_STANDS_APART = '-', /* its lav:when leaves the record out */
    LAV_STANDS_UNFIT = 'x',
    LAV_STANDS_BEATEN = 'b', /* it fits, but does not read */
    LAV_STANDS_READING = 'r'
} LavStanding;

typedef struct {
    const char *standings; /* a LavStanding for each wrapper */
    bool has_drifted;
    uint64_t lacks; /* a hash of the required paths that the record lacks */
} LavRuling;

typedef struct LavUmpire LavUmpire;

/* The wrappers are those that reach the stream, the oldest release's first. With none, every record has drifted. */
LavStatus lav_umpire_new(LavArena *arena, LavWrappers wrappers, const LavMonitor *monitor, LavUmpire **out,
                         LavError **err);
/* On the cutter's record, whose time is `time`. `*out` lasts until the next call. */
LavStatus lav_umpire_rule(LavUmpire *umpire, const LavCutter *cutter, LavTime time, const LavRuling **out,
                          LavError **err);
/* The different standings of all its rulings. */
LavTexts lav_umpire_standings(const LavUmpire *umpire);

#endif

/* Where a job's rows go as they are found: an open file, a file that grows, or a NATS subject, with a message for each
 * row. A write that must wait holds the job up, and so its input. */
#ifndef LAV_STREAM_OUTLET_H
#define LAV_STREAM_OUTLET_H

#include "base/monitor.h"
#include "base/vec.h"
#include "source/fetch/coder.h"
#include "source/nats/address.h"
#include "term/term.h"

typedef struct LavOutlet LavOutlet;

/* How far it had got at a checkpoint. */
typedef struct {
    uint64_t bytes, rows;
    uint64_t inode, tail_hash; /* by which a file is known again */
} LavOutletMark;

void lav_code_outlet_mark(LavCoder *coder, LavOutletMark *mark);

typedef struct {
    const char *location; /* a path or a URL; NULL for `file` */
    FILE *file;           /* NULL too if the rows are not wanted */
    LavFormat format;
    LavTexts columns;
    bool replaces;                 /* a file's contents */
    const LavOutletMark *resumed;  /* a file is cut back to there; NULL for a new job */
    bool may_be_changed;           /* since then, and is then only added to */
    const LavNatsAddress *address; /* the location's, on a broker that is known and so is waited for; or NULL */
} LavOutletPlan;

/* It is closed with the arena. */
LavStatus lav_outlet_open(LavArena *arena, const LavOutletPlan *plan, const LavMonitor *monitor, LavOutlet **out,
                          LavError **err);
/* A cell for each column. `id` is the same whenever this row is found again, and no other row's. */
LavStatus lav_outlet_put(LavOutlet *outlet, const LavTerm *cells, const uint64_t id[static 2], LavError **err);
/* The same for a row that is text already, without its line end. */
LavStatus lav_outlet_put_line(LavOutlet *outlet, LavStr line, const uint64_t id[static 2], LavError **err);
/* Lets readers see the rows so far. */
LavStatus lav_outlet_flush(LavOutlet *outlet, LavError **err);
/* And makes them last. */
LavStatus lav_outlet_settle(LavOutlet *outlet, LavOutletMark *out, LavError **err);
/* Writes what follows the last row, and flushes. */
LavStatus lav_outlet_end(LavOutlet *outlet, LavError **err);

/* The most bytes that a row may have. */
size_t lav_outlet_limit(const LavOutlet *outlet);
/* How many rows a broker had already. */
uint64_t lav_outlet_repeats(const LavOutlet *outlet);

#endif

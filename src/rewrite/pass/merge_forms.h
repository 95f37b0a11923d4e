/* The ways to compute a scan of a virtual merged table. Each has every feed's text at most twice, and no other input's
 * more than once, so a plan grows with the number of wrappers and no faster. */
#ifndef LAV_REWRITE_PASS_MERGE_FORMS_H
#define LAV_REWRITE_PASS_MERGE_FORMS_H

#include "rewrite/pass/expand.h"

/* Each is a join, and a server takes long to plan many. */
enum { LAV_MOST_LOOK_UPS = 32 };

/* How much of the table one scan needs. */
typedef struct {
    const LavRel *scan;
    /* A column that the conditions need to have a value, so that only the nodes of its feeds count. Or NULL. */
    const LavDef *leader;
    LavVirtualFeeds leading;          /* those, or else all */
    LavVirtualFeeds feeds;            /* that are read */
    LAV_VEC(LavVirtualClaims) claims; /* that are read, by the scan's columns. The key has those of `leading` */
} LavMergeReading;

/* What is made of it is right only in the rows that pass `conditions`, and passes them in no others. */
LavMergeReading lav_read_merge(LavBuilder *b, const LavRel *scan, LavScalars conditions);

static inline const LavVirtualColumn *lav_merge_column(const LavRel *scan, const LavDef *def) {
    return &scan->table->merge->columns.items[def->field];
}

/* All its rows. */
const LavRel *lav_merge_whole(LavBuilder *b, const LavMergeReading *reading);
/* Each row of `from`, with the scan's columns for the node that has this key. Where there is none, the leader is
 * NULL. */
const LavRel *lav_merge_by_key(LavBuilder *b, const LavMergeReading *reading, const LavRel *from, LavScalars key);
/* Each row of `from` with each node that may pass `tests`. Those reject a NULL in `tested`, and read no columns but
 * `from`'s and those of its property. `from` may be NULL. */
const LavRel *lav_merge_by_value(LavBuilder *b, const LavMergeReading *reading, const LavRel *from,
                                 const LavDef *tested, LavScalars tests);

#endif

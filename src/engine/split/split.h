/* A plan in fragments, each of which one engine runs. A relation stays with its inputs for as long as their engine
 * computes it exactly, and SQLite does the rest. */
#ifndef LAV_ENGINE_SPLIT_SPLIT_H
#define LAV_ENGINE_SPLIT_SPLIT_H

#include "engine/backend/backend.h"
#include "rewrite/plan.h"

typedef struct {
    LavStoredTable table; /* its rows as later fragments scan them. Its backend is the one that they go to */
    LavBackend *backend;  /* that computes them; NULL for SQLite */
    const LavRel *root;   /* a projection of the wanted columns */
    LavScalars columns;   /* parallel to the table's */
    bool *wanted;         /* likewise */
    LavDomains domains;   /* of the root's columns */
    size_t scans;         /* of its table */
    bool is_whole_table;  /* of the cache */
    bool is_streamed;     /* the last fragment reads it once, from start to end, so it needn't be stored */
} LavFragment;

/* Each comes after those that it scans, and the last gives the plan's rows. */
typedef LAV_VEC(LavFragment *) LavFragments;

/* For planning what is to be split: without the passes that suit only SQLite. */
LavPlanOptions lav_options_to_split(LavPlanOptions options);

/* `home`, which may be NULL, takes the cache's tables. SQLite's fragments are optimized by `options`. */
LavStatus lav_split(LavPlan *plan, const LavPlanOptions *options, LavBackend *home, LavFragments *out, LavError **err);
/* The one fragment of a plan that reads only the cache, and runs there. */
LavStatus lav_keep_whole(LavPlan *plan, LavFragments *out, LavError **err);

#endif

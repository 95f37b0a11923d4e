/* What the files of the split share. Throughout, a NULL backend is the cache's SQLite, which can do anything. */
#ifndef LAV_ENGINE_SPLIT_PLACER_H
#define LAV_ENGINE_SPLIT_PLACER_H

#include "engine/split/estimate.h"
#include "engine/split/split.h"
#include "engine/sql/ability.h"

/* So many rows are sent to a backend even to meet fewer, since all that comes after can then run there too. */
enum { LAV_FEW_ROWS = 1000 };

typedef struct {
    LavBuilder *b;
    LavArena *arena;
    LavBackend *home;
    LavColumnDomains domains;
    const bool *used; /* by id, for the plan's own columns */
    size_t used_count;
    LavFragments fragments; /* those of ways that were tried and dropped too */
    LavMap placed;          /* by the address of a relation */
    LavMap whole_tables;    /* likewise of a table */
} LavPlacer;

/* A relation, and where its rows are. */
typedef struct {
    const LavRel *rel;
    LavBackend *at;
    /* Filters and extensions, without their inputs, that SQLite is yet to apply. They are put off, so that what comes
     * after them can still run at the backend. */
    LavRels deferred;
    LavEstimate size;
} LavPlaced;
typedef LAV_VEC(LavPlaced) LavPlaceds;

static inline LavStr lav_address_as_key(LavArena *arena, const void *address) {
    LavStr key = lav_str_copy(arena, (LavStr){(const char *)&address, sizeof address});
    return key.data ? key : LAV_STR("");
}

/* place.c */

/* `rel` reads no column from outside itself. */
LavPlaced lav_place(LavPlacer *p, const LavRel *rel);
LavPlaced lav_place_filter(LavPlacer *p, LavPlaced input, const LavScalar *condition);
void lav_defer(LavPlacer *p, LavPlaced *placed, const LavRel *step);
/* Whether any of the scalars of `rel` reads a column that is deferred. */
bool lav_reads_deferred(const LavRel *rel, const LavPlaced *placed);

/* join.c */

/* Joins the inputs that conditions link, and leaves in `conditions` those that it didn't use. */
LavPlaceds lav_join_linked(LavPlacer *p, LavPlaceds inputs, LavScalars *conditions);
LavPlaced lav_place_join(LavPlacer *p, const LavRel *rel);
LavPlaced lav_place_left_join(LavPlacer *p, const LavRel *rel);

/* move.c */

/* NULL if there is no memory. */
LavFragment *lav_fragment_new(LavPlacer *p, const LavRel *rel, LavBackend *from);
/* A scan of the cache, at the home if that can take its table. */
LavPlaced lav_place_scan(LavPlacer *p, const LavRel *scan);
/* In SQLite, with nothing deferred. */
LavPlaced lav_fetch_rows(LavPlacer *p, LavPlaced placed);
/* The same, and computed only once however often it is read. */
LavPlaced lav_store(LavPlacer *p, LavPlaced placed);
/* Its rows at `to`, with nothing deferred. NULL if they can't go there, or more than `most_rows` would have to. */
const LavRel *lav_move(LavPlacer *p, LavPlaced placed, LavBackend *to, double most_rows);
/* The same for a projection, which stays one. */
const LavRel *lav_move_branch(LavPlacer *p, LavPlaced branch, LavBackend *to, double most_rows);

/* subquery.c */

/* `rel`, whose inputs are at `backend` already, with its subqueries brought there too. NULL if it can't run there. */
const LavRel *lav_run_at(LavPlacer *p, const LavRel *rel, LavBackend *backend, double most_rows);
/* The same with its inputs. It may read columns from outside itself. */
const LavRel *lav_bring(LavPlacer *p, const LavRel *rel, LavBackend *backend, double most_rows);

#endif

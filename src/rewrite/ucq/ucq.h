/* The union of conjunctive queries of a basic graph pattern: every minimal set of wrappers that covers it. */
#ifndef LAV_REWRITE_UCQ_UCQ_H
#define LAV_REWRITE_UCQ_UCQ_H

#include "base/monitor.h"
#include "catalog/model.h"
#include "sparql/algebra.h"

typedef struct LavUcq LavUcq;

/* The leftmost BGP, which every solution matches. It is an error if there is none, or if a predicate or class in it is
 * a variable. */
LavStatus lav_ucq_pattern(const LavAlgebra *algebra, const LavOp **bgp, LavError **err);

/* Starts before the first conjunctive query. Going through them all takes no more memory. */
LavStatus lav_ucq_new(LavArena *arena, const LavModel *model, const LavOp *bgp, LavUcq **out, LavError **err);
/* The next set of wrappers, sorted by name and valid until the next call; NULL after the last. */
const LavWrappers *lav_ucq_next(LavUcq *ucq);

/* The current conjunctive query in full. An atom is one reading of a wrapper: triples in the same atom come from the
 * same row, and atoms join on the nodes that they share. A wrapper has several atoms only where one row can't serve. */
typedef struct {
    const LavQuad *const *quads; /* for each triple of the BGP */
    const size_t *atoms;         /* for each triple, from 0 */
    size_t atom_count;
} LavConjunctive;

/* Valid until the next call of either function. */
LavConjunctive lav_ucq_assign(LavUcq *ucq);

typedef struct {
    uint64_t count;
    bool is_exact; /* otherwise there are more */
} LavUcqSize;

/* Counts without listing: conjunctive queries that differ only in wrappers that supply the same things take one step
 * together. Stops short after `most_steps`, or when the count no longer fits. */
LavStatus lav_ucq_count(LavArena *arena, const LavModel *model, const LavOp *bgp, uint64_t most_steps,
                        const LavMonitor *monitor, LavUcqSize *out, LavError **err);

typedef enum {
    LAV_GAP_NONE,
    LAV_GAP_TRIPLE, /* no wrapper supplies `triple` */
    LAV_GAP_JOIN    /* the wrappers that supply the triples of `node`, one of which is `triple`, can't be joined */
} LavGapKind;

typedef struct {
    LavGapKind kind;
    size_t triple;
    LavSlot node;
} LavGap;

/* Why a BGP has no conjunctive query. LAV_GAP_NONE if it has one, is too intricate to tell, or there is no memory. */
LavGap lav_ucq_gap(LavArena *arena, const LavModel *model, const LavOp *bgp);

#endif

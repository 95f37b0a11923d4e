/* Fitting triples into one row of one wrapper.
 *
 * A mode says how each joint is identified. Triples that share a joint identified by its row must come from that one
 * row, and form a unit. Units are independent of each other, since keys join any wrappers. */
#ifndef LAV_REWRITE_UCQ_ROW_H
#define LAV_REWRITE_UCQ_ROW_H

#include "rewrite/ucq/hitting.h"
#include "rewrite/ucq/supply.h"

/* Triples, each of which shares a joint with one before it. */
typedef LAV_VEC(size_t) LavUnit;

typedef struct {
    const LavIdentity *identities; /* for each joint */
    LAV_VEC(LavUnit) units;
    LavFamily suppliers; /* the wrappers that can supply each unit */
} LavMode;

typedef struct {
    size_t triple;
    const LavQuad *quad;
} LavPlacement;

typedef struct {
    const LavSupply *supply;
    const LavMode *mode;
    LavPlacement *placed; /* with room for every triple */
    size_t count;
} LavRow;

/* Empties the row and fits `unit` into it, with `first` for its first triple. */
bool lav_row_begin(LavRow *row, LavUnit unit, const LavQuad *first);

/* Fills `quads` and `atoms` as LavConjunctive has them, from `wrappers`, which cover the row's mode. Returns the number
 * of atoms. */
size_t lav_row_assign(LavRow *row, const LavWrappers *wrappers, const LavQuad **quads, size_t *atoms);

#endif

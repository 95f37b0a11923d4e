/* Which quads can supply each triple of a BGP, and which of them go together. */
#ifndef LAV_REWRITE_UCQ_SUPPLY_H
#define LAV_REWRITE_UCQ_SUPPLY_H

#include "rewrite/ucq/ucq.h"

typedef enum { LAV_SUBJECT, LAV_OBJECT, LAV_SIDES } LavTripleEnd;

/* One end of a triple. */
typedef struct {
    size_t triple;
    LavTripleEnd side;
} LavEnd;

/* A variable or constant that is a subject or an object, other than a class. */
typedef struct {
    LavSlot slot;
    LAV_VEC(LavEnd) ends;
} LavJoint;

typedef struct {
    const LavTriple *triple;
    size_t joints[LAV_SIDES]; /* LAV_NONE for a class */
    LavQuads quads;           /* those that fit it and can be joined with some quad of each neighbour */
} LavDemand;

typedef struct {
    LAV_VEC(LavDemand) demands; /* one for each triple */
    LAV_VEC(LavJoint) joints;
    LavGap gap; /* once one is found, quads are no longer weeded out */
} LavSupply;

/* Borrows `triples`. A variable predicate or class fits every quad. Incomplete if there is no memory. */
LavSupply lav_supply(LavArena *arena, const LavModel *model, LavTriples triples);

static inline const LavMaker *lav_quad_maker(const LavQuad *quad, LavTripleEnd side) {
    return side == LAV_SUBJECT ? quad->subject : quad->object;
}

/* How makers can agree on a joint: the index of the space whose key they have; the address of the instance whose blank
 * nodes a lav:join has copied; or one of these. */
typedef size_t LavIdentity;
#define LAV_BY_ROW SIZE_MAX         /* a blank node, which only its own maker makes */
#define LAV_BY_VALUE (SIZE_MAX - 1) /* a literal or a constant */
#define LAV_BY_ANY (SIZE_MAX - 2)   /* a joint with one end has nothing to agree on */

static inline LavIdentity lav_maker_identity(const LavMaker *maker) {
    if (maker->kind != LAV_MAKER_NODE) return LAV_BY_VALUE;
    if (maker->has_key) return maker->space->index;
    return maker->instance->is_joined ? (uintptr_t)maker->instance : LAV_BY_ROW;
}

bool lav_triple_is_typing(const LavTriple *triple);

#endif

/* Tables that are stored nowhere. The planner scans them like any other, and expand-virtuals then puts their
 * definitions in their place. */
#ifndef LAV_REWRITE_VIRTUAL_H
#define LAV_REWRITE_VIRTUAL_H

#include "rewrite/rel.h"

typedef LAV_VEC(size_t) LavUniqueSet;

/* An engine that stores virtual tables after all, so that later queries needn't compute them. */
typedef struct LavKeeper {
    /* A table with the same rows and columns, for this scan to read instead; or NULL. */
    const LavStoredTable *(*keep)(struct LavKeeper *keeper, LavBuilder *b, const LavRel *scan);
} LavKeeper;

/* A wrapper's snapshot, as it follows from a table at a backend. Its scalars are patterns, which are copied for each
 * scan.
 */
struct LavVirtual {
    const LavRel *scan;
    LavScalars conditions; /* over that: the rows that count */
    LavScalars values;     /* over that: one for each of the snapshot's columns */
    /* Sets of the snapshot's columns, on each of which no two rows agree unless one is NULL. */
    LAV_VEC(LavUniqueSet) unique;
    LavKeeper *keeper; /* of it and of the merges that it feeds; may be NULL */
};

/* The rows of a snapshot, as they speak of one of their nodes. Its scalars are patterns too. */
typedef struct {
    const LavMaker *node;
    LavRel scan;
    LavScalars conditions;    /* over that: the node is there, and lasts */
    LavScalars key;           /* over that: the node's parts */
    const LavScalar *witness; /* a column of that, which is then not NULL */
    bool unique;              /* no two rows have the same node. If they may, it claims only what the key decides */
} LavVirtualFeed;
typedef LAV_VEC(const LavVirtualFeed *) LavVirtualFeeds;

/* What a feed says of one column. */
typedef struct {
    const LavVirtualFeed *feed;
    const LavScalar *value;
    bool complete; /* never NULL */
} LavVirtualClaim;
typedef LAV_VEC(LavVirtualClaim) LavVirtualClaims;

typedef struct {
    const LavProperty *property; /* NULL in the key, which has no claims */
    LavVirtualClaims claims;     /* the first that is not NULL wins */
    bool unanimous;              /* so their order is of no account */
} LavVirtualColumn;

/* A merged table with a row for each node that any feed has. */
struct LavVirtualMerge {
    LavVirtualFeeds feeds;
    LAV_VEC(LavVirtualColumn) columns; /* parallel to the table's */
};

#endif

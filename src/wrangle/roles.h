/* What each source is for in a mapping. */
#ifndef LAV_WRANGLE_ROLES_H
#define LAV_WRANGLE_ROLES_H

#include "wrangle/pool.h"

typedef enum {
    LAV_PART_NONE,
    LAV_PART_ROWS,   /* its records are rows, and the mapping is the union of such sources */
    LAV_PART_LOOKUP, /* it is joined to those on one column, and adds values to their records */
    LAV_PART_NODE,   /* the same, but that column is the key of a node of the target, which its records describe */
    LAV_PART_KINDS
} LavPartKind;
extern const char *const lav_part_kinds[LAV_PART_KINDS];

typedef struct {
    LavPartKind kind;
    uint32_t column; /* that it is joined on */
} LavTablePart;

/* One for each of the pool's tables, from `role`. With a `mapping` that is not empty, others' sources have none. NULL
 * if there is no memory. */
LavTablePart *lav_read_roles(const LavPool *pool, LavSymbol mapping);

/* Whether each of its records is to be a row of its own. */
static inline bool lav_is_appended(const LavFiring *f, LavSymbol table) {
    return LAV_RECALL(lav_input(f, "append"), table) || LAV_RECALL(lav_input(f, "append"), LAV_EMPTY_SYMBOL);
}

/* The target's nodes are numbered from 0, each after its parent. */
size_t lav_parent_node(const LavFiring *f, size_t node);
bool lav_node_is_within(const LavFiring *f, size_t node, size_t top);

#endif

/* The order in which a join's tables are drawn from. */
#ifndef LAV_SAMPLE_JOIN_TREE_H
#define LAV_SAMPLE_JOIN_TREE_H

#include <stddef.h>
#include <stdint.h>

/* A *tie* is a set of columns that the join holds equal. This has a bit for each; the last stands for the group. */
typedef uint64_t LavTies;
enum { LAV_MOST_TIES = 63, LAV_GROUP_TIE = LAV_MOST_TIES, LAV_MOST_JOIN_TABLES = 64 };

static inline unsigned lav_lowest_tie(LavTies ties) {
    return (unsigned)__builtin_ctzll(ties);
}

static inline size_t lav_tie_count(LavTies ties) {
    return (size_t)__builtin_popcountll(ties);
}

typedef struct {
    LavTies ties;
    size_t rows;
    size_t values[LAV_MOST_TIES + 1]; /* how many different ones it has, by tie */
} LavTableSize;

#define LAV_NO_PARENT SIZE_MAX

/* A table without a parent is the first, or else it closes a cycle: no one table before it has all of its key. */
typedef struct {
    size_t table;
    size_t parent; /* an earlier step */
    LavTies key;   /* those of its ties that the steps before it have */
} LavJoinStep;

/* Writes a step for each table. Only a join with cycles has steps that close one. A table with LAV_GROUP_TIE comes
 * first, with that for its key. */
void lav_order_tables(const LavTableSize *tables, size_t count, LavJoinStep *out);

#endif

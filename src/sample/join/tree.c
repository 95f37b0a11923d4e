/* A table whose shared ties all lie in one other table is an *ear*. Taking ears off leaves one table of an acyclic join
 * (Graham; Yu and Özsoyoğlu, 1979), and otherwise its cycles. Those come first, and then the ears, the last first. */
#include "sample/join/tree.h"

#include <math.h>
#include <stdbool.h>

#define GROUP ((LavTies)1 << LAV_GROUP_TIE)

typedef uint64_t Tables; /* a bit for each */

typedef struct {
    const LavTableSize *tables;
    size_t count;
} Join;

static bool has(Tables set, size_t table) {
    return set >> table & 1;
}

static Tables without(Tables set, size_t table) {
    return set & ~((Tables)1 << table);
}

static bool is_ear(Join join, Tables left, size_t table) {
    LavTies own = join.tables[table].ties, shared = 0;
    Tables others = without(left, table);
    if (!has(left, table) || own & GROUP) return false;
    for (size_t i = 0; i < join.count; i++) shared |= has(others, i) ? own & join.tables[i].ties : 0;
    for (size_t i = 0; i < join.count; i++)
        if (has(others, i) && !(shared & ~join.tables[i].ties)) return true;
    return false;
}

/* How many of its rows go with a key, were its ties independent and their values equally frequent. */
static double fan_out(const LavTableSize *table, LavTies key) {
    double rows = (double)table->rows;
    for (; key; key &= key - 1) rows /= fmax((double)table->values[lav_lowest_tie(key)], 1);
    return fmax(rows, 1);
}

/* Goes from `first` through the others, always to the one that multiplies least. Gives the candidates to expect. */
static double order_from(Join join, Tables left, size_t first, size_t *order) {
    double candidates = (double)join.tables[first].rows;
    LavTies known = 0;
    for (size_t next = first;;) {
        *order++ = next;
        known |= join.tables[next].ties;
        if (!(left = without(left, next))) return candidates;
        double least = INFINITY;
        for (size_t i = 0; i < join.count; i++) {
            double rows = has(left, i) ? fan_out(&join.tables[i], join.tables[i].ties & known) : INFINITY;
            if (rows < least) least = rows, next = i;
        }
        candidates *= least;
    }
}

static void order_cycles(Join join, Tables core, size_t *order) {
    size_t best = (size_t)__builtin_ctzll(core);
    double least = INFINITY;
    for (size_t i = 0; i < join.count; i++) {
        if (!has(core, i)) continue;
        double candidates = join.tables[i].ties & GROUP ? -1 : order_from(join, core, i, order);
        if (candidates < least) least = candidates, best = i;
    }
    order_from(join, core, best, order);
}

static size_t find_parent(Join join, const size_t *order, size_t step, LavTies key) {
    for (size_t before = 0; before < step; before++)
        if (!(key & ~join.tables[order[before]].ties)) return before;
    return LAV_NO_PARENT;
}

void lav_order_tables(const LavTableSize *tables, size_t count, LavJoinStep *out) {
    Join join = {tables, count};
    Tables left = ~(Tables)0 >> (LAV_MOST_JOIN_TABLES - count);
    size_t order[LAV_MOST_JOIN_TABLES] = {0}, end = count;
    for (size_t before = 0; before != end;) {
        before = end;
        for (size_t i = count; i--;)
            if (is_ear(join, left, i)) left = without(left, order[--end] = i);
    }
    order_cycles(join, left, order);
    LavTies known = GROUP;
    for (size_t step = 0; step < count; step++) {
        LavTies key = tables[order[step]].ties & known;
        out[step] = (LavJoinStep){order[step], find_parent(join, order, step, key), key};
        known |= tables[order[step]].ties;
    }
}

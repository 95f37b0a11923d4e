/* Where a filter leaves few rows of one table of a large join, the join starts there. See also outgrown.c. */
#include "rewrite/pass/gauged.h"
#include "rewrite/pass/keys.h"

enum {
    FEWEST_ROWS = 10000, /* in the largest table; a smaller join is quick in any order */
    SMALL_TABLE = 8,     /* times fewer rows than the largest; it is asked whole */
    SAMPLE_ROWS = 512,   /* of any other */
    NARROW = 16          /* times fewer rows pass. Through an index, a row may cost as many of a scan */
};

/* An input, with the conditions that read it alone. */
typedef struct {
    const LavRel *scan;
    LavScalars conditions;
    bool is_looked_up; /* by constants, for which it gets an index */
    bool is_small;
} Filter;
typedef LAV_VEC(Filter) Filters;

/* Finding the filters */

/* Zero unless all are plain tables of the cache. */
static uint64_t rows_of_largest(const LavRel *join) {
    uint64_t rows = 0;
    LAV_EACH (input, join->inputs) {
        if (input->kind != LAV_REL_SCAN || input->table->spelling || input->table->skewed) return 0;
        if (input->table->rows > rows) rows = input->table->rows;
    }
    return rows;
}

/* Nearly every row has a value, and no blank node. */
static bool is_formality(const LavScalar *condition) {
    return condition->kind == LAV_SCALAR_NOT_NULL ||
           (condition->kind == LAV_SCALAR_EQUAL && LAV_CONTAINS(condition->args, &lav_false));
}

static Filter filter_of(LavArena *arena, const LavRel *join, const LavRel *scan) {
    Filter filter = {.scan = scan};
    LAV_EACH (condition, join->scalars) {
        if (condition->random || is_formality(condition) || !lav_reads_only_from(condition, scan)) continue;
        LAV_PUSH(arena, &filter.conditions, condition);
        filter.is_looked_up |= lav_is_selective(condition);
    }
    return filter;
}

/* Those from which the join could start without reading a large table. */
static Filters filters_of(LavArena *arena, const LavRel *join, uint64_t largest) {
    Filters filters = {0};
    LAV_EACH (scan, join->inputs) {
        Filter filter = filter_of(arena, join, scan);
        filter.is_small = scan->table->rows <= largest / SMALL_TABLE;
        if (filter.conditions.count && (filter.is_looked_up || filter.is_small)) LAV_PUSH(arena, &filters, filter);
    }
    return filters;
}

/* Measuring them */

static const LavRel *first_rows(LavBuilder *b, const LavRel *rel, uint64_t count) {
    return lav_rel_over(b, (LavRel){.kind = LAV_REL_SLICE, .limit = (int64_t)count}, rel);
}

/* The share of its rows that pass; 1 unless it is narrow, which shows without reading them all. */
static double share_of(LavPassContext *c, Filter filter) {
    LavGauge *gauge = c->data;
    uint64_t asked = filter.is_small ? filter.scan->table->rows : SAMPLE_ROWS, most = asked / NARROW;
    const LavRel *rows = filter.is_small ? filter.scan : first_rows(c->b, filter.scan, asked);
    LavRel ones = {.kind = LAV_REL_PROJECT};
    lav_define(c->b, &ones.defs, "one", &lav_true);
    rows = first_rows(c->b, lav_rel_filter_all(c->b, rows, filter.conditions), most + 1);
    uint64_t passed = gauge->count(gauge, lav_rel_over(c->b, ones, rows));
    return passed > most || !asked ? 1 : (double)passed / (double)asked;
}

typedef struct {
    const LavRel *narrowest; /* NULL if none is narrow */
    bool has_wide;
} Findings;

static Findings measure(LavPassContext *c, Filters filters, bool are_looked_up) {
    Findings found = {0};
    double least = 1;
    LAV_EACH (filter, filters) {
        if (filter.is_looked_up != are_looked_up) continue;
        double share = share_of(c, filter);
        found.has_wide |= share == 1;
        if (share < least) least = share, found.narrowest = filter.scan;
    }
    return found;
}

/* NULL leaves it to the engine, which is right to start at a look-up, unless that one's value is a common one. */
static const LavRel *narrow_start(LavPassContext *c, Filters filters) {
    if (filters.count == 1 && filters.items[0].is_looked_up) return NULL;
    Findings look_ups = measure(c, filters, true);
    if (look_ups.narrowest) return look_ups.has_wide ? look_ups.narrowest : NULL;
    return measure(c, filters, false).narrowest;
}

/* Ordering the rest */

static bool is_in_key(const LavRel *scan, const LavScalar *column) {
    const LavDef *def = lav_def_find(&scan->defs, column);
    return def && def->field < scan->table->key_count;
}

/* Whether the condition equates their columns, one of which is in its table's key. Others may match most rows. */
static bool links(const LavScalar *condition, const LavRel *one, const LavRel *other) {
    if (condition->kind != LAV_SCALAR_EQUAL && condition->kind != LAV_SCALAR_SAME) return false;
    for (size_t side = 0; side < 2; side++) {
        const LavScalar *ours = condition->args.items[side], *theirs = condition->args.items[1 - side];
        if (lav_def_find(&one->defs, ours) && lav_def_find(&other->defs, theirs))
            return is_in_key(one, ours) || is_in_key(other, theirs);
    }
    return false;
}

static bool is_linked(const LavRel *ordered, const LavRel *scan) {
    LAV_EACH (condition, ordered->scalars) {
        LAV_EACH (reached, ordered->inputs)
            if (links(condition, reached, scan)) return true;
    }
    return false;
}

/* One that its key finds, and that so adds no rows; or else the smallest that is linked. NULL if there is none. */
static const LavRel *next_input(LavBuilder *b, const LavRel *join, const LavRel *ordered) {
    LavScalars known = {0};
    LAV_EACH (reached, ordered->inputs) lav_rel_columns(b, reached, &known);
    LavRels determined = lav_determined_scans(b, join, known);
    LAV_EACH (scan, determined)
        if (!LAV_CONTAINS(ordered->inputs, scan)) return scan;
    const LavRel *next = NULL;
    LAV_EACH (scan, join->inputs) {
        if (LAV_CONTAINS(ordered->inputs, scan) || (next && next->table->rows <= scan->table->rows)) continue;
        if (is_linked(ordered, scan)) next = scan;
    }
    return next;
}

static const LavRel *order_from(LavBuilder *b, const LavRel *join, const LavRel *start) {
    LavRel ordered = {.kind = LAV_REL_JOIN, .scalars = join->scalars, .ordered = true};
    for (const LavRel *next = start; next && !lav_builder_stopped(b); next = next_input(b, join, &ordered))
        LAV_PUSH(b->arena, &ordered.inputs, next);
    return ordered.inputs.count == join->inputs.count ? lav_rel(b, ordered) : join;
}

/* A filter on the first table may leave too few look-ups to matter. */
static const LavRel *avoid_random_reads(LavPassContext *c, const LavRel *join) {
    const LavGauge *gauge = c->data;
    const LavRel *first = join->inputs.items[0], *start = lav_outgrown_table(join, gauge->cache_bytes);
    if (!start || filter_of(c->arena, join, first).conditions.count) return join;
    LavRel covered = *first;
    covered.ordered = true;
    const LavRel *turned = lav_rel_with_input(c->b, join, 0, lav_rel(c->b, covered));
    const LavRel *ordered = order_from(c->b, turned, start);
    return ordered != turned ? ordered : join;
}

static const LavRel *start_join(LavPassContext *c, const LavRel *rel) {
    uint64_t largest = rel->kind == LAV_REL_JOIN && rel->inputs.count > 1 ? rows_of_largest(rel) : 0;
    if (largest < FEWEST_ROWS || lav_is_correlated(rel)) return rel;
    /* A look-up by key is too quick to bear a question. */
    if (lav_determined_scans(c->b, rel, (LavScalars){0}).count) return rel;
    const LavRel *start = narrow_start(c, filters_of(c->arena, rel, largest));
    if (start) return order_from(c->b, rel, start);
    return rel->ordered ? avoid_random_reads(c, rel) : rel;
}

/* Then a scan that gives rows at once is better than any preparation. */
static bool wants_first_rows(const LavRel *rel) {
    bool is_limited = false;
    for (; rel->kind == LAV_REL_PROJECT || rel->kind == LAV_REL_EXTEND || rel->kind == LAV_REL_SLICE;
         rel = rel->inputs.items[0])
        is_limited |= rel->kind == LAV_REL_SLICE && rel->limit >= 0;
    return is_limited && rel->kind != LAV_REL_ORDER && rel->kind != LAV_REL_GROUP;
}

const LavRel *lav_order_by_gauge(LavBuilder *b, const LavRel *root, LavGauge *gauge) {
    return wants_first_rows(root) ? root : lav_rebuild(b, root, start_join, gauge);
}

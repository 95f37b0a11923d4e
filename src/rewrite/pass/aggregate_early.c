/* aggregate-early: Group(Join(T, R)) => Group(Join(Group(T), R)), so that the join meets one row of T for each value
 * of the columns that it and the keys need (Yan and Larson's eager aggregation). Provided that:
 *   1. every aggregate reads T alone and can be put together from partial results, or does not read T;
 *   2. the inner group has keys, for without any it would make a row out of none;
 * and it is likely to pay:
 *   3. T is much the largest input, and those keys are not T's own;
 *   4. no condition picks a few rows of R, from which an index would lead to a few of T. */
#include "rewrite/pass/keys.h"
#include "rewrite/pass/partials.h"

enum { MUCH_LARGER = 4 };

/* About how many rows it has, if they are those of its tables and few are left out. Otherwise -1. */
static double bulk(const LavRel *rel) {
    if (rel->kind == LAV_REL_SCAN) return (double)rel->table->rows;
    bool keeps_rows = rel->kind == LAV_REL_EXTEND || rel->kind == LAV_REL_UNION || rel->kind == LAV_REL_LEFT_JOIN ||
                      (rel->kind == LAV_REL_PROJECT && !rel->distinct) ||
                      (rel->kind == LAV_REL_JOIN && rel->inputs.count == 1);
    LAV_EACH (condition, rel->scalars) keeps_rows &= rel->kind != LAV_REL_JOIN || !lav_is_selective(condition);
    if (!keeps_rows) return -1;
    double total = 0;
    LAV_EACH (input, rel->inputs) {
        double rows = bulk(input);
        if (rows < 0) return rows;
        total = rel->kind == LAV_REL_UNION ? total + rows : rows > total ? rows : total;
    }
    return total;
}

static const LavRel *much_the_largest(const LavRel *join) {
    const LavRel *largest = NULL;
    double most = -1, second = 0;
    LAV_EACH (input, join->inputs) {
        double rows = bulk(input);
        if (rows < 0) return NULL;
        if (rows > most) {
            second = most;
            most = rows;
            largest = input;
        } else if (rows > second) {
            second = rows;
        }
    }
    return second * MUCH_LARGER <= most ? largest : NULL;
}

/* Puts the extensions below a group into its definitions, and returns what is below those. NULL if that is too long. */
static const LavRel *inline_extensions(LavBuilder *b, LavRel *group) {
    const LavRel *below = group->inputs.items[0];
    for (; below->kind == LAV_REL_EXTEND; below = below->inputs.items[0]) {
        LavDefs inlined = {0};
        LAV_EACH (def, group->defs) {
            def.value = lav_substitute(b, def.value, &below->defs);
            if (def.value->size > LAV_LARGEST_INLINED) return NULL;
            LAV_PUSH(b->arena, &inlined, def);
        }
        group->defs = inlined;
    }
    return below;
}

/* Only a table tells its key. Of anything else, just the columns that meet a smaller input are sure to repeat. */
static bool may_be_own_keys(const LavPartials *p, size_t joining_keys) {
    return p->input->kind != LAV_REL_SCAN && p->keys.count > joining_keys;
}

const LavRel *lav_aggregate_early(LavPassContext *c, const LavRel *rel) {
    if (rel->kind != LAV_REL_GROUP) return rel;
    LavRel whole = *rel, outer;
    const LavRel *below = inline_extensions(c->b, &whole);
    if (!below || below->kind != LAV_REL_JOIN || below->inputs.count < 2) return rel;
    LavPartials p = {.b = c->b, .input = much_the_largest(below)};
    if (!p.input) return rel; /* 3 */

    LavRel join = *below;
    LavScalars own = {0};
    join.scalars = (LavScalars){0};
    LAV_EACH (condition, below->scalars) {
        bool is_own = lav_reads_only_from(condition, p.input);
        if (condition->random || (!is_own && lav_is_selective(condition))) return rel; /* 4 */
        if (!is_own) lav_partials_keep(&p, condition);
        LAV_PUSH(c->arena, is_own ? &own : &join.scalars, condition);
    }
    size_t joining_keys = p.keys.count;
    if (!lav_partials_split(&p, &whole, &outer) || p.keeps_values) return rel; /* 1 */
    const LavRel *inner = lav_partials_group(&p, lav_rel_filter_all(c->b, p.input, own));
    if (!inner || may_be_own_keys(&p, joining_keys)) return rel; /* 2, 3 */
    return lav_rel_over(c->b, outer, lav_rel_with_input(c->b, &join, LAV_INDEX_OF(join.inputs, p.input), inner));
}

#include "engine/split/estimate.h"

#include <math.h>

#include "rewrite/pass/keys.h"

/* One row in so many is taken to pass, or to start a group. */
enum { FOR_A_CONSTANT = 100, FOR_A_RANGE = 3, FOR_A_GROUP = 10 };
/* It is safer to send rows to a table of unknown size than to fetch it. */
enum { UNKNOWN_ROWS = 1000000 };

LavEstimate lav_estimate_table(const LavStoredTable *table) {
    double rows = table->rows ? (double)table->rows : table->backend ? UNKNOWN_ROWS : 1;
    return (LavEstimate){rows, rows};
}

static bool is_whole_key(const LavRel *rel, const LavScalar *column) {
    const LavDef *def = rel->kind == LAV_REL_SCAN ? lav_def_find(&rel->defs, column) : NULL;
    if (def) return rel->table->key_count == 1 && def->field == 0;
    LAV_EACH (input, rel->inputs)
        if (lav_rel_shows_inputs(rel) && is_whole_key(input, column)) return true;
    return false;
}

LavEstimate lav_estimate_filter(LavEstimate input, const LavRel *rel, const LavScalar *condition) {
    LavScalarKind kind = condition->kind;
    if (lav_is_selective(condition)) {
        input.rows /= FOR_A_CONSTANT;
        LAV_EACH (arg, condition->args)
            if (is_whole_key(rel, arg)) input.rows = fmin(input.rows, (double)condition->args.count - 1);
    } else if (kind >= LAV_SCALAR_LESS && kind <= LAV_SCALAR_GREATER_OR_EQUAL) {
        input.rows /= FOR_A_RANGE;
    }
    input.rows = fmax(input.rows, 1);
    return input;
}

/* As for a foreign key: each row of the larger side has one partner, if no filter took that away. */
LavEstimate lav_estimate_join(LavEstimate left, LavEstimate right, bool is_linked) {
    const double most = 1e18;
    double unfiltered =
        fmin(is_linked ? fmax(left.unfiltered, right.unfiltered) : left.unfiltered * right.unfiltered, most);
    return (LavEstimate){fmax(unfiltered * (left.rows / left.unfiltered) * (right.rows / right.unfiltered), 1),
                         unfiltered};
}

LavEstimate lav_estimate_over(LavEstimate input, const LavRel *rel) {
    if (rel->kind == LAV_REL_SLICE && rel->limit >= 0) input.rows = fmax(fmin(input.rows, (double)rel->limit), 1);
    if (rel->kind != LAV_REL_GROUP) return input;
    if (rel->count == 0) return (LavEstimate){1, 1};
    return (LavEstimate){fmax(input.rows / FOR_A_GROUP, 1), fmax(input.unfiltered / FOR_A_GROUP, 1)};
}

static void keep_larger(void *context, const LavRel *rel) {
    const LavStoredTable **largest = context;
    if (rel->table && (!*largest || lav_estimate_table(rel->table).rows > lav_estimate_table(*largest).rows))
        *largest = rel->table;
}

const LavStoredTable *lav_largest_table(const LavRel *rel) {
    const LavStoredTable *largest = NULL;
    lav_rel_visit(rel, keep_larger, (void *)&largest);
    return largest;
}

/* Choosing the form of each virtual merged table. A server computes the whole of a merge however few of its rows are
 * wanted. So where some input of a join has few rows, we start there, follow the equalities, and look up each merge
 * that they lead to. The others are computed whole. */
#include "rewrite/pass/keys.h"
#include "rewrite/pass/merge_forms.h"

/* A look-up costs about as much as reading this many rows. */
enum { ROWS_A_LOOK_UP = 50 };

typedef struct {
    LavBuilder *b;
    const LavRel *reached;           /* the join so far; NULL at first */
    LAV_VEC(LavMergeReading) inputs; /* that are left. Of one that is no merge there is only `scan` */
    LavScalars conditions;           /* likewise */
} Route;

static bool is_merge(const LavRel *rel) {
    return rel->kind == LAV_REL_SCAN && rel->table->merge;
}

static bool has_few_rows(const LavRel *rel) {
    bool any = false, all = true;
    switch (rel->kind) {
    case LAV_REL_VALUES: return true;
    case LAV_REL_SCAN:
    case LAV_REL_PREVIOUS: return false;
    case LAV_REL_JOIN:
        LAV_EACH (condition, rel->scalars) any = any || lav_is_selective(condition);
        LAV_EACH (input, rel->inputs) any = any || has_few_rows(input);
        return any;
    case LAV_REL_UNION:
    case LAV_REL_MERGE:
        LAV_EACH (input, rel->inputs) all = all && has_few_rows(input);
        return all;
    default:
        if ((rel->kind == LAV_REL_SLICE && rel->limit >= 0) || (rel->kind == LAV_REL_GROUP && !rel->count)) return true;
        return has_few_rows(rel->inputs.items[0]);
    }
}

/* What the conditions say of one input */

/* Blank nodes are joined by `same`, which finds no index. One feed is a table like any other. */
static bool can_look_up(const LavMergeReading *m) {
    if (!m->leader || m->feeds.count < 2 || m->feeds.count > LAV_MOST_LOOK_UPS) return false;
    return m->scan->table->key_count == m->feeds.items[0]->node->space->key.count;
}

static bool is_known(const Route *r, const LavScalar *value) {
    return r->reached && !value->random && lav_reads_from(value, r->reached) && lav_reads_only_from(value, r->reached);
}

/* What the condition makes `column` equal to, among the rows reached; NULL if nothing. */
static const LavScalar *tied_to(const Route *r, const LavScalar *condition, const LavScalar *column) {
    for (size_t side = 0; condition->kind == LAV_SCALAR_EQUAL && side < 2; side++) {
        const LavScalar *other = lav_scalar_at(condition->args, 1 - side);
        if (lav_scalar_at(condition->args, side) == column && is_known(r, other)) return other;
    }
    return NULL;
}

/* Whether it compares that column, and no other, with constants. */
static bool picks(const LavScalar *condition, const LavScalar *column) {
    if (condition->kind == LAV_SCALAR_OR) {
        LAV_EACH (way, condition->args)
            if (!picks(way, column)) return false;
        return true;
    }
    LAV_EACH (arg, condition->args)
        if (arg != column && arg->kind != LAV_SCALAR_CONSTANT) return false;
    return lav_is_selective(condition) && lav_rejects_null(condition, column);
}

/* Whether the conditions tie its whole key to the rows reached. */
static bool find_key(const Route *r, LavScalars conditions, const LavRel *scan, LavScalars *key) {
    *key = (LavScalars){0};
    for (size_t part = 0; part < scan->table->key_count; part++) {
        const LavScalar *value = NULL;
        LAV_EACH (def, scan->defs)
            LAV_EACH (condition, conditions)
                if (!value && def.field == part) value = tied_to(r, condition, def.column);
        if (!value || !LAV_PUSH(r->b->arena, key, value)) return false;
    }
    return true;
}

/* The conditions that pick values of this column's property, or tie them to the rows reached. */
static LavScalars tests_of(const Route *r, const LavRel *scan, const LavDef *tested) {
    LavScalars tests = {0};
    bool reads_it = false;
    LAV_EACH (def, scan->defs) {
        if (lav_merge_column(scan, &def)->property != lav_merge_column(scan, tested)->property) continue;
        LAV_EACH (condition, r->conditions) {
            if (!picks(condition, def.column) && !tied_to(r, condition, def.column)) continue;
            reads_it |= def.column == tested->column;
            LAV_PUSH(r->b->arena, &tests, condition);
        }
    }
    return reads_it ? tests : (LavScalars){0};
}

static bool is_picked(const Route *r, const LavRel *input) {
    LAV_EACH (condition, r->conditions)
        if (lav_is_selective(condition) && lav_reads_only_from(condition, input)) return true;
    return false;
}

static bool is_tied(const Route *r, const LavRel *input) {
    LAV_EACH (condition, r->conditions) {
        LAV_EACH (arg, condition->args)
            if (lav_rel_has_column(input, arg) && tied_to(r, condition, arg)) return true;
    }
    return false;
}

static bool leads_to_larger_merge(const Route *r, const LavRel *scan) {
    Route from_there = {.b = r->b, .reached = scan};
    LavScalars key;
    if (scan->kind != LAV_REL_SCAN || !scan->table->rows) return false;
    LAV_EACH (m, r->inputs) {
        if (can_look_up(&m) && m.scan->table->rows / ROWS_A_LOOK_UP / m.feeds.count > scan->table->rows &&
            find_key(&from_there, r->conditions, m.scan, &key))
            return true;
    }
    return false;
}

/* Steps */

static const LavRel *whole(LavBuilder *b, const LavMergeReading *m) {
    return is_merge(m->scan) ? lav_merge_whole(b, m) : m->scan;
}

/* push-filters takes a constant key into each branch, and a server sees through to the columns of a single feed. */
static bool needs_candidates(const Route *r, const LavMergeReading *m, const LavDef *def) {
    LavVirtualClaims claims = m->claims.items[def - m->scan->defs.items];
    LAV_EACH (claim, claims)
        if (!claim.feed->unique) return false;
    LAV_EACH (condition, r->conditions)
        if (def->field < m->scan->table->key_count && picks(condition, def->column)) return false;
    return claims.count > 1;
}

static const LavRel *joined_with(const Route *r, const LavMergeReading *m) {
    LavScalars key;
    if (can_look_up(m) && find_key(r, r->conditions, m->scan, &key)) return lav_merge_by_key(r->b, m, r->reached, key);
    for (size_t i = 0; can_look_up(m) && i < m->scan->defs.count; i++) {
        const LavDef *def = &m->scan->defs.items[i];
        LavScalars tests = tests_of(r, m->scan, def);
        if (!tests.count) continue;
        if (!needs_candidates(r, m, def)) break;
        return lav_merge_by_value(r->b, m, r->reached, def, tests);
    }
    const LavRel *rel = whole(r->b, m);
    return r->reached ? lav_rel_pair(r->b, LAV_REL_JOIN, r->reached, rel, (LavScalars){0}) : rel;
}

static void take(Route *r, size_t index) {
    const LavRel *joined = joined_with(r, &r->inputs.items[index]);
    LavScalars ready = {0}, waiting = {0};
    LAV_EACH (condition, r->conditions) {
        LavScalars *list = !condition->random && lav_reads_only_from(condition, joined) ? &ready : &waiting;
        LAV_PUSH(r->b->arena, list, condition);
    }
    r->reached = lav_rel_filter_all(r->b, joined, ready);
    r->conditions = waiting;
    memmove(r->inputs.items + index, r->inputs.items + index + 1,
            (--r->inputs.count - index) * sizeof *r->inputs.items);
}

typedef enum { BY_ITS_KEY, BY_AN_EQUALITY, BY_A_CONSTANT, BY_BEING_SMALL, BY_NO_WAY } Way;

static Way way_to(const Route *r, const LavRel *input) {
    LavScalars key;
    if (input->kind == LAV_REL_SCAN && input->table->key_count && find_key(r, r->conditions, input, &key))
        return BY_ITS_KEY;
    if (is_tied(r, input)) return BY_AN_EQUALITY;
    if (has_few_rows(input) || is_picked(r, input)) return BY_A_CONSTANT;
    return leads_to_larger_merge(r, input) ? BY_BEING_SMALL : BY_NO_WAY;
}

/* False if there is none to take, or no merge is left that would gain by it. */
static bool take_next(Route *r) {
    bool gains = false;
    LAV_EACH (m, r->inputs) gains |= can_look_up(&m);
    Way best = BY_NO_WAY;
    size_t next = 0;
    for (size_t i = 0; gains && i < r->inputs.count && !lav_builder_stopped(r->b); i++) {
        Way way = way_to(r, r->inputs.items[i].scan);
        if (way < best) best = way, next = i;
    }
    if (best != BY_NO_WAY) take(r, next);
    return best != BY_NO_WAY;
}

/* The rules */

const LavRel *lav_expand_joined_merges(LavPassContext *c, const LavRel *rel) {
    if (rel->kind != LAV_REL_JOIN) return rel;
    Route r = {.b = c->b, .conditions = rel->scalars};
    bool has_merge = false;
    LAV_EACH (input, rel->inputs) {
        has_merge |= is_merge(input);
        LAV_PUSH(c->arena, &r.inputs,
                 is_merge(input) ? lav_read_merge(c->b, input, rel->scalars) : (LavMergeReading){.scan = input});
    }
    if (!has_merge || lav_arena_failed(c->arena)) return rel;
    while (take_next(&r)) continue;
    LavRel join = {.kind = LAV_REL_JOIN, .scalars = r.conditions};
    if (r.reached) LAV_PUSH(c->arena, &join.inputs, r.reached);
    LAV_EACH (m, r.inputs) LAV_PUSH(c->arena, &join.inputs, whole(c->b, &m));
    return lav_from_join(c->b, join);
}

/* The scan's columns are NULL where the conditions fail, as after a left join. */
static const LavRel *look_up_optional(LavBuilder *b, const LavRel *left, const LavRel *scan, LavScalars conditions) {
    LavDefs renames = {0}, results = {0}, match = {0};
    LavScalars renamed = {0}, key;
    const LavRel *copy = lav_rel_copy(b, scan, &renames);
    LAV_EACH (condition, conditions) LAV_PUSH(b->arena, &renamed, lav_substitute(b, condition, &renames));
    const LavScalar *all = lav_apply(b, LAV_SCALAR_AND, renamed);
    if (lav_arena_failed(b->arena)) return NULL;
    LavMergeReading m = lav_read_merge(b, copy, renamed);
    if (all->random || !can_look_up(&m) || !find_key(&(Route){.b = b, .reached = left}, renamed, copy, &key))
        return NULL;
    const LavScalar *matched = lav_define(b, &match, "matched", lav_binary(b, LAV_SCALAR_WHEN, all, &lav_true));
    LAV_EACH (def, renames) {
        const LavScalar *found = lav_unary(b, LAV_SCALAR_NOT_NULL, matched);
        LAV_PUSH(b->arena, &results, (LavDef){def.column, lav_binary(b, LAV_SCALAR_WHEN, found, def.value), 0});
    }
    return lav_rel_extend(b, lav_rel_extend(b, lav_merge_by_key(b, &m, left, key), match), results);
}

const LavRel *lav_expand_optional_merge(LavPassContext *c, const LavRel *rel) {
    if (rel->kind != LAV_REL_LEFT_JOIN) return rel;
    const LavRel *left = rel->inputs.items[0], *right = rel->inputs.items[1];
    LavRel inner = lav_as_join(c->b, right);
    LavScalars all = {0}, own = {0}, joining = {0};
    bool has_merge = false;
    LAV_EACH (input, inner.inputs) has_merge |= is_merge(input);
    if (!has_merge) return rel;
    LAV_EACH (condition, inner.scalars) LAV_PUSH(c->arena, &own, condition);
    LAV_EACH (condition, rel->scalars) {
        LavScalars *list = !condition->random && lav_reads_only_from(condition, right) ? &own : &joining;
        LAV_PUSH(c->arena, list, condition);
    }
    LAV_EACH (condition, own) LAV_PUSH(c->arena, &all, condition);
    LAV_EACH (condition, joining) LAV_PUSH(c->arena, &all, condition);
    bool by_key = inner.inputs.count == 1 && has_few_rows(left);
    const LavRel *looked_up = by_key ? look_up_optional(c->b, left, inner.inputs.items[0], all) : NULL;
    /* Or else its own conditions tell the next step which feeds count. */
    inner.scalars = own;
    return looked_up ? looked_up : lav_rel_pair(c->b, LAV_REL_LEFT_JOIN, left, lav_from_join(c->b, inner), joining);
}

const LavRel *lav_expand_lone_merge(LavPassContext *c, const LavRel *rel) {
    if (!is_merge(rel)) return rel;
    LavMergeReading m = lav_read_merge(c->b, rel, (LavScalars){0});
    return lav_merge_whole(c->b, &m);
}

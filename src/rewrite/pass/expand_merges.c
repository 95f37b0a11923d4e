/* Choosing the form of each virtual merged table. A server computes the whole of a merge however few of its rows are
 * wanted. So where some input of a join has few rows, we start there, follow the equalities, and look up each merge
 * that they lead to. The others are computed whole. */
#include "rewrite/pass/keys.h"
#include "rewrite/pass/merge_forms.h"
#include "rewrite/pass/unfolded.h"

/* A look-up costs about as much as reading this many rows. */
enum { ROWS_A_LOOK_UP = 50 };

/* By id, how often each column is read by what is still to come. Newer columns serve only within a step. */
typedef struct {
    size_t *counts, known;
} Mentions;

typedef struct {
    LavBuilder *b;
    Mentions *mentions;
    const LavRel *reached;           /* the join so far; NULL at first */
    LAV_VEC(LavMergeReading) inputs; /* that are left. Of one that is no merge there is only `scan` */
    LavScalars conditions;           /* likewise */
} Route;

static bool is_merge(const LavRel *rel) {
    return rel->kind == LAV_REL_SCAN && rel->table->merge;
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

/* What the conditions tie its key to, among the rows reached; nothing unless they tie all of it. */
static LavScalars find_key(const Route *r, LavScalars conditions, const LavRel *scan) {
    LavScalars key = {0};
    for (size_t part = 0; part < scan->table->key_count; part++) {
        const LavScalar *value = NULL;
        LAV_EACH (def, scan->defs)
            LAV_EACH (condition, conditions)
                if (!value && def.field == part) value = tied_to(r, condition, def.column);
        if (!value || !LAV_PUSH(r->b->arena, &key, value)) return (LavScalars){0};
    }
    return key;
}

/* The conditions that pick values of this column's property, or tie them to the rows reached. */
static LavScalars tests_of(const Route *r, const LavRel *scan, const LavDef *tested) {
    LavScalars tests = {0};
    bool reads_it = false;
    LAV_EACH (def, scan->defs) {
        if (lav_merge_column(scan, &def)->property != lav_merge_column(scan, tested)->property) continue;
        LAV_EACH (condition, r->conditions) {
            if (!lav_picks(condition, def.column) && !tied_to(r, condition, def.column)) continue;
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
    if (scan->kind != LAV_REL_SCAN || !scan->table->rows) return false;
    LAV_EACH (m, r->inputs) {
        if (can_look_up(&m) && m.scan->table->rows / ROWS_A_LOOK_UP / m.feeds.count > scan->table->rows &&
            find_key(&from_there, r->conditions, m.scan).count)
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
        if (def->field < m->scan->table->key_count && lav_picks(condition, def->column)) return false;
    return claims.count > 1;
}

static void add_mention(void *context, const LavScalar *column) {
    Mentions *mentions = context;
    if (column->id < mentions->known) mentions->counts[column->id]++;
}

static void drop_mention(void *context, const LavScalar *column) {
    Mentions *mentions = context;
    if (column->id < mentions->known && mentions->counts[column->id]) mentions->counts[column->id]--;
}

/* `rel` with only those columns of `from` and `scan` that are still wanted. Each further subquery would otherwise hand
 * on the columns of all the feeds before it. */
static const LavRel *hide_feeds(const Route *r, const LavRel *rel, const LavRel *from, const LavRel *scan) {
    LavScalars columns = {0};
    LavRel project = {.kind = LAV_REL_PROJECT};
    if (from) lav_rel_columns(r->b, from, &columns);
    lav_rel_columns(r->b, scan, &columns);
    LAV_EACH (column, columns) {
        if (column->id < r->mentions->known && r->mentions->counts[column->id])
            LAV_PUSH(r->b->arena, &project.defs, (LavDef){column, column, 0});
    }
    return lav_rel_over(r->b, project, rel);
}

static bool gave_key(const Route *r, const LavScalar *condition, const LavRel *scan, LavScalars key) {
    LAV_EACH (def, scan->defs)
        if (def.field < key.count && tied_to(r, condition, def.column) == key.items[def.field]) return true;
    return false;
}

/* `joined` with the conditions that it has the columns for. `key` is that by which `scan` was looked up, if it was. */
static const LavRel *with_conditions(Route *r, const LavRel *joined, const LavRel *scan, LavScalars key) {
    LavScalars ready = {0}, waiting = {0};
    LAV_EACH (condition, r->conditions) {
        if (condition->random || !lav_reads_only_from(condition, joined)) {
            LAV_PUSH(r->b->arena, &waiting, condition);
            continue;
        }
        lav_scalar_visit_columns(condition, drop_mention, r->mentions);
        if (!gave_key(r, condition, scan, key)) LAV_PUSH(r->b->arena, &ready, condition);
    }
    r->conditions = waiting;
    return lav_rel_filter_all(r->b, joined, ready);
}

/* NULL if no column is tested that needs it. */
static const LavRel *by_value(const Route *r, const LavMergeReading *m) {
    for (const LavDef *def = m->scan->defs.items; def < m->scan->defs.items + m->scan->defs.count; def++) {
        LavScalars tests = tests_of(r, m->scan, def);
        if (tests.count)
            return needs_candidates(r, m, def) ? lav_merge_by_value(r->b, m, r->reached, def, tests) : NULL;
    }
    return NULL;
}

/* NULL if it is best computed whole. */
static const LavRel *unfolded_by_ties(const Route *r, const LavRel *input) {
    LavScalars ties = {0};
    LAV_EACH (def, input->defs)
        LAV_EACH (condition, r->conditions)
            if (tied_to(r, condition, def.column)) LAV_PUSH(r->b->arena, &ties, condition);
    return lav_unfolded_for(r->b, input, r->reached ? hide_feeds(r, r->reached, NULL, r->reached) : NULL, ties);
}

static bool may_gain(const LavMergeReading *m) {
    return can_look_up(m) || lav_is_unfolded(m->scan);
}

static const LavRel *reach(Route *r, const LavMergeReading *m) {
    LavScalars key = {0};
    const LavRel *rel = lav_is_unfolded(m->scan) ? unfolded_by_ties(r, m->scan) : NULL;
    if (can_look_up(m)) {
        key = find_key(r, r->conditions, m->scan);
        rel = key.count ? lav_merge_by_key(r->b, m, r->reached, key) : by_value(r, m);
    }
    if (!rel) {
        rel = whole(r->b, m);
        if (r->reached) rel = lav_rel_pair(r->b, LAV_REL_JOIN, r->reached, rel, (LavScalars){0});
    }
    rel = with_conditions(r, rel, m->scan, key);
    return may_gain(m) ? hide_feeds(r, rel, r->reached, m->scan) : rel;
}

static void take(Route *r, size_t index) {
    LavMergeReading *taken = r->inputs.items + index;
    r->reached = reach(r, taken);
    memmove(taken, taken + 1, (--r->inputs.count - index) * sizeof *taken);
}

typedef enum { BY_ITS_KEY, BY_AN_EQUALITY, BY_A_CONSTANT, BY_BEING_SMALL, BY_NO_WAY } Way;

static Way way_to(const Route *r, const LavRel *input) {
    if (input->kind == LAV_REL_SCAN && find_key(r, r->conditions, input).count) return BY_ITS_KEY;
    if (is_tied(r, input)) return BY_AN_EQUALITY;
    if (lav_has_few_rows(input) || is_picked(r, input)) return BY_A_CONSTANT;
    return leads_to_larger_merge(r, input) ? BY_BEING_SMALL : BY_NO_WAY;
}

/* False if there is none to take, or no merge is left that would gain by it. */
static bool take_next(Route *r) {
    bool gains = false;
    LAV_EACH (m, r->inputs) gains |= may_gain(&m);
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

static const LavRel *expand_joined(LavPassContext *c, const LavRel *rel) {
    if (rel->kind != LAV_REL_JOIN) return rel;
    Route r = {c->b, c->data, .conditions = rel->scalars};
    bool has_merge = false;
    LAV_EACH (input, rel->inputs) {
        if (input->kind == LAV_REL_PREVIOUS) return rel; /* its merges were set apart */
        has_merge |= is_merge(input) || lav_is_unfolded(input);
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

/* The scan's columns are NULL where the conditions fail, as after a left join. NULL if they don't give its key. */
static const LavRel *look_up_optional(const Route *r, const LavRel *scan) {
    LavBuilder *b = r->b;
    LavDefs renames = {0}, results = {0}, match = {0};
    LavScalars renamed = {0};
    const LavRel *copy = lav_rel_copy(b, scan, &renames);
    LAV_EACH (condition, r->conditions) LAV_PUSH(b->arena, &renamed, lav_substitute(b, condition, &renames));
    const LavScalar *all = lav_apply(b, LAV_SCALAR_AND, renamed);
    if (all->random || lav_arena_failed(b->arena)) return NULL;
    LavMergeReading m = lav_read_merge(b, copy, renamed);
    LavScalars key = find_key(r, renamed, copy);
    if (!key.count || !can_look_up(&m)) return NULL;
    const LavScalar *matched = lav_define(b, &match, "matched", lav_binary(b, LAV_SCALAR_WHEN, all, &lav_true));
    const LavScalar *found = lav_unary(b, LAV_SCALAR_NOT_NULL, matched);
    LAV_EACH (def, renames)
        LAV_PUSH(b->arena, &results, (LavDef){def.column, lav_binary(b, LAV_SCALAR_WHEN, found, def.value), 0});
    const LavRel *rel = lav_rel_extend(b, lav_rel_extend(b, lav_merge_by_key(b, &m, r->reached, key), match), results);
    return hide_feeds(r, rel, r->reached, scan);
}

static const LavRel *expand_optional(LavPassContext *c, const LavRel *rel) {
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
    bool by_key = inner.inputs.count == 1 && lav_has_few_rows(left);
    const LavRel *looked_up =
        by_key ? look_up_optional(&(Route){c->b, c->data, left, .conditions = all}, inner.inputs.items[0]) : NULL;
    /* Or else its own conditions tell the next step which feeds count. */
    inner.scalars = own;
    return looked_up ? looked_up : lav_rel_pair(c->b, LAV_REL_LEFT_JOIN, left, lav_from_join(c->b, inner), joining);
}

static const LavRel *expand_alone(LavPassContext *c, const LavRel *rel) {
    if (!is_merge(rel)) return rel;
    LavMergeReading m = lav_read_merge(c->b, rel, (LavScalars){0});
    return lav_merge_whole(c->b, &m);
}

const LavRel *lav_expand_merges(LavBuilder *b, const LavRel *root) {
    /* A scan is expanded with the conditions around it, if it has any. */
    static LavRule *const steps[] = {expand_optional, expand_joined, expand_alone};
    for (size_t i = 0; i < LAV_COUNT(steps); i++) {
        Mentions mentions = {LAV_NEW_ARRAY(b->arena, size_t, b->column_count + 1), b->column_count + 1};
        if (!mentions.counts) break;
        lav_scalar_visit_columns(&(LavScalar){.kind = LAV_SCALAR_EXISTS, .rel = root}, add_mention, &mentions);
        root = lav_rebuild(b, root, steps[i], &mentions);
    }
    return root;
}

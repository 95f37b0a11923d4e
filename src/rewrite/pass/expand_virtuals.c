/* expand-virtuals: each scan of a virtual table becomes a fresh copy of its definition, for the columns that it has. */
#include "rewrite/pass/expand.h"

/* A scan of a snapshot, in terms of the table that is really there. */
typedef struct {
    const LavRel *scan;
    LavScalars conditions; /* over that: the rows that count */
    LavDefs defs;          /* over that: the columns of the snapshot's scan */
} Opened;

static Opened open_scan(LavBuilder *b, const LavRel *scan) {
    const LavVirtual *pattern = scan->table->in_place;
    LavDefs renames = {0};
    Opened opened = {.scan = lav_rel_copy(b, pattern->scan, &renames)};
    LAV_EACH (condition, pattern->conditions)
        lav_add_conjuncts(b, &opened.conditions, lav_substitute(b, condition, &renames));
    LAV_EACH (def, scan->defs) {
        const LavScalar *value = lav_substitute(b, lav_scalar_at(pattern->values, def.field), &renames);
        LAV_PUSH(b->arena, &opened.defs, (LavDef){def.column, value, 0});
    }
    return opened;
}

static bool is_in_place(const LavRel *rel) {
    return rel->kind == LAV_REL_SCAN && rel->table->in_place;
}

/* The join's conditions get the stored columns however large they grow, for a server has indexes on nothing else. */
static const LavRel *expand_joined(LavPassContext *c, const LavRel *rel) {
    if (rel->kind != LAV_REL_JOIN) return rel;
    LavRel join = {.kind = LAV_REL_JOIN};
    LavDefs defs = {0};
    bool found = false;
    LAV_EACH (input, rel->inputs) {
        found |= is_in_place(input);
        Opened opened = is_in_place(input) ? open_scan(c->b, input) : (Opened){.scan = input};
        LAV_PUSH(c->arena, &join.inputs, opened.scan);
        LAV_EACH (condition, opened.conditions) LAV_PUSH(c->arena, &join.scalars, condition);
        LAV_EACH (def, opened.defs) LAV_PUSH(c->arena, &defs, def);
    }
    if (!found) return rel;
    LAV_EACH (condition, rel->scalars) lav_add_conjuncts(c->b, &join.scalars, lav_substitute(c->b, condition, &defs));
    return lav_rel_extend(c->b, lav_from_join(c->b, join), defs);
}

static bool is_virtual(const LavRel *rel) {
    return rel->table && (rel->table->in_place || rel->table->merge);
}

/* The scan, with those of the conditions that read it alone, as a subquery. */
static const LavRel *set_apart(LavBuilder *b, const LavRel *scan, LavScalars *conditions) {
    LavRel project = {.kind = LAV_REL_PROJECT};
    LavScalars own = {0}, others = {0};
    const LavRel *copy = lav_rel_copy(b, scan, &project.defs);
    LAV_EACH (condition, *conditions) {
        if (lav_reads_only_from(condition, scan)) {
            LAV_PUSH(b->arena, &own, lav_substitute(b, condition, &project.defs));
        } else {
            LAV_PUSH(b->arena, &others, condition);
        }
    }
    *conditions = others;
    return lav_rel_over(b, project, lav_rel_filter_all(b, copy, own));
}

/* A recursion's previous row must stay in the outermost join of its step, so no part of a definition may rise above
 * that. */
static const LavRel *shield_step(LavPassContext *c, const LavRel *rel) {
    bool is_step = false;
    LAV_EACH (input, rel->inputs) is_step |= input->kind == LAV_REL_PREVIOUS;
    if (!is_step || rel->kind != LAV_REL_JOIN) return rel;
    LavRel join = {.kind = LAV_REL_JOIN, .scalars = rel->scalars};
    LAV_EACH (input, rel->inputs)
        LAV_PUSH(c->arena, &join.inputs, is_virtual(input) ? set_apart(c->b, input, &join.scalars) : input);
    return lav_rel(c->b, join);
}

static const LavRel *expand_alone(LavPassContext *c, const LavRel *rel) {
    return is_in_place(rel) ? expand_joined(c, lav_rel(c->b, lav_as_join(c->b, rel))) : rel;
}

static const LavRel *read_kept(LavPassContext *c, const LavRel *rel) {
    if (rel->kind != LAV_REL_SCAN) return rel;
    const LavVirtualMerge *merge = rel->table->merge;
    const LavVirtual *snapshot =
        (merge && merge->feeds.count ? merge->feeds.items[0]->scan.table : rel->table)->in_place;
    LavRel kept = *rel;
    kept.table = snapshot && snapshot->keeper ? snapshot->keeper->keep(snapshot->keeper, c->b, rel) : NULL;
    return kept.table ? lav_rel(c->b, kept) : rel;
}

static void find_virtual(void *found, const LavRel *rel) {
    *(bool *)found |= is_virtual(rel);
}

const LavRel *lav_expand_virtuals(LavBuilder *b, const LavRel *root) {
    bool found = false;
    lav_rel_visit(root, find_virtual, &found);
    if (!found) return root;
    root = lav_rebuild(b, root, read_kept, NULL);
    root = lav_expand_merges(b, lav_rebuild(b, root, shield_step, NULL));
    return lav_rebuild(b, lav_rebuild(b, root, expand_joined, NULL), expand_alone, NULL);
}

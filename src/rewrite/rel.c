#include "rewrite/rel.h"

const LavRel *lav_rel(LavBuilder *b, LavRel rel) {
    static const LavRel nothing = {.kind = LAV_REL_VALUES};
    const LavRel *copy = lav_build(b, &rel, sizeof rel);
    return copy ? copy : &nothing;
}

const LavRel *lav_rel_over(LavBuilder *b, LavRel rel, const LavRel *input) {
    rel.inputs = (LavRels){0};
    LAV_PUSH(b->arena, &rel.inputs, input);
    return lav_rel(b, rel);
}

const LavRel *lav_rel_pair(LavBuilder *b, LavRelKind kind, const LavRel *left, const LavRel *right,
                           LavScalars conditions) {
    LavRel pair = {.kind = kind, .scalars = conditions};
    LAV_PUSH(b->arena, &pair.inputs, left);
    LAV_PUSH(b->arena, &pair.inputs, right);
    return lav_rel(b, pair);
}

const LavRel *lav_rel_filter(LavBuilder *b, const LavRel *input, const LavScalar *condition) {
    LavRel filter = {.kind = LAV_REL_JOIN};
    lav_add_conjuncts(b, &filter.scalars, condition);
    return filter.scalars.count ? lav_rel_over(b, filter, input) : input;
}

const LavRel *lav_rel_filter_all(LavBuilder *b, const LavRel *input, LavScalars conditions) {
    return lav_rel_filter(b, input, lav_apply(b, LAV_SCALAR_AND, conditions));
}

const LavRel *lav_rel_extend(LavBuilder *b, const LavRel *input, LavDefs defs) {
    return defs.count ? lav_rel_over(b, (LavRel){.kind = LAV_REL_EXTEND, .defs = defs}, input) : input;
}

const LavRel *lav_rel_with_input(LavBuilder *b, const LavRel *rel, size_t index, const LavRel *input) {
    LavRel changed = *rel;
    changed.inputs = (LavRels){0};
    LAV_EACH (old, rel->inputs) LAV_PUSH(b->arena, &changed.inputs, old_index == index ? input : old);
    return lav_rel(b, changed);
}

const LavScalar *lav_define(LavBuilder *b, LavDefs *defs, const char *name, const LavScalar *value) {
    const LavScalar *column = lav_column(b, name);
    LAV_PUSH(b->arena, defs, (LavDef){.column = column, .value = value});
    return column;
}

const LavScalar *lav_scan_field(LavBuilder *b, LavRel *scan, size_t field) {
    LAV_EACH (def, scan->defs) {
        if (def.field == field) return def.column;
    }
    if (field >= scan->table->columns.count) return &lav_null;
    const LavScalar *column = lav_column(b, scan->table->columns.items[field].name);
    LAV_PUSH(b->arena, &scan->defs, (LavDef){.column = column, .field = field});
    return column;
}

const LavDef *lav_def_find(const LavDefs *defs, const LavScalar *column) {
    for (size_t i = 0; i < defs->count; i++) {
        if (defs->items[i].column == column) return &defs->items[i];
    }
    return NULL;
}

bool lav_rel_has_column(const LavRel *rel, const LavScalar *column) {
    if (lav_def_find(&rel->defs, column)) return true;
    if (!lav_rel_shows_inputs(rel)) return false;
    LAV_EACH (input, rel->inputs) {
        if (lav_rel_has_column(input, column)) return true;
    }
    return false;
}

void lav_rel_columns(LavBuilder *b, const LavRel *rel, LavScalars *columns) {
    if (lav_rel_shows_inputs(rel)) {
        LAV_EACH (input, rel->inputs) lav_rel_columns(b, input, columns);
    }
    LAV_EACH (def, rel->defs) LAV_PUSH(b->arena, columns, def.column);
}

typedef struct {
    void (*on_rel)(void *context, const LavRel *rel);
    LavColumnVisitor *on_column;
    void *context;
} Visit;

static void visit_rel(const Visit *visit, const LavRel *rel);

static void visit_scalar(const Visit *visit, const LavScalar *scalar) {
    if (scalar->kind == LAV_SCALAR_COLUMN && visit->on_column) visit->on_column(visit->context, scalar);
    if (scalar->rel) visit_rel(visit, scalar->rel);
    LAV_EACH (arg, scalar->args) visit_scalar(visit, arg);
}

static void visit_rel(const Visit *visit, const LavRel *rel) {
    if (visit->on_rel) visit->on_rel(visit->context, rel);
    LAV_EACH (input, rel->inputs) visit_rel(visit, input);
    LAV_EACH (scalar, rel->scalars) visit_scalar(visit, scalar);
    LAV_EACH (def, rel->defs) {
        if (def.value) visit_scalar(visit, def.value);
    }
}

void lav_rel_visit(const LavRel *rel, void (*visit)(void *context, const LavRel *rel), void *context) {
    visit_rel(&(Visit){.on_rel = visit, .context = context}, rel);
}

void lav_scalar_visit_columns(const LavScalar *scalar, LavColumnVisitor *visit, void *context) {
    visit_scalar(&(Visit){.on_column = visit, .context = context}, scalar);
}

static void mark_used(void *used, const LavScalar *column) {
    ((bool *)used)[column->id] = true;
}

bool *lav_rel_used_columns(LavBuilder *b, const LavRel *root) {
    bool *used = lav_builder_stopped(b) ? NULL : LAV_NEW_ARRAY(b->arena, bool, b->column_count + 1);
    if (!used) return NULL;
    visit_rel(&(Visit){.on_column = mark_used, .context = used}, root);
    LAV_EACH (def, root->defs) used[def.column->id] = true;
    return used;
}

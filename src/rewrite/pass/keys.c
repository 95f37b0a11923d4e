#include "rewrite/pass/keys.h"

static bool is_equality(const LavScalar *condition) {
    return condition->kind == LAV_SCALAR_EQUAL || condition->kind == LAV_SCALAR_SAME;
}

static bool is_among(LavScalars scalars, const LavScalar *scalar) {
    if (scalar->kind == LAV_SCALAR_COLUMN) return LAV_CONTAINS(scalars, scalar);
    LAV_EACH (known, scalars) {
        if (lav_scalar_equal(known, scalar)) return true;
    }
    return false;
}

/* Adds what `conditions` make equal to something in `known`. */
static void add_equals(LavBuilder *b, LavScalars conditions, LavScalars *known) {
    for (size_t before = 0; before != known->count;) {
        before = known->count;
        LAV_EACH (condition, conditions) {
            if (!is_equality(condition) || condition->random) continue;
            if (lav_builder_step_stopped(b)) return;
            const LavScalar *left = condition->args.items[0], *right = condition->args.items[1];
            bool has_left = is_among(*known, left);
            if (has_left != is_among(*known, right)) LAV_PUSH(b->arena, known, has_left ? right : left);
        }
    }
}

static bool field_is_among(const LavRel *scan, size_t field, LavScalars known) {
    LAV_EACH (def, scan->defs) {
        if (def.field == field && LAV_CONTAINS(known, def.column)) return true;
    }
    return false;
}

static bool has_key(const LavRel *rel) {
    return rel->kind == LAV_REL_SCAN && rel->table->key_count > 0;
}

bool lav_key_leads(LavBuilder *b, LavScalars conditions, const LavRel *a, const LavRel *other) {
    if (!has_key(a) || !has_key(other) || a->table->key_count > other->table->key_count) return false;
    for (size_t field = 0; field < a->table->key_count; field++) {
        LavScalars equals = {0};
        LAV_EACH (def, a->defs) {
            if (def.field == field) LAV_PUSH(b->arena, &equals, def.column);
        }
        add_equals(b, conditions, &equals);
        if (!field_is_among(other, field, equals)) return false;
    }
    return true;
}

bool lav_same_row(LavBuilder *b, LavScalars conditions, const LavRel *a, const LavRel *other) {
    return a->table == other->table && lav_key_leads(b, conditions, a, other);
}

static bool key_is_among(const LavRel *rel, LavScalars known) {
    for (size_t field = 0; has_key(rel) && field < rel->table->key_count; field++) {
        if (!field_is_among(rel, field, known)) return false;
    }
    return has_key(rel);
}

LavRels lav_determined_scans(LavBuilder *b, const LavRel *join, LavScalars known) {
    LavRels found = {0};
    LAV_EACH (condition, join->scalars) {
        LAV_EACH (arg, condition->args) {
            if (arg->kind == LAV_SCALAR_CONSTANT && is_equality(condition)) LAV_PUSH(b->arena, &known, arg);
        }
    }
    for (size_t before = SIZE_MAX; before != found.count;) {
        before = found.count;
        add_equals(b, join->scalars, &known);
        LAV_EACH (input, join->inputs) {
            if (LAV_CONTAINS(found, input) || !key_is_among(input, known)) continue;
            LAV_PUSH(b->arena, &found, input);
            lav_rel_columns(b, input, &known);
        }
    }
    return found;
}

bool lav_is_selective(const LavScalar *condition) {
    switch (condition->kind) {
    case LAV_SCALAR_IN: return true;
    case LAV_SCALAR_OR:
    case LAV_SCALAR_AND: return lav_is_selective(condition->args.items[0]);
    case LAV_SCALAR_EQUAL:
        /* lav_false is the 0 that says "no blank node", which nearly every row passes. */
        return !LAV_CONTAINS(condition->args, &lav_false) && (condition->args.items[0]->kind == LAV_SCALAR_CONSTANT ||
                                                              condition->args.items[1]->kind == LAV_SCALAR_CONSTANT);
    default: return false;
    }
}

bool lav_picks(const LavScalar *condition, const LavScalar *column) {
    if (condition->kind == LAV_SCALAR_OR) {
        LAV_EACH (way, condition->args)
            if (!lav_picks(way, column)) return false;
        return true;
    }
    LAV_EACH (arg, condition->args)
        if (arg != column && arg->kind != LAV_SCALAR_CONSTANT) return false;
    return lav_is_selective(condition) && LAV_CONTAINS(condition->args, column) &&
           (condition->kind == LAV_SCALAR_EQUAL ||
            (condition->kind == LAV_SCALAR_IN && condition->args.items[0] == column));
}

bool lav_has_few_rows(const LavRel *rel) {
    bool any = false, all = true;
    switch (rel->kind) {
    case LAV_REL_VALUES: return true;
    case LAV_REL_SCAN:
    case LAV_REL_PREVIOUS: return false;
    case LAV_REL_JOIN:
        LAV_EACH (condition, rel->scalars) any = any || lav_is_selective(condition);
        LAV_EACH (input, rel->inputs) any = any || lav_has_few_rows(input);
        return any;
    case LAV_REL_UNION:
    case LAV_REL_MERGE:
        LAV_EACH (input, rel->inputs) all = all && lav_has_few_rows(input);
        return all;
    default:
        if ((rel->kind == LAV_REL_SLICE && rel->limit >= 0) || (rel->kind == LAV_REL_GROUP && !rel->count)) return true;
        return lav_has_few_rows(rel->inputs.items[0]);
    }
}

bool lav_is_correlated(const LavRel *join) {
    LAV_EACH (condition, join->scalars)
        if (condition->kind != LAV_SCALAR_NOT && !condition->rel && !lav_reads_only_from(condition, join)) return true;
    return false;
}

const LavRel *lav_scan_with(LavBuilder *b, const LavRel *scan, LavDefs more) {
    LavRel wider = *scan;
    wider.defs = (LavDefs){0};
    LAV_EACH (def, scan->defs) LAV_PUSH(b->arena, &wider.defs, def);
    LAV_EACH (def, more) LAV_PUSH(b->arena, &wider.defs, def);
    return lav_rel(b, wider);
}

static const LavScalar *first_name(const LavRel *scan, size_t field) {
    LAV_EACH (def, scan->defs) {
        if (def.field == field) return def.column;
    }
    return &lav_null;
}

LavScalars lav_tidy_conditions(LavBuilder *b, LavScalars conditions, const LavRel *scan) {
    LavDefs renames = {0};
    LavScalars tidy = {0};
    LAV_EACH (def, scan->defs) {
        const LavScalar *first = first_name(scan, def.field);
        if (first != def.column) LAV_PUSH(b->arena, &renames, (LavDef){.column = def.column, .value = first});
    }
    LAV_EACH (original, conditions) {
        const LavScalar *condition = lav_substitute(b, original, &renames);
        const LavDef *def = is_equality(condition) ? lav_def_find(&scan->defs, condition->args.items[0]) : NULL;
        if (def && def->column == condition->args.items[1]) {
            if (condition->kind == LAV_SCALAR_SAME || scan->table->columns.items[def->field].facts.complete) continue;
            condition = lav_unary(b, LAV_SCALAR_NOT_NULL, def->column);
        }
        lav_add_conjuncts(b, &tidy, condition);
    }
    return tidy;
}

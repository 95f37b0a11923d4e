/* open-guards: a value that is read in place is often WHEN(guard, raw), as where empty text is missing. No index holds
 * that, and a server knows nothing of its values. So:
 *   - a comparison of it becomes the guard, and the comparison of raw;
 *   - where all rows have passed the guard, it is just raw. */
#include "rewrite/pass/expand.h"

/* How many of its first arguments can't be NULL where it holds. */
static size_t strict_arguments(const LavScalar *condition) {
    switch (condition->kind) {
    case LAV_SCALAR_EQUAL:
    case LAV_SCALAR_NOT_EQUAL:
    case LAV_SCALAR_LESS:
    case LAV_SCALAR_LESS_OR_EQUAL:
    case LAV_SCALAR_GREATER:
    case LAV_SCALAR_GREATER_OR_EQUAL:
    case LAV_SCALAR_NOT_NULL: return condition->args.count;
    case LAV_SCALAR_IN: return condition->args.count > 0;
    default: return 0;
    }
}

static bool is_guarded(const LavScalar *value) {
    return value->kind == LAV_SCALAR_WHEN && value->args.count == 2;
}

static const LavScalar *with_argument(LavBuilder *b, const LavScalar *scalar, size_t index, const LavScalar *arg) {
    LavScalars args = {0};
    LAV_EACH (old, scalar->args) LAV_PUSH(b->arena, &args, old_index == index ? arg : old);
    return lav_scalar_with(b, scalar, args);
}

/* A condition that holds for the same rows. Where it does not, it may be false in place of NULL. */
static const LavScalar *unguard(LavBuilder *b, const LavScalar *condition) {
    if (lav_is_conjunction(condition) || condition->kind == LAV_SCALAR_OR) {
        LavScalars parts = {0};
        bool changed = false;
        LAV_EACH (part, condition->args) {
            const LavScalar *open = unguard(b, part);
            changed |= open != part;
            LAV_PUSH(b->arena, &parts, open);
        }
        return changed ? lav_apply(b, is_guarded(condition) ? LAV_SCALAR_AND : condition->kind, parts) : condition;
    }
    for (size_t i = 0; i < strict_arguments(condition); i++) {
        const LavScalar *value = condition->args.items[i];
        if (!is_guarded(value)) continue;
        const LavScalar *of_raw = with_argument(b, condition, i, value->args.items[1]);
        return unguard(b, lav_binary(b, LAV_SCALAR_AND, value->args.items[0], of_raw));
    }
    return condition;
}

bool lav_rejects_null(const LavScalar *condition, const LavScalar *column) {
    for (size_t i = 0; i < strict_arguments(condition); i++)
        if (lav_scalar_equal(condition->args.items[i], column)) return true;
    return false;
}

static bool implies(const LavScalar *known, const LavScalar *condition) {
    return condition->kind == LAV_SCALAR_NOT_NULL ? lav_rejects_null(known, condition->args.items[0])
                                                  : lav_scalar_equal(known, condition);
}

static bool is_complete(const LavRel *scan, const LavScalar *column) {
    const LavDef *def = lav_def_find(&scan->defs, column);
    return def && scan->table->columns.items[def->field].facts.complete;
}

bool lav_holds_in(const LavRel *rel, const LavScalar *condition) {
    if (lav_is_conjunction(condition)) {
        LAV_EACH (part, condition->args)
            if (!lav_holds_in(rel, part)) return false;
        return true;
    }
    switch (rel->kind) {
    case LAV_REL_SCAN: return condition->kind == LAV_SCALAR_NOT_NULL && is_complete(rel, condition->args.items[0]);
    case LAV_REL_JOIN:
        LAV_EACH (known, rel->scalars)
            if (implies(known, condition)) return true;
        LAV_EACH (input, rel->inputs)
            if (lav_holds_in(input, condition)) return true;
        return false;
    case LAV_REL_LEFT_JOIN:
    case LAV_REL_EXTEND: return lav_holds_in(rel->inputs.items[0], condition);
    default: return false;
    }
}

/* The same value in the rows of `input`. */
static const LavScalar *simplify(LavBuilder *b, const LavScalar *value, const LavRel *input) {
    if (is_guarded(value) && lav_holds_in(input, unguard(b, value->args.items[0])))
        return simplify(b, value->args.items[1], input);
    LavScalars args = {0};
    bool changed = false;
    LAV_EACH (arg, value->args) {
        const LavScalar *simple = simplify(b, arg, input);
        changed |= simple != arg;
        LAV_PUSH(b->arena, &args, simple);
    }
    return changed ? lav_scalar_with(b, value, args) : value;
}

static const LavRel *open_values(LavPassContext *c, const LavRel *rel) {
    LavRel open = *rel;
    bool changed = false;
    open.defs = (LavDefs){0};
    LAV_EACH (def, rel->defs) {
        const LavScalar *simple = simplify(c->b, def.value, rel->inputs.items[0]);
        changed |= simple != def.value;
        LAV_PUSH(c->arena, &open.defs, (LavDef){def.column, simple, 0});
    }
    return changed ? lav_rel(c->b, open) : rel;
}

static bool is_needless(const LavRel *join, const LavScalar *condition) {
    LAV_EACH (input, join->inputs)
        if (lav_holds_in(input, condition)) return true;
    LAV_EACH (other, join->scalars)
        if (other->kind != condition->kind && implies(other, condition)) return true;
    return false;
}

static const LavRel *open_conditions(LavPassContext *c, const LavRel *rel) {
    LavRel open = *rel;
    bool changed = false;
    open.scalars = (LavScalars){0};
    LAV_EACH (condition, rel->scalars) {
        const LavScalar *simple = is_needless(rel, condition) ? &lav_true : unguard(c->b, condition);
        changed |= simple != condition;
        lav_add_conjuncts(c->b, &open.scalars, simple);
    }
    return changed ? lav_from_join(c->b, open) : rel;
}

const LavRel *lav_open_guards(LavPassContext *c, const LavRel *rel) {
    switch (rel->kind) {
    case LAV_REL_JOIN:
    case LAV_REL_LEFT_JOIN: return open_conditions(c, rel);
    case LAV_REL_PROJECT:
    case LAV_REL_GROUP:
    case LAV_REL_EXTEND: return open_values(c, rel);
    default: return rel;
    }
}

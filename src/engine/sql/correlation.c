/* The forms of EXISTS that an engine can take. Those that run no subquery for each row must turn it into a join. */
#include "engine/sql/ability.h"

/* The relations whose inputs a scalar can read, from the innermost out. */
typedef struct Scope {
    const LavRel *rel;
    const struct Scope *outer;
} Scope;

static bool rel_escapes(const LavRel *rel, const Scope *outer);

static bool is_in_scope(const LavScalar *column, const Scope *scope) {
    for (; scope; scope = scope->outer) {
        if (lav_def_find(&scope->rel->defs, column)) return true;
        LAV_EACH (input, scope->rel->inputs) {
            if (lav_rel_has_column(input, column)) return true;
        }
    }
    return false;
}

/* Whether it reads a column from outside the scope. */
static bool escapes(const LavScalar *scalar, const Scope *scope) {
    if (scalar->kind == LAV_SCALAR_COLUMN) return !is_in_scope(scalar, scope);
    LAV_EACH (arg, scalar->args) {
        if (escapes(arg, scope)) return true;
    }
    return scalar->rel && rel_escapes(scalar->rel, scope);
}

static bool scalars_escape(const LavRel *rel, const Scope *outer) {
    Scope scope = {rel, outer};
    LAV_EACH (scalar, rel->scalars) {
        if (escapes(scalar, &scope)) return true;
    }
    LAV_EACH (def, rel->defs) {
        if (def.value && escapes(def.value, &scope)) return true;
    }
    return false;
}

static bool rel_escapes(const LavRel *rel, const Scope *outer) {
    LAV_EACH (input, rel->inputs) {
        if (rel_escapes(input, outer)) return true;
    }
    return scalars_escape(rel, outer);
}

static bool subquery_escapes(const LavScalar *scalar, const Scope *scope) {
    LAV_EACH (arg, scalar->args) {
        if (subquery_escapes(arg, scope)) return true;
    }
    return scalar->rel && rel_escapes(scalar->rel, scope);
}

static bool escapes_only_at_top(const LavRel *rel) {
    if (rel->kind != LAV_REL_JOIN) return !rel_escapes(rel, NULL);
    LAV_EACH (condition, rel->scalars) {
        if (subquery_escapes(condition, &(Scope){rel, NULL})) return false;
    }
    LAV_EACH (input, rel->inputs) {
        if (!escapes_only_at_top(input)) return false;
    }
    return true;
}

static void find_knot(void *found, const LavRel *rel) {
    if (rel->kind == LAV_REL_RECURSIVE && rel_escapes(rel, NULL)) *(bool *)found = true;
    if (rel->kind == LAV_REL_LEFT_JOIN && (scalars_escape(rel, NULL) || rel_escapes(rel->inputs.items[1], NULL)))
        *(bool *)found = true;
}

bool lav_dialect_correlates(const LavDialect *dialect, const LavRel *user, const LavRel *subquery) {
    LavCorrelation correlation = dialect->typing ? dialect->typing->correlation : LAV_CORRELATES_FREELY;
    if (correlation == LAV_CORRELATES_FREELY) return true;
    if (user->kind != LAV_REL_JOIN && user->kind != LAV_REL_EXTEND && user->kind != LAV_REL_PROJECT) return false;
    if (correlation == LAV_CORRELATES_AT_TOP) return escapes_only_at_top(subquery);
    bool knotted = false;
    lav_rel_visit(subquery, find_knot, &knotted);
    return !knotted;
}

/* What a dialect with types can compute exactly. */
#include "engine/sql/ability.h"

#include "engine/sql/calls/calls.h"

enum { MOST_COLUMNS = 1600 }; /* PostgreSQL's, and ample */

typedef struct {
    const LavDialect *dialect;
    const LavColumnDomains *domains;
} Judge;

bool lav_dialect_holds(const LavDialect *dialect, LavDomain domain) {
    const LavSqlTypes *typing = dialect->typing;
    if (!typing) return true;
    switch (domain.kind) {
    case LAV_DOMAIN_MIXED: return false;
    case LAV_DOMAIN_EXACT: return !typing->most_digits || (unsigned)domain.whole + domain.scale <= typing->most_digits;
    case LAV_DOMAIN_TEXT: return !domain.odd || typing->holds_nul;
    default: return true;
    }
}

/* Scalars */

static bool compares(Judge j, const LavScalar *scalar) {
    LavDomain domain = lav_domain_compared(j.domains, scalar->args);
    bool orders = scalar->kind >= LAV_SCALAR_LESS && scalar->kind <= LAV_SCALAR_GREATER_OR_EQUAL;
    return lav_dialect_holds(j.dialect, domain) && !(orders && lav_is_odd_real(domain));
}

static bool compares_parts(Judge j, const LavScalar *fits) {
    size_t width = fits->args.count / 2;
    for (size_t i = 0; i < width; i++) {
        const LavScalar *pair[] = {fits->args.items[i], fits->args.items[width + i]};
        if (!lav_dialect_holds(j.dialect, lav_domain_compared(j.domains, (LavScalars){pair, 2, 2}))) return false;
    }
    return true;
}

static bool sorts_by(Judge j, LavScalars keys) {
    LAV_EACH (key, keys) {
        if (key->kind != LAV_SCALAR_PARTITION && lav_is_odd_real(lav_domain_of(j.domains, key))) return false;
    }
    return true;
}

static bool spells(Judge j, const LavScalar *call) {
    const LavDomain *args = lav_domains_of_args(j.domains, call);
    return args && lav_call_is_spelt(j.domains->builder->arena, j.dialect, call, args);
}

typedef struct {
    const LavColumnDomains *domains;
    bool is_found;
} OddSearch;

static void note_odd_real(void *context, const LavScalar *column) {
    OddSearch *search = context;
    search->is_found |= lav_is_odd_real(lav_domain_of(search->domains, column));
}

/* An engine that makes a join of a subquery may run it once for 0 and -0. */
static bool keeps_zeros_apart(Judge j, const LavScalar *subquery) {
    OddSearch search = {.domains = j.domains};
    if (j.dialect->typing->correlation != LAV_CORRELATES_FREELY)
        lav_scalar_visit_columns(subquery, note_odd_real, &search);
    return !search.is_found;
}

static bool computes(Judge j, const LavScalar *scalar) {
    if (scalar->rel && !keeps_zeros_apart(j, scalar)) return false;
    LAV_EACH (arg, scalar->args) {
        if (!(scalar->call && arg->kind == LAV_SCALAR_CONSTANT) && !computes(j, arg)) return false;
    }
    if (!lav_dialect_holds(j.dialect, lav_domain_of(j.domains, scalar))) return false;
    switch (scalar->kind) {
    case LAV_SCALAR_EQUAL:
    case LAV_SCALAR_NOT_EQUAL:
    case LAV_SCALAR_LESS:
    case LAV_SCALAR_LESS_OR_EQUAL:
    case LAV_SCALAR_GREATER:
    case LAV_SCALAR_GREATER_OR_EQUAL:
    case LAV_SCALAR_SAME:
    case LAV_SCALAR_IN: return compares(j, scalar);
    case LAV_SCALAR_FITS: return compares_parts(j, scalar);
    case LAV_SCALAR_ROW_NUMBER: return sorts_by(j, scalar->args);
    case LAV_SCALAR_CALL:
    case LAV_SCALAR_FOLD: return spells(j, scalar);
    default: return true;
    }
}

/* Relations */

/* Whether SQL's equality tells rows apart by their first `count` columns. */
static bool tells_apart(Judge j, const LavRel *rel, size_t count) {
    LAV_EACH (def, rel->defs) {
        if (def_index < count && lav_is_odd_real(lav_domain_of(j.domains, def.column))) return false;
    }
    return true;
}

static bool recurs(Judge j, const LavRel *rel) {
    return tells_apart(j, rel, rel->defs.count) && j.dialect->typing->recursion != LAV_RECURS_NEVER;
}

static bool rel_fits(const LavRel *rel, size_t *stages_left);

static bool take_stages(size_t count, size_t *stages_left) {
    if (count > *stages_left) return false;
    *stages_left -= count;
    return true;
}

static bool scalar_fits(const LavScalar *scalar, size_t *stages_left) {
    LAV_EACH (arg, scalar->args) {
        if (!scalar_fits(arg, stages_left)) return false;
    }
    if (scalar->rel) return take_stages(2, stages_left) && rel_fits(scalar->rel, stages_left);
    return take_stages(scalar->distinct, stages_left);
}

static size_t own_stages(const LavRel *rel) {
    switch (rel->kind) {
    case LAV_REL_PROJECT: return rel->distinct;
    case LAV_REL_EXTEND: return 0;
    case LAV_REL_JOIN:
    case LAV_REL_MERGE: return rel->inputs.count ? rel->inputs.count - 1 : 1;
    default: return 1;
    }
}

/* It gives up at the limit, and so is quick however large the plan. */
static bool rel_fits(const LavRel *rel, size_t *stages_left) {
    bool fits = take_stages(own_stages(rel), stages_left);
    LAV_EACH (input, rel->inputs) fits = fits && rel_fits(input, stages_left);
    LAV_EACH (scalar, rel->scalars) fits = fits && scalar_fits(scalar, stages_left);
    LAV_EACH (def, rel->defs) fits = fits && (!def.value || scalar_fits(def.value, stages_left));
    return fits;
}

static bool has_operator(Judge j, const LavRel *rel) {
    size_t stages = j.dialect->typing->most_stages;
    if (rel->defs.count > MOST_COLUMNS || (stages && !rel_fits(rel, &stages))) return false;
    switch (rel->kind) {
    case LAV_REL_RECURSIVE:
    case LAV_REL_PREVIOUS: return recurs(j, rel);
    case LAV_REL_MERGE: return tells_apart(j, rel, rel->count);
    case LAV_REL_ORDER: return sorts_by(j, rel->scalars);
    /* Engines keep the first rows of an order in an array. */
    case LAV_REL_SLICE: return rel->offset <= INT32_MAX && rel->limit <= INT32_MAX - rel->offset;
    default: return true;
    }
}

bool lav_dialect_runs(const LavDialect *dialect, const LavColumnDomains *domains, const LavRel *rel) {
    Judge j = {dialect, domains};
    if (!dialect->typing) return true;
    if (!has_operator(j, rel)) return false;
    LAV_EACH (scalar, rel->scalars) {
        if (!computes(j, scalar)) return false;
    }
    /* A trial relation's columns may be too new to have been learnt. */
    LAV_EACH (def, rel->defs) {
        if (def.value ? !computes(j, def.value) : !lav_dialect_holds(dialect, lav_domain_of(domains, def.column)))
            return false;
    }
    return true;
}

/* Working out the domains of a plan's columns, from its tables up. */
#include "engine/sql/ability.h"
#include "engine/sql/calls/calls.h"
#include "term/moment.h"

static const LavDomain mixed = {.kind = LAV_DOMAIN_MIXED}, integer = {.kind = LAV_DOMAIN_INTEGER};

/* That of every `step`th scalar. A constant can be written in any domain that has it, so a number asks only for room
 * for its own digits, and for nothing among doubles. */
static LavDomain of_every(const LavColumnDomains *domains, LavScalars scalars, size_t first, size_t step) {
    LavDomain others = {.kind = LAV_DOMAIN_NULL}, numbers = others;
    bool all_integer = true;
    for (size_t i = first; i < scalars.count; i += step) {
        const LavScalar *scalar = scalars.items[i];
        LavDomain own = lav_domain_of(domains, scalar);
        bool is_integer = own.kind == LAV_DOMAIN_INTEGER;
        if (scalar->kind == LAV_SCALAR_CONSTANT && (is_integer || own.kind == LAV_DOMAIN_EXACT)) {
            numbers = lav_domain_union(numbers, is_integer ? lav_domain_of_digits(scalar->value.integer) : own);
            all_integer &= is_integer;
        } else {
            others = lav_domain_union(others, own);
        }
    }
    if (numbers.kind == LAV_DOMAIN_NULL || others.kind == LAV_DOMAIN_REAL) return others;
    return lav_domain_union(others, all_integer && others.kind != LAV_DOMAIN_EXACT ? integer : numbers);
}

/* Scalars */

bool lav_domain_has_moment(LavDomain domain, LavValue value) {
    enum { FINEST_FRACTION = 6 };
    if (domain.kind != LAV_DOMAIN_DATE && domain.kind != LAV_DOMAIN_DATE_TIME) return false;
    LavType type = domain.kind == LAV_DOMAIN_DATE ? LAV_TYPE_DATE : LAV_TYPE_DATE_TIME;
    LavMoment moment;
    return value.kind == LAV_VALUE_TEXT && lav_moment_read(value.bytes, type, &moment) && moment.canonical &&
           moment.zoned == domain.odd && !moment.offset && moment.year >= 1 && moment.year <= 9999 &&
           moment.fraction.length <= FINEST_FRACTION;
}

/* Dates are compared as such where they can be, so that an index serves. */
LavDomain lav_domain_compared(const LavColumnDomains *domains, LavScalars args) {
    LavDomain common = of_every(domains, args, 0, 1), moments = {.kind = LAV_DOMAIN_NULL};
    if (common.kind != LAV_DOMAIN_TEXT) return common;
    LAV_EACH (arg, args) {
        if (arg->kind != LAV_SCALAR_CONSTANT) moments = lav_domain_union(moments, lav_domain_of(domains, arg));
    }
    if (moments.kind != LAV_DOMAIN_DATE && moments.kind != LAV_DOMAIN_DATE_TIME) return common;
    LAV_EACH (arg, args) {
        if (arg->kind == LAV_SCALAR_CONSTANT && !lav_domain_has_moment(moments, arg->value)) return common;
    }
    return moments;
}

const LavDomain *lav_domains_of_args(const LavColumnDomains *domains, const LavScalar *scalar) {
    LavBuilder *b = domains->builder;
    LavDomain *all = lav_builder_step_stopped(b) ? NULL : LAV_NEW_ARRAY(b->arena, LavDomain, scalar->args.count + 1);
    for (size_t i = 0; all && i < scalar->args.count; i++) all[i] = lav_domain_of(domains, scalar->args.items[i]);
    return all;
}

static LavDomain of_call(const LavColumnDomains *domains, const LavScalar *call) {
    const LavDomain *args = lav_domains_of_args(domains, call);
    return args ? lav_call_domain(domains->builder->arena, call, args) : mixed;
}

/* Plans add and multiply only integers that are too small to overflow. */
static LavDomain of_arithmetic(const LavColumnDomains *domains, const LavScalar *scalar) {
    LavDomain operands = of_every(domains, scalar->args, 0, 1);
    bool whole = operands.kind == LAV_DOMAIN_EXACT && !operands.scale;
    return whole || operands.kind == LAV_DOMAIN_INTEGER || operands.kind == LAV_DOMAIN_NULL ? integer : mixed;
}

LavDomain lav_domain_of(const LavColumnDomains *domains, const LavScalar *scalar) {
    switch (scalar->kind) {
    case LAV_SCALAR_CONSTANT: return lav_domain_of_value(scalar->value);
    case LAV_SCALAR_COLUMN: return scalar->id < domains->columns.count ? domains->columns.items[scalar->id] : mixed;
    case LAV_SCALAR_ADD:
    case LAV_SCALAR_SUBTRACT:
    case LAV_SCALAR_MULTIPLY:
    case LAV_SCALAR_SUM: return of_arithmetic(domains, scalar);
    case LAV_SCALAR_CONCAT:
    case LAV_SCALAR_LIST:
        return lav_domain_union(of_every(domains, scalar->args, 0, 1), (LavDomain){.kind = LAV_DOMAIN_TEXT});
    case LAV_SCALAR_COALESCE: return of_every(domains, scalar->args, 0, 1);
    case LAV_SCALAR_WHEN: return of_every(domains, scalar->args, 1, 2);
    case LAV_SCALAR_CALL:
    case LAV_SCALAR_FOLD: return of_call(domains, scalar);
    case LAV_SCALAR_DESCENDING:
    case LAV_SCALAR_PARTITION:
    case LAV_SCALAR_MIN:
    case LAV_SCALAR_MAX:
    case LAV_SCALAR_MAX_OVER: return lav_domain_of(domains, lav_scalar_at(scalar->args, 0));
    default: return integer;
    }
}

/* Relations */

typedef struct {
    LavColumnDomains *domains;
    const LavRel *recursion; /* whose steps are being looked at */
} Lesson;

static void learn(Lesson lesson, const LavRel *rel);

/* Whether that is news. */
static bool note(LavColumnDomains *domains, const LavScalar *column, LavDomain domain) {
    while (domains->columns.count <= column->id) {
        if (!LAV_PUSH(domains->builder->arena, &domains->columns, mixed)) return false;
    }
    bool news = !lav_domain_equal(domains->columns.items[column->id], domain);
    domains->columns.items[column->id] = domain;
    return news;
}

static void learn_subqueries(Lesson lesson, const LavScalar *scalar) {
    if (scalar->rel) learn(lesson, scalar->rel);
    LAV_EACH (arg, scalar->args) learn_subqueries(lesson, arg);
}

static LavDomain of_branches(const LavColumnDomains *domains, LavRels branches, size_t position) {
    LavDomain domain = {.kind = LAV_DOMAIN_NULL};
    LAV_EACH (branch, branches) {
        if (position < branch->defs.count)
            domain = lav_domain_union(domain, lav_domain_of(domains, branch->defs.items[position].column));
    }
    return domain;
}

/* The domains grow with each round, and can't do so for long. */
static void learn_recursion(Lesson lesson, const LavRel *rel) {
    LavColumnDomains *domains = lesson.domains;
    LavRels start = {.items = rel->inputs.items, .count = rel->inputs.count > 0};
    LAV_EACH (input, start) learn(lesson, input);
    LAV_EACH (def, rel->defs) note(domains, def.column, of_branches(domains, start, def_index));
    lesson.recursion = rel;
    for (bool grown = true; grown && !lav_builder_stopped(domains->builder);) {
        grown = false;
        for (size_t i = 1; i < rel->inputs.count; i++) learn(lesson, rel->inputs.items[i]);
        LAV_EACH (def, rel->defs) {
            LavDomain known = lav_domain_of(domains, def.column), found = of_branches(domains, rel->inputs, def_index);
            grown |= note(domains, def.column, lav_domain_union(known, found));
        }
    }
}

static LavDomain of_def(Lesson lesson, const LavRel *rel, size_t index) {
    const LavColumnDomains *domains = lesson.domains;
    LavDef def = rel->defs.items[index];
    switch (rel->kind) {
    case LAV_REL_SCAN: return rel->table->columns.items[def.field].facts.domain;
    case LAV_REL_VALUES: return of_every(domains, rel->scalars, index, rel->defs.count);
    case LAV_REL_MERGE:
    case LAV_REL_UNION: return of_branches(domains, rel->inputs, index);
    case LAV_REL_PREVIOUS:
        if (!lesson.recursion || index >= lesson.recursion->defs.count) return lav_domain_of(domains, def.column);
        return lav_domain_of(domains, lesson.recursion->defs.items[index].column);
    default: learn_subqueries(lesson, def.value); return lav_domain_of(domains, def.value);
    }
}

static void learn(Lesson lesson, const LavRel *rel) {
    if (lav_builder_step_stopped(lesson.domains->builder)) return;
    if (rel->kind == LAV_REL_RECURSIVE) {
        learn_recursion(lesson, rel);
        return;
    }
    LAV_EACH (input, rel->inputs) learn(lesson, input);
    LAV_EACH (def, rel->defs) note(lesson.domains, def.column, of_def(lesson, rel, def_index));
    LAV_EACH (scalar, rel->scalars) learn_subqueries(lesson, scalar);
}

void lav_domains_learn(LavColumnDomains *domains, const LavRel *root) {
    learn((Lesson){.domains = domains}, root);
}

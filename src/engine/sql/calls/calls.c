/* Each kind of call, and the shape of its result. */
#include "engine/sql/calls/operand.h"

/* Its arguments together. In a row, engines take NULL for a value like any other. */
static LavOperand row(LavCallWriter *w) {
    const char *fields = "0";
    LAV_EACH (arg, w->call->args) {
        LavDomain domain = w->domains[arg_index];
        if (arg->kind == LAV_SCALAR_CONSTANT || domain.kind == LAV_DOMAIN_NULL) continue;
        if (domain.kind == LAV_DOMAIN_REAL && domain.odd) return LAV_NO_OPERAND;
        fields = LAV_FILL(w, "$1, $2", fields, w->texts ? w->texts[arg_index] : "x");
    }
    return lav_operand_tagged(LAV_FILL(w, "ROW($1)", fields));
}

static LavOperand in_shape(LavCallWriter *w, LavOperand value, LavShape shape) {
    if (shape.kind == LAV_SHAPE_TAGGED) return lav_operand_tag(w, value);
    bool fits = shape.kind == LAV_SHAPE_LITERAL && value.kind == LAV_OPERAND_LITERAL && !value.loose &&
                lav_datatype_equal(shape.datatype, value.datatype);
    return fits ? value : LAV_NO_OPERAND;
}

static LavOperand result_of(LavCallWriter *w) {
    const LavCall *call = w->call->call;
    switch (call->kind) {
    case LAV_CALL_VALUE: return in_shape(w, lav_operand_of(w, call->expr), call->result);
    case LAV_CALL_TEST: return lav_operand_truth(w, lav_operand_of(w, call->expr));
    case LAV_CALL_SORT_KEY: return lav_operand_sort_key(w, lav_operand_of(w, call->expr));
    case LAV_CALL_ROW: return row(w);
    case LAV_CALL_MAGNITUDE: return lav_operand_magnitude(w, lav_operand_of(w, call->expr));
    case LAV_CALL_FOLD: return in_shape(w, lav_operand_fold(w), call->result);
    default: return LAV_NO_OPERAND;
    }
}

static LavOperand look_at(LavArena *arena, const LavDialect *dialect, const LavScalar *call, const LavDomain *domains,
                          const char *const *texts) {
    static const struct LavCallSpellings none;
    if (dialect && !dialect->calls) return LAV_NO_OPERAND;
    return result_of(&(LavCallWriter){arena, dialect, dialect ? dialect->calls : &none, call, domains, texts});
}

/* Domains of what only our evaluator computes */

/* Queries have no NUL, and no function makes one out of nothing. */
static bool may_give_nul(const LavScalar *call, const LavDomain *domains) {
    for (size_t i = 0; i < call->args.count; i++) {
        LavDomainKind kind = domains[i].kind;
        if (kind == LAV_DOMAIN_MIXED || kind == LAV_DOMAIN_BYTES || (kind == LAV_DOMAIN_TEXT && domains[i].odd))
            return true;
    }
    return false;
}

static LavDomain domain_by_type(const LavScalar *call, const LavDomain *domains) {
    LavCallKind kind = call->call->kind;
    if (kind == LAV_CALL_TEST || kind == LAV_CALL_BLANK_NUMBER || kind == LAV_CALL_MAGNITUDE)
        return (LavDomain){.kind = LAV_DOMAIN_INTEGER};
    switch (lav_shape_part_type(call->call->result, call->call->part)) {
    case LAV_TYPE_NONE: return (LavDomain){.kind = LAV_DOMAIN_BYTES};
    case LAV_TYPE_BOOLEAN: return (LavDomain){.kind = LAV_DOMAIN_INTEGER};
    case LAV_TYPE_INTEGER: return lav_exact_domain(LAV_ANY_DIGITS, 0);
    case LAV_TYPE_DECIMAL: return lav_exact_domain(LAV_ANY_DIGITS, LAV_ANY_DIGITS);
    case LAV_TYPE_FLOAT:
    case LAV_TYPE_DOUBLE: return (LavDomain){LAV_DOMAIN_REAL, .odd = true};
    default: return (LavDomain){LAV_DOMAIN_TEXT, .odd = may_give_nul(call, domains)};
    }
}

LavDomain lav_call_domain(LavArena *arena, const LavScalar *call, const LavDomain *domains) {
    LavOperand result = look_at(arena, NULL, call, domains, NULL);
    return result.kind ? result.domain : domain_by_type(call, domains);
}

bool lav_call_is_spelt(LavArena *arena, const LavDialect *dialect, const LavScalar *call, const LavDomain *domains) {
    LavOperand result = look_at(arena, dialect, call, domains, NULL);
    return result.kind && result.sql;
}

bool lav_call_is_condition(const LavScalar *call) {
    const LavCall *c = call->call;
    return c->kind == LAV_CALL_TEST || (c->kind == LAV_CALL_VALUE && c->result.datatype.type == LAV_TYPE_BOOLEAN);
}

const char *lav_call_spell(LavArena *arena, const LavDialect *dialect, const LavScalar *call, const LavDomain *domains,
                           const char *const *texts) {
    return lav_or_empty(look_at(arena, dialect, call, domains, texts).sql);
}

#include "engine/sql/calls/calls.h"

struct LavCallSpellings {
    const char *length;
};

const struct LavCallSpellings lav_calls_duckdb, lav_calls_postgres, lav_calls_trino;

LavDomain lav_call_domain(LavArena *arena, const LavScalar *call, const LavDomain *domains) {
    (void)arena, (void)domains;
    LavCallKind kind = call->call->kind;
    LavShape result = call->call->result;
    if (kind == LAV_CALL_TEST || kind == LAV_CALL_BLANK_NUMBER) return (LavDomain){.kind = LAV_DOMAIN_INTEGER};
    if (result.kind == LAV_SHAPE_TAGGED) return (LavDomain){.kind = LAV_DOMAIN_BYTES};
    switch (lav_shape_part_type(result, call->call->part)) {
    case LAV_TYPE_BOOLEAN: return (LavDomain){.kind = LAV_DOMAIN_INTEGER};
    case LAV_TYPE_INTEGER: return (LavDomain){.kind = LAV_DOMAIN_EXACT, .whole = LAV_ANY_DIGITS};
    case LAV_TYPE_DECIMAL:
        return (LavDomain){.kind = LAV_DOMAIN_EXACT, .whole = LAV_ANY_DIGITS, .scale = LAV_ANY_DIGITS};
    case LAV_TYPE_FLOAT:
    case LAV_TYPE_DOUBLE: return (LavDomain){.kind = LAV_DOMAIN_REAL, .odd = true};
    default: return (LavDomain){.kind = LAV_DOMAIN_TEXT, .odd = true};
    }
}

bool lav_call_is_spelt(LavArena *arena, const LavDialect *dialect, const LavScalar *call, const LavDomain *domains) {
    (void)arena, (void)dialect, (void)call, (void)domains;
    return false;
}

bool lav_call_is_condition(const LavScalar *call) {
    const LavCall *c = call->call;
    return c->kind == LAV_CALL_TEST || (c->kind == LAV_CALL_VALUE && c->result.datatype.type == LAV_TYPE_BOOLEAN);
}

const char *lav_call_spell(LavArena *arena, const LavDialect *dialect, const LavScalar *call, const LavDomain *domains,
                           const char *const *texts) {
    (void)arena, (void)dialect, (void)call, (void)domains, (void)texts;
    return "NULL";
}

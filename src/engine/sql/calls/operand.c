/* Constants, a call's inputs, and the pieces of SQL that the others are made from. */
#include "engine/sql/calls/operand.h"

#include "engine/sql/ability.h"

/* Patterns repeat their operands, so nested ones grow fast. */
enum { LONGEST_SQL = 1 << 16 };
enum { SMALL_DIGITS = 10, INTEGER_DIGITS = 19 };

const char *lav_call_fill(LavCallWriter *w, const char *pattern, const char *const *operands, size_t count) {
    if (!w->dialect || !pattern) return NULL;
    for (size_t i = 0; i < count; i++) {
        if (!operands[i] || (!w->texts && strlen(operands[i]) > LONGEST_SQL)) return NULL;
    }
    LavBuf out = {0};
    for (const char *c = pattern; *c; c++) {
        if (*c == '$')
            lav_buf_puts(&out, operands[*++c - '1']);
        else
            lav_buf_putc(&out, *c);
    }
    return lav_buf_finish(&out, w->arena);
}

static bool is_held(const LavCallWriter *w, LavDomain domain) {
    return w->dialect && lav_dialect_holds(w->dialect, domain);
}

const char *lav_call_constant(LavCallWriter *w, LavDomain domain, LavValue value) {
    if (!is_held(w, domain)) return NULL;
    LavBuf out = {0};
    lav_dialect_constant(&out, w->dialect, domain, value);
    return lav_buf_finish(&out, w->arena);
}

const char *lav_call_string(LavCallWriter *w, LavStr text) {
    LavValue value = {LAV_VALUE_TEXT, .bytes = text};
    return lav_call_constant(w, lav_domain_of_value(value), value);
}

const char *lav_call_real(LavCallWriter *w, double real) {
    return lav_call_constant(w, (LavDomain){.kind = LAV_DOMAIN_REAL}, (LavValue){LAV_VALUE_REAL, .real = real});
}

const char *lav_call_cast(LavCallWriter *w, const char *sql, LavDomain domain) {
    if (!is_held(w, domain)) return NULL;
    LavBuf type = {0};
    lav_dialect_type(&type, w->dialect, domain);
    return LAV_FILL(w, "CAST($1 AS $2)", sql, lav_buf_finish(&type, w->arena));
}

/* The dialect's own patterns have $ for their one operand. */
static const char *moment_text(LavCallWriter *w, LavOperand moment) {
    if (!moment.sql) return NULL;
    const LavSqlTypes *typing = w->dialect->typing;
    LavBuf out = {0};
    for (const char *c = moment.domain.kind == LAV_DOMAIN_DATE ? typing->date_text : typing->date_time_text; *c; c++)
        *c == '$' ? lav_buf_puts(&out, moment.sql) : lav_buf_putc(&out, *c);
    return LAV_FILL(w, moment.domain.odd ? "($1 || 'Z')" : "$1", lav_buf_finish(&out, w->arena));
}

const char *lav_operand_in(LavCallWriter *w, LavOperand operand, LavDomain domain) {
    if (lav_operand_type(operand) == LAV_TYPE_BOOLEAN) return operand.sql;
    bool is_number = domain.kind == LAV_DOMAIN_INTEGER || domain.kind == LAV_DOMAIN_EXACT;
    if (lav_operand_is_constant(operand) && domain.kind != LAV_DOMAIN_INTEGER)
        return lav_call_constant(w, domain, operand.value);
    if (operand.domain.kind == domain.kind && !is_number) return operand.sql;
    return domain.kind == LAV_DOMAIN_TEXT ? moment_text(w, operand) : lav_call_cast(w, operand.sql, domain);
}

/* Operands */

LavOperand lav_operand(LavCallWriter *w, LavType type, LavDomain domain, const char *sql) {
    if (domain.kind == LAV_DOMAIN_MIXED) return LAV_NO_OPERAND;
    return (LavOperand){.kind = LAV_OPERAND_LITERAL,
                        .sql = is_held(w, domain) ? sql : NULL,
                        .domain = domain,
                        .datatype = lav_datatype_of(type),
                        .digits = INTEGER_DIGITS};
}

LavOperand lav_operand_boolean(LavCallWriter *w, const char *condition) {
    return lav_operand(w, LAV_TYPE_BOOLEAN, (LavDomain){.kind = LAV_DOMAIN_INTEGER}, condition);
}

LavOperand lav_operand_string(LavCallWriter *w, const char *sql, bool odd) {
    return lav_operand(w, LAV_TYPE_STRING, (LavDomain){LAV_DOMAIN_TEXT, .odd = odd}, sql);
}

LavOperand lav_operand_integer(LavCallWriter *w, const char *sql, unsigned digits) {
    LavOperand integer = lav_operand(w, LAV_TYPE_INTEGER, (LavDomain){.kind = LAV_DOMAIN_INTEGER}, sql);
    integer.digits = digits;
    return integer;
}

LavOperand lav_operand_tagged(const char *sql) {
    return (LavOperand){.kind = LAV_OPERAND_TAGGED, .sql = sql, .domain = {.kind = LAV_DOMAIN_BYTES}};
}

static LavOperand tagged_constant(LavCallWriter *w, LavTerm term) {
    LavOperand tagged = lav_operand_tagged(NULL);
    LavBuf scratch = {0};
    bool encoded = lav_shape_encode(w->arena, &scratch, LAV_TAGGED, term, &tagged.value);
    lav_buf_free(&scratch);
    if (!encoded) return LAV_NO_OPERAND;
    tagged.sql = lav_call_constant(w, tagged.domain, tagged.value);
    tagged.resource = !lav_type_is_literal(term.type);
    tagged.constant = term;
    return tagged;
}

LavOperand lav_operand_constant(LavCallWriter *w, LavTerm term) {
    LavOperand tagged = tagged_constant(w, term);
    LavDatatype datatype = {term.type, term.datatype};
    LavTerm canonical = lav_type_is_numeric(term.type) ? lav_term_canonical(w->arena, term) : term;
    LavValue value;
    if (!lav_type_is_literal(term.type) || !lav_native_from_term(w->arena, canonical, datatype, &value)) return tagged;

    LavDomain domain = {.kind = LAV_DOMAIN_NULL};
    if (value.kind == LAV_VALUE_TEXT || lav_type_is_exact(term.type))
        domain = lav_domain_of_value(value);
    else
        lav_domain_admit(&domain, value, term.type);
    const char *sql =
        term.type == LAV_TYPE_BOOLEAN ? (value.integer ? "TRUE" : "FALSE") : lav_call_constant(w, domain, value);
    LavOperand constant = lav_operand(w, term.type, domain, sql);
    if (!constant.kind) return constant;
    constant.datatype = datatype;
    constant.digits = value.kind == LAV_VALUE_INTEGER ? lav_domain_of_digits(value.integer).whole : 0;
    constant.regular = lav_native_is_regular(value, term.type);
    constant.constant = term;
    constant.value = value;
    constant.loose = !lav_term_is_canonical(term);
    constant.tagged = tagged.sql;
    return constant;
}

/* Inputs */

/* The narrowest that has some value of `type`, which is none for a tagged term. */
static LavDomain least_domain(LavType type) {
    if (type == LAV_TYPE_NONE) return (LavDomain){.kind = LAV_DOMAIN_BYTES};
    if (type == LAV_TYPE_BOOLEAN || lav_type_is_exact(type)) return (LavDomain){.kind = LAV_DOMAIN_INTEGER};
    return (LavDomain){.kind = lav_type_is_numeric(type) ? LAV_DOMAIN_REAL : LAV_DOMAIN_TEXT};
}

/* The domain of constants may be another than their type's. */
static bool suits(LavDomain domain, LavType type) {
    switch (domain.kind) {
    case LAV_DOMAIN_EXACT: return lav_type_is_exact(type);
    case LAV_DOMAIN_DATE: return type == LAV_TYPE_DATE;
    case LAV_DOMAIN_DATE_TIME: return type == LAV_TYPE_DATE_TIME;
    default: return domain.kind == least_domain(type).kind;
    }
}

LavOperand lav_operand_argument(LavCallWriter *w, size_t index, LavShape shape) {
    const LavScalar *arg = lav_scalar_at(w->call->args, index);
    LavType type = shape.datatype.type;
    if (arg->kind == LAV_SCALAR_CONSTANT && arg->value.kind != LAV_VALUE_NULL)
        return lav_operand_constant(w, lav_shape_decode(w->arena, NULL, &shape, &arg->value));

    bool is_null = arg->kind == LAV_SCALAR_CONSTANT || w->domains[index].kind == LAV_DOMAIN_NULL;
    LavDomain domain = is_null ? least_domain(type) : w->domains[index];
    const char *sql = is_null ? lav_call_constant(w, domain, lav_null.value) : w->texts ? w->texts[index] : "x";
    if (least_domain(type).kind == LAV_DOMAIN_REAL && domain.kind != LAV_DOMAIN_REAL) {
        domain = lav_domain_union(domain, least_domain(type));
        sql = lav_call_cast(w, sql, domain);
    }
    if (!suits(domain, type)) return LAV_NO_OPERAND;
    if (type == LAV_TYPE_BOOLEAN) sql = LAV_FILL(w, "($1 <> 0)", sql);
    LavOperand operand = type == LAV_TYPE_NONE ? lav_operand_tagged(sql) : lav_operand(w, type, domain, sql);
    operand.datatype = shape.datatype;
    operand.digits = shape.small ? SMALL_DIGITS : INTEGER_DIGITS;
    operand.regular =
        shape.regular || domain.kind == LAV_DOMAIN_DATE || (domain.kind == LAV_DOMAIN_DATE_TIME && !domain.odd);
    operand.resource = shape.resource;
    return operand;
}

LavOperand lav_operand_input(LavCallWriter *w, LavVar var) {
    const LavCall *call = w->call->call;
    size_t first = 0;
    LAV_EACH (input, call->inputs) {
        if (input.var == var && input.shape.kind != LAV_SHAPE_NODE) return lav_operand_argument(w, first, input.shape);
        if (input.var == var)
            return (LavOperand){.kind = LAV_OPERAND_NODE,
                                .resource = true,
                                .node = &call->inputs.items[input_index].shape,
                                .first_part = first};
        first += lav_shape_width(input.shape);
    }
    return LAV_NO_OPERAND;
}

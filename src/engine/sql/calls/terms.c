/* Terms of any kind: their text, their tagged form (term/native.h), and the fields of dates. */
#include "engine/sql/calls/operand.h"

static const LavDomain text_domain = {.kind = LAV_DOMAIN_TEXT}, integer_domain = {.kind = LAV_DOMAIN_INTEGER};

/* Tagged terms */

const char *lav_call_tag(LavCallWriter *w, LavTerm model, const char *text) {
    LavBuf tag = {0};
    lav_tagged_write(&tag, model);
    LavValue start = {LAV_VALUE_BLOB, .bytes = lav_buf_str(&tag)};
    const char *sql = lav_call_constant(w, (LavDomain){.kind = LAV_DOMAIN_BYTES}, start);
    lav_buf_finish(&tag, w->arena);
    return LAV_FILL(w, "($1 || $2)", sql, LAV_FILL(w, w->words->encode, text));
}

/* The least bytes that a term of this type has, or for `step` 1, those that are greater than all. */
static const char *type_bound(LavCallWriter *w, LavType type, int step) {
    LavBuf tag = {0};
    lav_tagged_write(&tag, (LavTerm){.type = type, .language = ""});
    const char *bytes = lav_buf_finish(&tag, w->arena);
    if (!bytes) return NULL;
    LavValue bound = {LAV_VALUE_BLOB, .bytes = {&(char){(char)(bytes[0] + step)}, 1}};
    return lav_call_constant(w, (LavDomain){.kind = LAV_DOMAIN_BYTES}, bound);
}

/* For blank nodes, IRIs, and strings with or without a language. */
static const char *has_type(LavCallWriter *w, const char *tagged, LavType type) {
    return LAV_FILL(w, "($1 >= $2 AND $1 < $3)", tagged, type_bound(w, type, 0), type_bound(w, type, 1));
}

static const char *is_literal(LavCallWriter *w, const char *tagged) {
    return LAV_FILL(w, "($1 >= $2)", tagged, type_bound(w, LAV_TYPE_STRING, 0));
}

/* A language or a datatype follows the tags from that of a string with a language on. */
static LavOperand tagged_text_if(LavCallWriter *w, const char *tagged, const char *condition) {
    const char *pattern = "CASE WHEN $1 THEN substr($2, CASE WHEN $3 < $4 THEN 2 ELSE strpos($2, chr(0)) + 1 END) END";
    const char *whole = LAV_FILL(w, w->words->decode, tagged), *qualified = type_bound(w, LAV_TYPE_LANG_STRING, 0);
    return lav_operand_string(w, LAV_FILL(w, pattern, condition, whole, tagged, qualified), true);
}

/* Nodes */

static LavOperand node_part(LavCallWriter *w, LavOperand node, size_t part) {
    const LavSpace *space = node.node->space;
    bool is_key = part < space->key.count;
    LavDatatype datatype = is_key ? space->key.items[part].datatype : lav_datatype_of(LAV_TYPE_INTEGER);
    return lav_operand_argument(w, node.first_part + part, lav_shape_literal(datatype));
}

/* `if_blank` may be NULL where the node is never blank. */
static const char *by_kind(LavCallWriter *w, LavOperand node, const char *if_iri, const char *if_blank) {
    if (node.node->space->is_blank) return NULL;
    if (!node.node->blanks) return if_iri;
    return LAV_FILL(w, "CASE $1 WHEN 0 THEN $2 ELSE $3 END", lav_operand_witness(w, node), if_iri, if_blank);
}

static LavOperand key_in_iri(LavCallWriter *w, LavOperand key, LavEncoding encoding) {
    LavOperand text = lav_operand_text(w, key);
    if (!lav_encodes(encoding) || lav_type_is_exact(lav_operand_type(key)) || key.domain.kind == LAV_DOMAIN_DATE)
        return text;
    if (encoding != LAV_ENCODING_URI) return LAV_NO_OPERAND;
    return lav_operand_string(w, LAV_FILL(w, w->words->encode_for_uri, text.sql), false);
}

/* What its IRI would be, if it were not blank. */
static LavOperand node_iri(LavCallWriter *w, LavOperand node) {
    const LavSpace *space = node.node->space;
    if (space->key.count == 0) return lav_operand_string(w, lav_call_constant(w, text_domain, lav_null.value), false);
    const LavIriTemplate *template = space->iri;
    const char *chain = lav_call_string(w, template ? lav_str(template->texts[0]) : space->start);
    bool odd = false;
    for (size_t i = 0; i < (template ? template->count : 1); i++) {
        LavOperand key = node_part(w, node, template ? template->keys[i] : 0);
        LavOperand text = key_in_iri(w, key, template ? template->encoding : LAV_ENCODING_NONE);
        if (!text.kind) return text;
        const char *after = template ? template->texts[i + 1] : "";
        chain =
            LAV_FILL(w, *after ? "$1 || $2 || $3" : "$1 || $2", chain, text.sql, lav_call_string(w, lav_str(after)));
        odd |= text.domain.odd;
    }
    return lav_operand_string(w, LAV_FILL(w, "($1)", chain), odd);
}

static LavOperand node_text(LavCallWriter *w, LavOperand node) {
    LavOperand iri = node_iri(w, node);
    iri.sql = by_kind(w, node, iri.sql, "NULL");
    return iri;
}

static const char *node_tag(LavCallWriter *w, LavOperand node) {
    const char *iri = node_iri(w, node).sql, *number = lav_call_cast(w, lav_operand_witness(w, node), text_domain);
    LavTerm blank = {.type = LAV_TYPE_BLANK, .text = LAV_STR("b")};
    return by_kind(w, node, lav_call_tag(w, lav_iri(LAV_STR("")), iri), lav_call_tag(w, blank, number));
}

static const char *node_is(LavCallWriter *w, LavOperand node, LavTerm iri) {
    LavValue *parts = LAV_NEW_ARRAY(w->arena, LavValue, lav_shape_width(*node.node));
    if (!parts || node.node->space->is_blank || iri.type == LAV_TYPE_BLANK) return NULL;
    if (!lav_shape_encode(w->arena, NULL, *node.node, iri, parts)) return "FALSE";
    const char *chain = NULL;
    for (size_t i = 0; i < lav_shape_width(*node.node); i++) {
        LavOperand own = node_part(w, node, i);
        if (own.domain.kind == LAV_DOMAIN_REAL) return NULL; /* equal ones may be other terms */
        LavOperand wanted = lav_operand_constant(w, lav_native_to_term(w->arena, parts[i], own.datatype));
        const char *equal = lav_operands_compare(w, LAV_EXPR_EQUAL, own, wanted).sql;
        chain = i ? LAV_FILL(w, "$1 AND $2", chain, equal) : equal;
    }
    return chain;
}

/* Any operand */

const char *lav_operand_witness(LavCallWriter *w, LavOperand operand) {
    if (operand.kind != LAV_OPERAND_NODE) return operand.sql;
    return node_part(w, operand, lav_shape_witness(*operand.node)).sql;
}

/* What its type alone decides is still an error if it is unbound. */
static const char *if_bound(LavCallWriter *w, LavOperand operand, const char *sql) {
    return LAV_FILL(w, "CASE WHEN $1 IS NOT NULL THEN $2 END", lav_operand_witness(w, operand), sql);
}

static const char *exact_text(LavCallWriter *w, LavOperand number) {
    LavDomain domain = number.domain;
    if (domain.kind == LAV_DOMAIN_INTEGER) return lav_call_cast(w, number.sql, text_domain);
    if (w->words->exact_text) return LAV_FILL(w, w->words->exact_text, lav_operand_in(w, number, domain));
    if (!domain.whole) domain.whole = 1; /* or there may be no 0 before the point */
    const char *text = lav_call_cast(w, lav_operand_in(w, number, domain), text_domain);
    return domain.scale ? LAV_FILL(w, "rtrim(rtrim($1, '0'), '.')", text) : text;
}

LavOperand lav_operand_text(LavCallWriter *w, LavOperand operand) {
    LavType type = lav_operand_type(operand);
    if (operand.kind == LAV_OPERAND_NODE) return node_text(w, operand);
    if (operand.kind == LAV_OPERAND_TAGGED)
        return tagged_text_if(w, operand.sql, LAV_FILL(w, "$1 >= $2", operand.sql, type_bound(w, LAV_TYPE_IRI, 0)));
    if (!operand.kind || operand.loose || operand.domain.kind == LAV_DOMAIN_REAL) return LAV_NO_OPERAND;
    const char *sql = type == LAV_TYPE_BOOLEAN  ? lav_call_cast(w, operand.sql, text_domain)
                      : lav_type_is_exact(type) ? exact_text(w, operand)
                                                : lav_operand_in(w, operand, text_domain);
    return lav_operand_string(w, sql, operand.domain.kind == LAV_DOMAIN_TEXT && operand.domain.odd);
}

LavOperand lav_operand_characters(LavCallWriter *w, LavOperand operand) {
    if (operand.kind != LAV_OPERAND_TAGGED)
        return lav_operand_type(operand) == LAV_TYPE_STRING ? operand : LAV_NO_OPERAND;
    const char *plain = has_type(w, operand.sql, LAV_TYPE_STRING);
    const char *with_language = has_type(w, operand.sql, LAV_TYPE_LANG_STRING);
    return tagged_text_if(w, operand.sql, LAV_FILL(w, "$1 OR $2", plain, with_language));
}

LavOperand lav_operand_tag(LavCallWriter *w, LavOperand operand) {
    if (operand.kind == LAV_OPERAND_TAGGED || !operand.kind) return operand;
    if (operand.kind == LAV_OPERAND_NODE) return lav_operand_tagged(node_tag(w, operand));
    if (operand.loose || lav_operand_is_constant(operand)) return lav_operand_tagged(operand.tagged);
    const char *text = lav_operand_text(w, operand).sql;
    return lav_operand_tagged(lav_call_tag(w, lav_literal(LAV_STR(""), operand.datatype), text));
}

LavOperand lav_operands_same(LavCallWriter *w, LavOperand a, LavOperand b) {
    if (b.kind == LAV_OPERAND_NODE && a.kind != b.kind) return lav_operands_same(w, b, a);
    if (a.kind == LAV_OPERAND_NODE && lav_operand_is_constant(b))
        return lav_operand_boolean(w, if_bound(w, a, node_is(w, a, b.constant)));
    return lav_operand_boolean(w, LAV_FILL(w, "($1 = $2)", lav_operand_tag(w, a).sql, lav_operand_tag(w, b).sql));
}

/* Functions */

static LavOperand str(LavCallWriter *w, LavApplication f) {
    return lav_operand_text(w, f.args[0]);
}

/* A cast makes the text canonical, which that of a tagged term may not be. */
static LavOperand to_string(LavCallWriter *w, LavApplication f) {
    return f.args[0].kind == LAV_OPERAND_TAGGED ? LAV_NO_OPERAND : str(w, f);
}

static LavOperand language(LavCallWriter *w, LavApplication f) {
    const char *sql = f.args[0].sql;
    if (f.args[0].kind != LAV_OPERAND_TAGGED)
        return lav_operand_string(w, LAV_FILL(w, "CASE WHEN $1 IS NOT NULL THEN '' END", sql), false);
    sql = LAV_FILL(w, "CASE WHEN $1 THEN $2 WHEN $3 THEN '' END", has_type(w, sql, LAV_TYPE_LANG_STRING),
                   LAV_FILL(w, w->words->language, sql), is_literal(w, sql));
    return lav_operand_string(w, sql, false);
}

/* The variant is LAV_TYPE_BLANK, LAV_TYPE_IRI, LAV_TYPE_STRING for any literal, or LAV_TYPE_DECIMAL for any number. */
static LavOperand is_kind(LavCallWriter *w, LavApplication f) {
    LavOperand term = f.args[0];
    LavType kind = (LavType)f.variant;
    if (term.kind == LAV_OPERAND_TAGGED && kind == LAV_TYPE_DECIMAL) return LAV_NO_OPERAND; /* it may be ill-typed */
    if (term.kind == LAV_OPERAND_TAGGED)
        return lav_operand_boolean(w, kind == LAV_TYPE_STRING ? is_literal(w, term.sql) : has_type(w, term.sql, kind));
    bool holds = kind == LAV_TYPE_STRING || (kind == LAV_TYPE_DECIMAL && lav_type_is_numeric(lav_operand_type(term)));
    const char *sql = holds ? "TRUE" : "FALSE";
    if (term.kind == LAV_OPERAND_NODE)
        sql = by_kind(w, term, kind == LAV_TYPE_IRI ? "TRUE" : "FALSE", kind == LAV_TYPE_BLANK ? "TRUE" : "FALSE");
    return lav_operand_boolean(w, if_bound(w, term, sql));
}

typedef enum { YEAR, MONTH, DAY, HOUR, MINUTE } Field;

/* In text, each field after the year has a separator and two digits. */
static const char *field_in_text(LavCallWriter *w, LavOperand moment, Field field) {
    static const char *const offsets[] = {[MONTH] = "2", [DAY] = "5", [HOUR] = "8", [MINUTE] = "11"};
    const char *year_length = moment.regular ? "4" : LAV_FILL(w, "strpos(substr($1, 2), '-')", moment.sql);
    if (field == YEAR) return LAV_FILL(w, "substr($1, 1, $2)", moment.sql, year_length);
    return LAV_FILL(w, "substr($1, $2 + $3, 2)", moment.sql, year_length, offsets[field]);
}

static LavOperand moment_field(LavCallWriter *w, LavApplication f) {
    static const char *const names[] = {"YEAR", "MONTH", "DAY", "HOUR", "MINUTE"};
    enum { YEAR_DIGITS = 9 };
    LavOperand moment = f.args[0];
    LavType type = lav_operand_type(moment);
    if (type != LAV_TYPE_DATE_TIME && (type != LAV_TYPE_DATE || f.variant > DAY)) return LAV_NO_OPERAND;
    const char *sql = moment.domain.kind == LAV_DOMAIN_TEXT
                          ? field_in_text(w, moment, (Field)f.variant)
                          : LAV_FILL(w, "extract($1 FROM $2)", names[f.variant], moment.sql);
    return lav_operand_integer(w, lav_call_cast(w, sql, integer_domain), YEAR_DIGITS);
}

const LavFunctionSpelling lav_term_spellings[] = {
    {"STR", str, 0},
    {LAV_XSD "string", to_string, 0},
    {"LANG", language, 0},
    {"isIRI", is_kind, LAV_TYPE_IRI},
    {"isURI", is_kind, LAV_TYPE_IRI},
    {"isBlank", is_kind, LAV_TYPE_BLANK},
    {"isLiteral", is_kind, LAV_TYPE_STRING},
    {"isNumeric", is_kind, LAV_TYPE_DECIMAL},
    {"YEAR", moment_field, YEAR},
    {"MONTH", moment_field, MONTH},
    {"DAY", moment_field, DAY},
    {"HOURS", moment_field, HOUR},
    {"MINUTES", moment_field, MINUTE},
    {0},
};

/* The functions on strings. Engines agree with us on counting and finding code points, but not on their case. */
#include "base/ascii.h"
#include "engine/sql/calls/operand.h"
#include "term/cursor.h"
#include "term/function.h"

enum { LENGTH_DIGITS = 10 };

static bool is_string(LavOperand operand) {
    return lav_operand_type(operand) == LAV_TYPE_STRING;
}

static LavOperand string_length(LavCallWriter *w, LavApplication f) {
    return lav_operand_integer(w, LAV_FILL(w, "length($1)", lav_operand_characters(w, f.args[0]).sql), LENGTH_DIGITS);
}

static LavOperand concat(LavCallWriter *w, LavApplication f) {
    const char *chain = NULL;
    bool odd = false, some_plain = false; /* and then so is the result */
    for (size_t i = 0; i < f.count; i++) {
        LavOperand text = lav_operand_characters(w, f.args[i]);
        if (!text.kind) return text;
        chain = i ? LAV_FILL(w, "$1 || $2", chain, text.sql) : text.sql;
        odd |= text.domain.odd;
        some_plain |= is_string(f.args[i]);
    }
    return some_plain ? lav_operand_string(w, LAV_FILL(w, "($1)", chain), odd) : LAV_NO_OPERAND;
}

static LavOperand encode_for_uri(LavCallWriter *w, LavApplication f) {
    return lav_operand_string(w, LAV_FILL(w, w->words->encode_for_uri, lav_operand_characters(w, f.args[0]).sql),
                              false);
}

/* SUBSTR */

static bool is_plain_position(LavOperand position) {
    return position.value.kind == LAV_VALUE_INTEGER && position.value.integer >= 1 && position.digits < LENGTH_DIGITS;
}

/* From the start of any text to past its end, and within 32 bits. */
static const char *clamped(LavCallWriter *w, LavOperand position) {
    return LAV_FILL(w, "CAST(CASE WHEN $1 < 1 THEN 1 WHEN $1 > 2000000000 THEN 2000000000 ELSE $1 END AS INTEGER)",
                    position.sql);
}

static const char *substring_sql(LavCallWriter *w, const char *text, LavOperand start, const LavOperand *length) {
    const char *first = is_plain_position(start) ? start.sql : clamped(w, start);
    if (!length) return LAV_FILL(w, "substr($1, $2)", text, first);
    if (is_plain_position(start) && is_plain_position(*length))
        return LAV_FILL(w, "substr($1, $2, $3)", text, first, length->sql);
    const char *end = clamped(w, lav_operands_compute(w, '+', start, *length));
    return LAV_FILL(w, "substr(substr($1, 1, $2 - 1), $3)", text, end, first);
}

static LavOperand substring(LavCallWriter *w, LavApplication f) {
    for (size_t i = 0; i < f.count; i++) {
        if (lav_operand_type(f.args[i]) != (i ? LAV_TYPE_INTEGER : LAV_TYPE_STRING)) return LAV_NO_OPERAND;
    }
    const char *sql = substring_sql(w, f.args[0].sql, f.args[1], f.count > 2 ? &f.args[2] : NULL);
    return lav_operand_string(w, sql, f.args[0].domain.odd);
}

/* Searches */

typedef enum { CONTAINS, STARTS, ENDS, IS = STARTS | ENDS } Search;

static LavOperand search_for(LavCallWriter *w, Search kind, LavOperand whole, const char *part) {
    const char *const patterns[] = {[CONTAINS] = "(strpos($1, $2) > 0)",
                                    [STARTS] = "starts_with($1, $2)",
                                    [ENDS] = w->words->ends_with,
                                    [IS] = "($1 = $2)"};
    return lav_operand_boolean(w, LAV_FILL(w, patterns[kind], lav_operand_characters(w, whole).sql, part));
}

static LavOperand search(LavCallWriter *w, LavApplication f) {
    return is_string(f.args[1]) ? search_for(w, (Search)f.variant, f.args[0], f.args[1].sql) : LAV_NO_OPERAND;
}

static LavOperand before_or_after(LavCallWriter *w, LavApplication f) {
    if (!is_string(f.args[0]) || !is_string(f.args[1])) return LAV_NO_OPERAND;
    const char *pattern = f.variant ? "CASE $3 WHEN 0 THEN '' ELSE substr($1, $3 + length($2)) END"
                                    : "CASE $3 WHEN 0 THEN '' ELSE substr($1, 1, $3 - 1) END";
    const char *position = LAV_FILL(w, "strpos($1, $2)", f.args[0].sql, f.args[1].sql);
    return lav_operand_string(w, LAV_FILL(w, pattern, f.args[0].sql, f.args[1].sql, position), f.args[0].domain.odd);
}

/* Regular expressions that are only text */

static bool has_none_of(LavStr text, const char *characters) {
    lav_take_until(&text, characters);
    return !text.length;
}

static bool is_only_text(LavStr pattern) {
    return has_none_of(pattern, "\\.?*+{}()[]|^$");
}

static LavOperand matches(LavCallWriter *w, LavApplication f) {
    if (f.count != 2 || f.args[1].constant.type != LAV_TYPE_STRING) return LAV_NO_OPERAND;
    LavStr pattern = f.args[1].constant.text;
    bool starts = lav_take_char(&pattern, '^'), ends = pattern.length && pattern.data[pattern.length - 1] == '$';
    pattern.length -= ends;
    if (!is_only_text(pattern)) return LAV_NO_OPERAND;
    return search_for(w, (Search)(starts * STARTS | ends * ENDS), f.args[0], lav_call_string(w, pattern));
}

static LavOperand replace(LavCallWriter *w, LavApplication f) {
    LavTerm pattern = f.args[1].constant, replacement = f.args[2].constant;
    if (f.count != 3 || !is_string(f.args[0]) || pattern.type != LAV_TYPE_STRING ||
        replacement.type != LAV_TYPE_STRING || !pattern.text.length || !is_only_text(pattern.text) ||
        !has_none_of(replacement.text, "\\$"))
        return LAV_NO_OPERAND;
    return lav_operand_string(w, LAV_FILL(w, "replace($1, $2, $3)", f.args[0].sql, f.args[1].sql, f.args[2].sql),
                              f.args[0].domain.odd || f.args[2].domain.odd);
}

/* Only of what LANG() gives, which is in lower case. */
static LavOperand language_matches(LavCallWriter *w, LavApplication f) {
    const LavExpr *tag = f.expr->args.items[0];
    LavTerm range = f.args[1].constant;
    if (tag->kind != LAV_EXPR_CALL || !lav_same_text(lav_function_name(tag->function), "LANG") ||
        range.type != LAV_TYPE_STRING)
        return LAV_NO_OPERAND;
    if (lav_str_is(range.text, "*")) return lav_operand_truth(w, f.args[0]);
    LavBuf lower = {0};
    for (size_t i = 0; i < range.text.length; i++) lav_buf_putc(&lower, lav_ascii_lower(range.text.data[i]));
    lav_buf_putc(&lower, '-');
    const char *start = lower.failed ? NULL : lav_call_string(w, lav_buf_str(&lower));
    lav_buf_finish(&lower, w->arena);
    return lav_operand_boolean(w, LAV_FILL(w, "starts_with($1 || '-', $2)", f.args[0].sql, start));
}

const LavFunctionSpelling lav_string_spellings[] = {
    {"STRLEN", string_length, 0},
    {"CONCAT", concat, 0},
    {"ENCODE_FOR_URI", encode_for_uri, 0},
    {"SUBSTR", substring, 0},
    {"CONTAINS", search, CONTAINS},
    {"STRSTARTS", search, STARTS},
    {"STRENDS", search, ENDS},
    {"STRBEFORE", before_or_after, false},
    {"STRAFTER", before_or_after, true},
    {"REGEX", matches, 0},
    {"REPLACE", replace, 0},
    {"langMatches", language_matches, 0},
    {0},
};

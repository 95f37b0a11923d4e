#include "unit/term/notation.h"

#include "term/cursor.h"
#include "term/function.h"

static const char *take_word(LavStr *rest) {
    return lav_str_copy(arena, lav_take_until(rest, " )")).data;
}

static const char *expanded(const char *name) {
    return lav_starts_with(name, "xsd:") ? lav_format(arena, LAV_XSD "%s", name + strlen("xsd:")) : name;
}

static LavTerm take_quoted(LavStr *rest) {
    LavStr text = lav_take_until(rest, "'");
    ck_assert(lav_take_char(rest, '\''));
    if (lav_take_char(rest, '@')) return lav_lang_string(text, take_word(rest));
    if (lav_take_text(rest, LAV_STR("^^"))) return lav_literal(text, lav_datatype(expanded(take_word(rest))));
    return lav_string(text);
}

static LavTerm bare_term(const char *word) {
    LavStr text = lav_str(word);
    if (lav_str_is(text, "error")) return (LavTerm){0};
    if (word[0] == '<') return lav_iri((LavStr){word + 1, text.length - 2});
    if (word[0] == '_') return (LavTerm){.type = LAV_TYPE_BLANK, .text = lav_str(word + 2)};
    if (lav_ascii_is_letter(word[0])) return lav_literal_of(LAV_TYPE_BOOLEAN, text);
    if (strpbrk(word, "eE")) return lav_literal_of(LAV_TYPE_DOUBLE, text);
    return lav_literal_of(strchr(word, '.') ? LAV_TYPE_DECIMAL : LAV_TYPE_INTEGER, text);
}

LavTerm take_term(LavStr *rest) {
    LavTerm term = lav_take_char(rest, '\'') ? take_quoted(rest) : bare_term(take_word(rest));
    lav_take_while(rest, lav_ascii_is_space);
    return term;
}

LavTerm term_of(const char *text) {
    LavStr rest = lav_str(text);
    return take_term(&rest);
}

static LavExprKind kind_of(const char *name) {
    static const char *const names[] = {
        "||", "&&", "!", "=", "!=", "<", "<=", ">", ">=", "IN", "BOUND", "IF", "COALESCE", "sameTerm"};
    size_t index = 0;
    while (index < LAV_COUNT(names) && !lav_same_text(name, names[index])) index++;
    return (LavExprKind)(LAV_EXPR_OR + index);
}

static const LavExpr *take_expr(LavStr *rest) {
    lav_take_while(rest, lav_ascii_is_space);
    if (lav_take_char(rest, '?')) return lav_expr_var(arena, (LavVar)(take_word(rest)[0] - 'a'));
    if (lav_take_text(rest, LAV_STR("EXISTS")))
        return lav_memdup(arena, &(LavExpr){.kind = LAV_EXPR_EXISTS}, sizeof(LavExpr));
    if (!lav_take_char(rest, '(')) return lav_expr_constant(arena, take_term(rest));
    const char *name = expanded(take_word(rest));
    LavExpr expr = {.kind = kind_of(name), .where = {"q.rq", 7, 0}, .function = lav_function_find(lav_str(name))};
    while (!lav_take_char(rest, ')')) {
        ck_assert(rest->length);
        LAV_PUSH(arena, &expr.args, take_expr(rest));
    }
    if (expr.kind == LAV_EXPR_CALL) ck_assert(expr.function && lav_function_accepts(expr.function, expr.args.count));
    return lav_memdup(arena, &expr, sizeof expr);
}

const LavExpr *expr_of(const char *text) {
    LavStr rest = lav_str(text);
    return take_expr(&rest);
}

const char *shown(LavTerm term) {
    if (term.type == LAV_TYPE_NONE) return "error";
    LavBuf out = {0};
    lav_term_write_short(&out, &(LavPrefixes){&(LavPrefix){"xsd", LAV_XSD}, 1, 1}, term);
    char *text = lav_buf_finish(&out, arena);
    for (char *quote = text; (quote = strchr(quote, '"'));) *quote = '\'';
    return text;
}

const char *outcome(LavEvaluator *evaluator, LavTerm result) {
    LavError *err = NULL;
    return lav_evaluator_status(evaluator, &err) == LAV_OK ? shown(result) : unit_errors(err);
}

const char *evaluated(const char *text, bool loose) {
    const LavExpr *expr = expr_of(text);
    LavEvaluator *evaluator = lav_evaluator_new(loose);
    LavTerm result = lav_eval(evaluator, expr, (LavTerm[4]){0});
    LavType promised = lav_expr_type(expr, (LavType[4]){0});
    if (promised != LAV_TYPE_NONE && result.type != LAV_TYPE_NONE)
        ck_assert_msg(lav_same_text(result.datatype, lav_datatype_of(promised).iri) && lav_term_is_canonical(result),
                      "%s gives %s, which its type does not allow", text, shown(result));
    const char *answer = outcome(evaluator, result);
    lav_evaluator_free(evaluator);
    return answer;
}

/* Expressions: logic and choice, and the way to the other files. */
#include "engine/sql/calls/operand.h"
#include "term/function.h"

/* SQL parsers take little nesting. */
enum { DEEPEST = 16 };

LavOperand lav_operand_truth(LavCallWriter *w, LavOperand operand) {
    LavType type = lav_operand_type(operand);
    if (type == LAV_TYPE_BOOLEAN) return operand;
    if (type == LAV_TYPE_STRING) return lav_operand_boolean(w, LAV_FILL(w, "($1 <> '')", operand.sql));
    if (!lav_type_is_numeric(type)) return LAV_NO_OPERAND;
    if (!operand.domain.odd) return lav_operand_boolean(w, LAV_FILL(w, "($1 <> 0)", operand.sql));
    const char *is_nan = LAV_FILL(w, w->words->is_nan, operand.sql);
    return lav_operand_boolean(w, LAV_FILL(w, "($1 <> 0 AND NOT $2)", operand.sql, is_nan));
}

/* SQL's three-valued logic is SPARQL's. With `value`, they are the members of a list that it is looked for in. */
static LavOperand connect(LavCallWriter *w, LavApplication f, const char *word, const LavOperand *value) {
    const char *chain = "FALSE";
    for (size_t i = 0; i < f.count; i++) {
        LavOperand test =
            value ? lav_operands_compare(w, LAV_EXPR_EQUAL, *value, f.args[i]) : lav_operand_truth(w, f.args[i]);
        if (!test.kind) return test;
        chain = i ? LAV_FILL(w, "$1 $2 $3", chain, word, test.sql) : test.sql;
    }
    return lav_operand_boolean(w, LAV_FILL(w, "($1)", chain));
}

/* One or the other, by a pattern in which $3 is `condition`. */
static LavOperand choose(LavCallWriter *w, const char *pattern, LavOperand a, LavOperand b, const char *condition) {
    LavDomain domain = lav_operands_meet(a, b);
    LavOperand either = lav_operand(w, lav_type_promote(lav_operand_type(a), lav_operand_type(b)), domain, NULL);
    if (either.kind) {
        either.sql = LAV_FILL(w, pattern, lav_operand_in(w, a, domain), lav_operand_in(w, b, domain), condition);
        either.digits = a.digits > b.digits ? a.digits : b.digits;
        either.regular = a.regular && b.regular;
        either.loose = a.loose || b.loose || !lav_datatype_equal(a.datatype, b.datatype);
        if (lav_datatype_equal(a.datatype, b.datatype)) either.datatype = a.datatype;
        if (!either.loose) return either;
    }
    either.tagged = LAV_FILL(w, pattern, lav_operand_tag(w, a).sql, lav_operand_tag(w, b).sql, condition);
    if (either.kind) return either;
    either = lav_operand_tagged(either.tagged);
    either.resource = a.resource && b.resource;
    return either;
}

static LavOperand if_then_else(LavCallWriter *w, const LavOperand *args) {
    LavOperand condition = lav_operand_truth(w, args[0]);
    return choose(w, "CASE $3 WHEN TRUE THEN $1 WHEN FALSE THEN $2 END", args[1], args[2], condition.sql);
}

static LavOperand first_bound(LavCallWriter *w, LavApplication f) {
    LavOperand found = f.count <= DEEPEST ? f.args[0] : LAV_NO_OPERAND;
    for (size_t i = 1; i < f.count && found.kind; i++) found = choose(w, "coalesce($1, $2)", found, f.args[i], "");
    return found;
}

static LavOperand call_function(LavCallWriter *w, LavApplication f) {
    static const LavFunctionSpelling *const families[] = {lav_number_spellings, lav_string_spellings,
                                                          lav_term_spellings};
    for (size_t i = 0; i < LAV_COUNT(families); i++) {
        for (const LavFunctionSpelling *function = families[i]; function->name; function++) {
            f.variant = function->variant;
            if (lav_same_text(function->name, lav_function_name(f.expr->function))) return function->spell(w, f);
        }
    }
    return LAV_NO_OPERAND;
}

static LavOperand apply(LavCallWriter *w, LavApplication f) {
    const LavOperand *args = f.args;
    switch (f.expr->kind) {
    case LAV_EXPR_OR: return connect(w, f, "OR", NULL);
    case LAV_EXPR_AND: return connect(w, f, "AND", NULL);
    case LAV_EXPR_IN: return connect(w, (LavApplication){.args = args + 1, .count = f.count - 1}, "OR", &args[0]);
    case LAV_EXPR_NOT: return lav_operand_boolean(w, LAV_FILL(w, "(NOT $1)", lav_operand_truth(w, args[0]).sql));
    case LAV_EXPR_BOUND:
        return lav_operand_boolean(w, LAV_FILL(w, "($1 IS NOT NULL)", lav_operand_witness(w, args[0])));
    case LAV_EXPR_IF: return if_then_else(w, args);
    case LAV_EXPR_COALESCE: return first_bound(w, f);
    case LAV_EXPR_SAME_TERM: return lav_operands_same(w, args[0], args[1]);
    case LAV_EXPR_CALL: return call_function(w, f);
    default: return lav_operands_compare(w, f.expr->kind, args[0], args[1]);
    }
}

/* Such as -1 or xsd:date("2020-03-01"). */
static bool is_constant_in_disguise(const LavExpr *expr) {
    return expr->args.count == 1 && expr->args.items[0]->kind == LAV_EXPR_CONSTANT && lav_expr_repeatable(expr);
}

static LavOperand evaluate(LavCallWriter *w, const LavExpr *expr) {
    LavEvaluator *evaluator = lav_evaluator_new(false);
    LavTerm term = evaluator ? lav_term_copy(w->arena, lav_eval(evaluator, expr, NULL)) : (LavTerm){0};
    if (!evaluator || lav_evaluator_status(evaluator, NULL) == LAV_ERR_NOMEM) lav_arena_fail(w->arena);
    lav_evaluator_free(evaluator);
    return lav_operand_constant(w, term);
}

static LavOperand operand_of(LavCallWriter *w, const LavExpr *expr, unsigned depth) {
    if (expr->kind == LAV_EXPR_CONSTANT) return lav_operand_constant(w, expr->constant);
    if (expr->kind == LAV_EXPR_VAR || expr->kind == LAV_EXPR_EXISTS) return lav_operand_input(w, expr->var);
    if (is_constant_in_disguise(expr)) return evaluate(w, expr);
    size_t count = expr->args.count;
    bool fits = count > 0 && count <= LAV_MOST_OPERANDS && depth < DEEPEST;
    LavOperand *args = fits ? LAV_NEW_ARRAY(w->arena, LavOperand, count) : NULL;
    if (!args) return LAV_NO_OPERAND;
    LAV_EACH (arg, expr->args) {
        if (!(args[arg_index] = operand_of(w, arg, depth + 1)).kind) return LAV_NO_OPERAND;
    }
    return apply(w, (LavApplication){.expr = expr, .args = args, .count = count});
}

LavOperand lav_operand_of(LavCallWriter *w, const LavExpr *expr) {
    return expr ? operand_of(w, expr, 0) : LAV_NO_OPERAND;
}

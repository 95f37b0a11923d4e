/* Building expressions, and what can be told of one without evaluating it. */
#include <assert.h>

#include "term/evaluator.h"
#include "term/number.h"

static const LavExpr *build(LavArena *arena, LavExpr expr, const LavExpr *const *args, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (!args[i] || !LAV_PUSH(arena, &expr.args, args[i])) return NULL;
    return lav_memdup(arena, &expr, sizeof expr);
}

const LavExpr *lav_expr_constant(LavArena *arena, LavTerm term) {
    return build(arena, (LavExpr){.kind = LAV_EXPR_CONSTANT, .constant = term}, NULL, 0);
}

const LavExpr *lav_expr_var(LavArena *arena, LavVar var) {
    return build(arena, (LavExpr){.kind = LAV_EXPR_VAR, .var = var}, NULL, 0);
}

const LavExpr *lav_expr_call(LavArena *arena, const char *name, const LavExpr *const *args, size_t count) {
    const LavFunction *function = lav_function_find(lav_str(name));
    assert(function && lav_function_accepts(function, count));
    return build(arena, (LavExpr){.kind = LAV_EXPR_CALL, .function = function}, args, count);
}

static void add_var(LavArena *arena, LavVar var, LavVars *vars) {
    LAV_EACH (known, *vars)
        if (known == var) return;
    LAV_PUSH(arena, vars, var);
}

void lav_expr_vars(LavArena *arena, const LavExpr *expr, LavVars *vars) {
    if (expr->kind == LAV_EXPR_VAR || expr->kind == LAV_EXPR_EXISTS)
        add_var(arena, expr->var, vars);
    else
        LAV_EACH (arg, expr->args) lav_expr_vars(arena, arg, vars);
}

bool lav_expr_reads(const LavExpr *expr, LavVar var) {
    if (expr->kind == LAV_EXPR_VAR || expr->kind == LAV_EXPR_EXISTS) return expr->var == var;
    LAV_EACH (arg, expr->args)
        if (lav_expr_reads(arg, var)) return true;
    return false;
}

bool lav_expr_repeatable(const LavExpr *expr) {
    LAV_EACH (arg, expr->args)
        if (!lav_expr_repeatable(arg)) return false;
    return expr->kind != LAV_EXPR_CALL || !expr->function->unrepeatable;
}

static LavType promised(LavType type) {
    return lav_type_is_literal(type) && type != LAV_TYPE_LANG_STRING && type != LAV_TYPE_OTHER ? type : LAV_TYPE_NONE;
}

static LavType constant_type(LavTerm term) {
    bool standard = lav_same_text(term.datatype, lav_datatype_of(term.type).iri);
    return standard && lav_term_is_canonical(term) ? promised(term.type) : LAV_TYPE_NONE;
}

/* The type that all the arguments from `first` on share. */
static LavType common_type(const LavExpr *expr, size_t first, const LavType *var_types) {
    LavType common = LAV_TYPE_NONE;
    for (size_t i = first; i < expr->args.count; i++) {
        LavType type = lav_expr_type(expr->args.items[i], var_types);
        if (i > first && type != common) return LAV_TYPE_NONE;
        common = type;
    }
    return common;
}

/* Arithmetic makes its results canonical, so a constant operand need not be: 1.0 and 1e0 count too. */
static LavType promoted_type(const LavExpr *expr, const LavType *var_types) {
    LavType widest = expr->function->type;
    bool known = true;
    LAV_EACH (arg, expr->args) {
        LavType type = arg->kind == LAV_EXPR_CONSTANT ? arg->constant.type : lav_expr_type(arg, var_types);
        if (lav_type_is_numeric(type))
            widest = lav_type_promote(widest, type);
        else
            known = false;
    }
    return known || widest == LAV_TYPE_DOUBLE ? widest : LAV_TYPE_NONE;
}

static LavType string_if_any(const LavExpr *expr, size_t count, const LavType *var_types) {
    for (size_t i = 0; i < count; i++)
        if (lav_expr_type(expr->args.items[i], var_types) == LAV_TYPE_STRING) return LAV_TYPE_STRING;
    return count ? LAV_TYPE_NONE : LAV_TYPE_STRING;
}

static LavType call_type(const LavExpr *expr, const LavType *var_types) {
    switch (expr->function->rule) {
    case LAV_RESULT_PROMOTED: return promoted_type(expr, var_types);
    case LAV_RESULT_FIRST_STRING: return string_if_any(expr, 1, var_types);
    case LAV_RESULT_ANY_STRING: return string_if_any(expr, expr->args.count, var_types);
    default: return promised(expr->function->type);
    }
}

LavType lav_expr_type(const LavExpr *expr, const LavType *var_types) {
    switch (expr->kind) {
    case LAV_EXPR_CONSTANT: return constant_type(expr->constant);
    case LAV_EXPR_VAR: return promised(var_types[expr->var]);
    case LAV_EXPR_IF: return common_type(expr, 1, var_types);
    case LAV_EXPR_COALESCE: return common_type(expr, 0, var_types);
    case LAV_EXPR_CALL: return call_type(expr, var_types);
    default: return LAV_TYPE_BOOLEAN;
    }
}

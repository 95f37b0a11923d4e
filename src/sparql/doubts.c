#include "sparql/doubts.h"

#include "term/function.h"

typedef struct {
    const LavMonitor *monitor;
    LavEvaluator *evaluator;
    bool out_of_memory;
} Doubter;

/* What is past a limit is reported by the run. */
static bool fails(Doubter *d, const LavExpr *trial) {
    bool failed = trial && lav_eval(d->evaluator, trial, NULL).type == LAV_TYPE_NONE;
    LavStatus st = lav_evaluator_status(d->evaluator, NULL);
    d->out_of_memory |= st == LAV_ERR_NOMEM;
    return failed && st == LAV_OK;
}

/* The same call on the empty text, or NULL if its other arguments are not all constants. */
static const LavExpr *on_empty_text(LavArena *arena, const LavExpr *call) {
    LavExprs args = {0};
    LAV_EACH (arg, call->args) {
        if (arg_index && arg->kind != LAV_EXPR_CONSTANT) return NULL;
        LAV_PUSH(arena, &args, arg_index ? arg : lav_expr_constant(arena, lav_string(LAV_STR(""))));
    }
    return lav_arena_failed(arena) ? NULL
                                   : lav_expr_call(arena, lav_function_name(call->function), args.items, args.count);
}

static void doubt_regex(Doubter *d, const LavExpr *call) {
    if (!fails(d, on_empty_text(lav_evaluator_arena(d->evaluator), call))) return;
    const char *name = lav_function_name(call->function);
    lav_warn(d->monitor, LAV_ERR_QUERY, call->where,
             lav_same_text(name, "REGEX")
                 ? "Check the pattern's brackets and escapes. The flags are s, m, i, x and q."
                 : "Check the pattern, which must not match the empty text, and any $ or \\ in the replacement.",
             "%s is an error for any text, so it never has a value", name);
}

/* A constant that can't be ordered against itself, or added to itself, can't be with anything else. */
static bool is_unfit(Doubter *d, const LavExpr *operation, const LavExpr *operand) {
    if (operand->kind != LAV_EXPR_CONSTANT) return false;
    const LavExpr *twice[] = {operand, operand};
    LavExpr trial = {.kind = operation->kind, .args = {.items = twice, .count = LAV_COUNT(twice)}};
    if (operation->kind == LAV_EXPR_CALL) trial.function = lav_function_find(LAV_STR("+"));
    return fails(d, &trial);
}

static void doubt_operation(Doubter *d, const LavExpr *operation) {
    if (operation->kind == LAV_EXPR_EQUAL || operation->kind == LAV_EXPR_NOT_EQUAL) return;
    LAV_EACH (operand, operation->args) {
        if (!is_unfit(d, operation, operand)) continue;
        if (operation->kind == LAV_EXPR_CALL) {
            lav_warn(d->monitor, LAV_ERR_QUERY, operand->where,
                     "Join strings with CONCAT, and take a date apart with YEAR, MONTH and DAY.",
                     "this is not a number, so the arithmetic never has a value");
        } else {
            lav_warn(d->monitor, LAV_ERR_QUERY, operand->where,
                     "Only valid numbers, strings, booleans, dates and date-times have one. Compare STR(…) of others.",
                     "this has no order, so the comparison never has a value");
        }
        return;
    }
}

static bool goes_on(const Doubter *d) {
    return !d->out_of_memory && !lav_interrupted(d->monitor);
}

LavStatus lav_warn_of_doubts(const LavAlgebra *algebra, const LavMonitor *monitor, LavError **err) {
    if (!algebra->regex_calls.count && !algebra->operations.count) return LAV_OK;
    Doubter d = {.monitor = monitor, .evaluator = lav_evaluator_new(false)};
    if (!d.evaluator) return lav_fail_nomem(err);
    LAV_EACH (call, algebra->regex_calls)
        if (goes_on(&d)) doubt_regex(&d, call);
    LAV_EACH (operation, algebra->operations)
        if (goes_on(&d)) doubt_operation(&d, operation);
    lav_evaluator_free(d.evaluator);
    return d.out_of_memory ? lav_fail_nomem(err) : LAV_OK;
}

#include "sparql/doubts.h"

#include "term/function.h"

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

/* A pattern that is past a limit is reported by the run. */
static bool always_fails(LavEvaluator *evaluator, const LavExpr *call, LavStatus *status) {
    const LavExpr *trial = on_empty_text(lav_evaluator_arena(evaluator), call);
    bool fails = trial && lav_eval(evaluator, trial, NULL).type == LAV_TYPE_NONE;
    *status = lav_evaluator_status(evaluator, NULL);
    return fails && *status == LAV_OK;
}

LavStatus lav_warn_of_doubts(const LavAlgebra *algebra, const LavMonitor *monitor, LavError **err) {
    if (!algebra->regex_calls.count) return LAV_OK;
    LavEvaluator *evaluator = lav_evaluator_new(false);
    LavStatus st = evaluator ? LAV_OK : LAV_ERR_NOMEM;
    LAV_EACH (call, algebra->regex_calls) {
        if (st == LAV_ERR_NOMEM || lav_interrupted(monitor) || !always_fails(evaluator, call, &st)) continue;
        const char *name = lav_function_name(call->function);
        lav_warn(monitor, LAV_ERR_QUERY, call->where,
                 lav_same_text(name, "REGEX")
                     ? "Check the pattern's brackets and escapes. The flags are s, m, i, x and q."
                     : "Check the pattern, which must not match the empty text, and any $ or \\ in the replacement.",
                 "%s is an error for any text, so it never has a value", name);
    }
    lav_evaluator_free(evaluator);
    return st == LAV_ERR_NOMEM ? lav_fail_nomem(err) : LAV_OK;
}

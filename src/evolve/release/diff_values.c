/* Comparing what two attributes do to their text, which tells how the source's values have changed. */
#include <math.h>

#include "evolve/release/differ.h"
#include "evolve/release/words.h"
#include "term/function.h"
#include "term/native.h"

const char *lav_expr_shown(const LavDiffer *d, const LavWrapper *wrapper, const LavExpr *expr) {
    LavTexts variables = lav_wrapper_variables(d->arena, wrapper);
    if (!expr || lav_arena_failed(d->arena)) return NULL;
    LavBuf out = {0};
    if (expr == wrapper->when) variables.items[LAV_VAR_TIME] = "_time";
    lav_expr_write(&out, expr, variables.items, &d->model->prefixes);
    return lav_buf_finish(&out, d->arena);
}

/* Expressions */

static bool calls(const LavExpr *expr, const char *name) {
    return expr->kind == LAV_EXPR_CALL && strcmp(lav_function_name(expr->function), name) == 0;
}

static bool is_cast(const LavExpr *expr) {
    return calls(expr, "STR") ||
           (expr->kind == LAV_EXPR_CALL && lav_starts_with(lav_function_name(expr->function), LAV_XSD));
}

/* A constant times its input to some power. */
typedef struct {
    double factor; /* NaN if the expression is no such thing */
    int power;
} Scaling;

static double number_of(LavArena *arena, LavTerm term) {
    LavValue value;
    bool is_number = lav_type_is_numeric(term.type) &&
                     lav_native_read(arena, term.text, lav_datatype_of(LAV_TYPE_DOUBLE), NULL, 0, &value);
    return is_number && value.kind == LAV_VALUE_REAL ? value.real : NAN;
}

static Scaling scaling_of(LavArena *arena, const LavExpr *expr) {
    if (!expr || expr->kind == LAV_EXPR_VAR) return (Scaling){1, 1};
    if (expr->kind == LAV_EXPR_CONSTANT) return (Scaling){number_of(arena, expr->constant), 0};
    if (is_cast(expr) || calls(expr, "ROUND")) return scaling_of(arena, expr->args.items[0]);
    if (!calls(expr, "*") && !calls(expr, "/")) return (Scaling){NAN, 0};
    Scaling a = scaling_of(arena, expr->args.items[0]), b = scaling_of(arena, expr->args.items[1]);
    if (calls(expr, "*")) return (Scaling){a.factor * b.factor, a.power + b.power};
    return (Scaling){b.factor != 0 ? a.factor / b.factor : NAN, a.power - b.power};
}

static bool has_cast(const LavExpr *expr) {
    if (!expr) return false;
    LAV_EACH (arg, expr->args)
        if (has_cast(arg)) return true;
    return is_cast(expr);
}

/* NULL if only its spelling has changed. */
static const char *kind_of_expression(LavArena *arena, const LavAttribute *old, const LavAttribute *new) {
    static const double rounding = 1e-12;
    Scaling was = scaling_of(arena, old->expr), is = scaling_of(arena, new->expr);
    if (was.power != 1 || is.power != 1 || isnan(was.factor) || isnan(is.factor)) return "expression";
    if (fabs(was.factor - is.factor) > rounding * fabs(was.factor)) return "unit";
    return has_cast(old->expr) || has_cast(new->expr) ? "type" : NULL;
}

/* The other steps */

static const char *recodings(const LavDiffer *d, const LavAttribute *attribute, const LavAttribute *other) {
    LavTexts pairs = {0};
    LAV_EACH (pair, attribute->recode) {
        bool is_shared = false;
        for (size_t i = 0; i < other->recode.count && !is_shared; i++) {
            LavRecoding theirs = other->recode.items[(pair_index + i) % other->recode.count]; /* most often in step */
            is_shared = lav_str_equal(pair.from, theirs.from) && lav_str_equal(pair.to, theirs.to);
        }
        if (!is_shared)
            LAV_PUSH(d->arena, &pairs,
                     lav_format(d->arena, "%.*s → %.*s", LAV_STR_ARGS(pair.from), LAV_STR_ARGS(pair.to)));
    }
    return lav_some_of(d->arena, pairs);
}

static const char *qualifier_shown(const LavDiffer *d, LavQualifier qualifier) {
    return qualifier.attribute ? lav_format(d->arena, "?%s", qualifier.attribute->name) : qualifier.constant;
}

static const char *mark_shown(const LavAttribute *attribute) {
    return attribute->decimal_mark == ',' ? "decimal comma" : NULL;
}

static void add_step(LavDiffer *d, const char *kind, const LavAttribute *new, const char *was, const char *is) {
    if (kind)
        lav_delta_add_if_changed(d,
                                 (LavDelta){kind, lav_filled_by(d, new), was, is, true, .effect = LAV_EFFECT_ABSORBED});
}

void lav_diff_expressions(LavDiffer *d, const LavAttribute *old, const LavAttribute *new) {
    add_step(d, kind_of_expression(d->arena, old, new), new, lav_expr_shown(d, d->old.wrapper, old->expr),
             lav_expr_shown(d, d->new.wrapper, new->expr));
}

void lav_diff_values(LavDiffer *d, const LavAttribute *old, const LavAttribute *new) {
    LavArena *arena = d->arena;
    if (old->split.length && new->split.length)
        add_step(d, "list separator", new, lav_str_copy(arena, old->split).data, lav_str_copy(arena, new->split).data);
    add_step(d, "coding", new, recodings(d, old, new), recodings(d, new, old));
    add_step(d, "date format", new, lav_joined(arena, old->date_formats), lav_joined(arena, new->date_formats));
    add_step(d, "number format", new, mark_shown(old), mark_shown(new));
    add_step(d, "type", new, qualifier_shown(d, old->datatype), qualifier_shown(d, new->datatype));
    add_step(d, "language", new, qualifier_shown(d, old->language), qualifier_shown(d, new->language));
}

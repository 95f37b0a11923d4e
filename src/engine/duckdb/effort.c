#include "engine/duckdb/effort.h"

/* What constants leave of a pattern's solutions. A value may be a rare one, or be in every other row. */
typedef enum { BY_KEY, BY_VALUE, ALL } Breadth;

typedef struct {
    Breadth breadth;
    LavEffort effort;
    bool waits; /* no solution comes before that effort is over */
} Work;

static bool is_key(const LavModel *model, LavSlot predicate) {
    if (predicate.is_var) return false;
    LavProperties properties = lav_model_properties(model, predicate.term.text);
    LAV_EACH (property, properties)
        if (property->key_part == LAV_NONE || property->space->key.count > 1) return false;
    return true;
}

static Breadth least(Breadth a, Breadth b) {
    return a < b ? a : b;
}

static bool is_var(LavSlot slot, LavVar var) {
    return slot.is_var && slot.var == var;
}

/* If `var` were a constant. */
static Breadth pin(const LavModel *model, const LavOp *op, LavVar var) {
    if (!op) return ALL;
    Breadth breadth = least(pin(model, op->left, var), pin(model, op->right, var));
    LAV_EACH (triple, op->triples) {
        if (is_var(triple.subject, var)) return BY_KEY;
        if (is_var(triple.object, var))
            breadth = least(breadth, !op->path && is_key(model, triple.predicate) ? BY_KEY : BY_VALUE);
    }
    return breadth;
}

static Breadth of_condition(const LavModel *model, const LavOp *op, const LavExpr *expr) {
    Breadth breadth = ALL;
    if (expr->kind == LAV_EXPR_AND)
        LAV_EACH (arg, expr->args) breadth = least(breadth, of_condition(model, op, arg));
    if (expr->kind != LAV_EXPR_EQUAL && expr->kind != LAV_EXPR_IN && expr->kind != LAV_EXPR_SAME_TERM) return breadth;
    const LavExpr *sought = NULL;
    LAV_EACH (arg, expr->args) {
        if (arg->kind == LAV_EXPR_CONSTANT) continue;
        if (sought || arg->kind != LAV_EXPR_VAR) return ALL;
        sought = arg;
    }
    return sought ? pin(model, op, sought->var) : ALL;
}

static Breadth of_triple(const LavModel *model, const LavOp *op, LavTriple triple) {
    if (!triple.subject.is_var) return BY_KEY;
    if (triple.object.is_var) return ALL;
    if (op->path || triple.predicate.is_var) return BY_VALUE;
    if (lav_str_is(triple.predicate.term.text, LAV_RDF "type")) return ALL;
    return is_key(model, triple.predicate) ? BY_KEY : BY_VALUE;
}

/* Whether its triples are about more than the one node that `*subject` is, or comes to be. */
static bool joins(const LavOp *op, const LavSlot **subject) {
    if (!op) return false;
    for (size_t i = 0; i < op->triples.count; i++) {
        const LavSlot *own = &op->triples.items[i].subject;
        if (!*subject) *subject = own;
        if (op->path || (own->is_var && !is_var(**subject, own->var))) return true;
    }
    return joins(op->left, subject) || joins(op->right, subject);
}

static Work harder(Work a, Work b, Breadth breadth) {
    return (Work){breadth, a.effort > b.effort ? a.effort : b.effort, a.waits || b.waits};
}

static Work over_all(Work input, LavEffort effort) {
    return input.breadth == BY_KEY ? input : harder(input, (Work){ALL, effort, true}, input.breadth);
}

static Breadth of_values(const LavModel *model, const LavOp *values, const LavOp *beside) {
    Breadth breadth = ALL;
    if (values && values->kind == LAV_OP_VALUES)
        LAV_EACH (var, values->vars) breadth = least(breadth, pin(model, beside, var));
    return breadth;
}

static Work work_of(const LavModel *model, const LavOp *op) {
    Work none = {ALL, LAV_EFFORT_LISTS, false};
    Work left = op->left ? work_of(model, op->left) : none, right = op->right ? work_of(model, op->right) : none;
    Breadth breadth = left.breadth;
    switch (op->kind) {
    case LAV_OP_GROUP: return over_all(left, LAV_EFFORT_GROUPS);
    case LAV_OP_ORDER: return over_all(left, LAV_EFFORT_SORTS);
    case LAV_OP_DISTINCT: return left.breadth == ALL ? harder(left, (Work){.effort = LAV_EFFORT_GROUPS}, ALL) : left;
    case LAV_OP_SLICE: return op->limit < 0 || left.waits ? left : (Work){BY_KEY, LAV_EFFORT_STOPS_EARLY, false};
    case LAV_OP_FILTER: breadth = least(breadth, of_condition(model, op->left, op->expr)); break;
    case LAV_OP_UNION: breadth = breadth > right.breadth ? breadth : right.breadth; break;
    case LAV_OP_JOIN:
        breadth = least(least(breadth, right.breadth),
                        least(of_values(model, op->left, op->right), of_values(model, op->right, op->left)));
        break;
    default: LAV_EACH (triple, op->triples) breadth = least(breadth, of_triple(model, op, triple));
    }
    return op->right ? harder(left, right, breadth) : harder(left, left, breadth);
}

LavEffort lav_effort(const LavModel *model, const LavAlgebra *algebra) {
    Work work = work_of(model, algebra->op);
    if (work.waits) return work.effort;
    if (algebra->form == LAV_FORM_ASK || work.effort == LAV_EFFORT_STOPS_EARLY) return LAV_EFFORT_STOPS_EARLY;
    if (work.breadth != ALL) return LAV_EFFORT_LOOKS_UP;
    return work.effort == LAV_EFFORT_LISTS && joins(algebra->op, &(const LavSlot *){NULL}) ? LAV_EFFORT_JOINS
                                                                                           : work.effort;
}

#include "rewrite/scalar.h"

const LavScalar lav_null = {.size = 1};
const LavScalar lav_true = {.size = 1, .value = {LAV_VALUE_INTEGER, .integer = 1}};
const LavScalar lav_false = {.size = 1, .value = {LAV_VALUE_INTEGER, .integer = 0}};

/* Some queries, such as EXISTS inside EXISTS, double their plan with each level. */
enum { MOST_NODES = 2000000, MOST_GIBIBYTES = 2, STEPS_BETWEEN_CHECKS = 16 };

static bool takes_too_much_room(const LavBuilder *b) {
    return lav_arena_size(b->arena) - b->start_size + b->heap_size > (size_t)MOST_GIBIBYTES << 30;
}

bool lav_builder_stopped(LavBuilder *b) {
    if (b->node_count > MOST_NODES || takes_too_much_room(b) || lav_interrupted(b->monitor)) lav_arena_fail(b->arena);
    return lav_arena_failed(b->arena);
}

bool lav_builder_step_stopped(LavBuilder *b) {
    return b->steps++ % STEPS_BETWEEN_CHECKS ? lav_arena_failed(b->arena) : lav_builder_stopped(b);
}

const void *lav_build(LavBuilder *b, const void *node, size_t size) {
    if (lav_builder_step_stopped(b)) return NULL;
    b->node_count++;
    return lav_memdup(b->arena, node, size);
}

LavStatus lav_builder_status(const LavBuilder *b, LavError **err) {
    LAV_TRY(lav_check_interrupt(b->monitor, err));
    if (takes_too_much_room(b))
        return lav_fail(err, LAV_ERR_UNSUPPORTED, LAV_NOWHERE, "Split it into smaller queries.",
                        "planning the query takes more than %d GiB of memory", MOST_GIBIBYTES);
    if (b->node_count <= MOST_NODES) return lav_arena_status(b->arena, err);
    return lav_fail(err, LAV_ERR_UNSUPPORTED, LAV_NOWHERE, "Split it into smaller queries.",
                    "planning the query takes more than %d operators and values", MOST_NODES);
}

const LavScalar *lav_scalar(LavBuilder *b, LavScalar scalar) {
    scalar.size = 1;
    scalar.random = scalar.call && scalar.call->expr && !lav_expr_repeatable(scalar.call->expr);
    LAV_EACH (arg, scalar.args) {
        scalar.size += arg->size;
        scalar.random |= arg->random;
    }
    /* After a failure, arguments may be missing. */
    const LavScalar *copy = lav_build(b, &scalar, sizeof scalar);
    return copy ? copy : &lav_null;
}

const LavScalar *lav_column(LavBuilder *b, const char *name) {
    return lav_scalar(b, (LavScalar){.kind = LAV_SCALAR_COLUMN, .id = ++b->column_count, .name = name});
}

const LavScalar *lav_constant(LavBuilder *b, LavValue value) {
    return lav_scalar(b, (LavScalar){.value = value});
}

const LavScalar *lav_integer(LavBuilder *b, int64_t value) {
    return lav_constant(b, (LavValue){LAV_VALUE_INTEGER, .integer = value});
}

static bool is_constant(const LavScalar *scalar) {
    return scalar->kind == LAV_SCALAR_CONSTANT;
}

static bool is_null(const LavScalar *scalar) {
    return is_constant(scalar) && scalar->value.kind == LAV_VALUE_NULL;
}

static bool is_boolean(const LavScalar *scalar, bool value) {
    return is_constant(scalar) && scalar->value.kind == LAV_VALUE_INTEGER && scalar->value.integer == value;
}

static const LavScalar *boolean(bool value) {
    return value ? &lav_true : &lav_false;
}

bool lav_is_true(const LavScalar *scalar) {
    return is_boolean(scalar, true);
}

bool lav_never_holds(const LavScalar *scalar) {
    return is_null(scalar) || is_boolean(scalar, false);
}

static const LavScalar *connect(LavBuilder *b, LavScalarKind kind, LavScalars args) {
    bool decisive = kind == LAV_SCALAR_OR;
    LavScalars kept = {0};
    LAV_EACH (arg, args) {
        if (is_boolean(arg, decisive)) return arg;
        if (!is_boolean(arg, !decisive)) LAV_PUSH(b->arena, &kept, arg);
    }
    if (kept.count <= 1) return kept.count ? kept.items[0] : boolean(!decisive);
    return lav_scalar(b, (LavScalar){.kind = kind, .args = kept});
}

static const LavScalar *coalesce(LavBuilder *b, LavScalars args) {
    LavScalars kept = {0};
    LAV_EACH (arg, args) {
        if (!is_null(arg)) LAV_PUSH(b->arena, &kept, arg);
    }
    if (kept.count == 0) return &lav_null;
    if (kept.count == 1 || is_constant(kept.items[0])) return kept.items[0];
    return lav_scalar(b, (LavScalar){.kind = LAV_SCALAR_COALESCE, .args = kept});
}

/* NULL unless constants decide it. */
static const LavScalar *decide(LavScalarKind kind, const LavScalar *left, const LavScalar *right) {
    if (!is_constant(left)) return kind == LAV_SCALAR_EQUAL && is_null(right) ? right : NULL;
    switch (kind) {
    case LAV_SCALAR_NOT: return is_null(left) ? left : boolean(!lav_is_true(left));
    case LAV_SCALAR_IS_NULL: return boolean(is_null(left));
    case LAV_SCALAR_NOT_NULL: return boolean(!is_null(left));
    case LAV_SCALAR_WHEN: return lav_is_true(left) ? right : NULL;
    case LAV_SCALAR_EQUAL:
        if (is_null(left) || is_null(right)) return &lav_null;
        /* fall through */
    case LAV_SCALAR_SAME: return is_constant(right) ? boolean(lav_value_compare(left->value, right->value) == 0) : NULL;
    default: return NULL;
    }
}

const LavScalar *lav_scalar_with(LavBuilder *b, const LavScalar *scalar, LavScalars args) {
    if (scalar->kind == LAV_SCALAR_AND || scalar->kind == LAV_SCALAR_OR) return connect(b, scalar->kind, args);
    if (scalar->kind == LAV_SCALAR_COALESCE) return coalesce(b, args);
    const LavScalar *decided = decide(scalar->kind, lav_scalar_at(args, 0), lav_scalar_at(args, 1));
    LavScalar changed = *scalar;
    changed.args = args;
    return decided ? decided : lav_scalar(b, changed);
}

const LavScalar *lav_apply(LavBuilder *b, LavScalarKind kind, LavScalars args) {
    return lav_scalar_with(b, &(LavScalar){.kind = kind}, args);
}

const LavScalar *lav_unary(LavBuilder *b, LavScalarKind kind, const LavScalar *arg) {
    LavScalars args = {0};
    LAV_PUSH(b->arena, &args, arg);
    return lav_apply(b, kind, args);
}

const LavScalar *lav_binary(LavBuilder *b, LavScalarKind kind, const LavScalar *left, const LavScalar *right) {
    LavScalars args = {0};
    LAV_PUSH(b->arena, &args, left);
    LAV_PUSH(b->arena, &args, right);
    return lav_apply(b, kind, args);
}

bool lav_scalar_equal(const LavScalar *a, const LavScalar *b) {
    if (a->random || b->random) return false;
    if (a == b) return true;
    if (a->kind != b->kind || a->id != b->id || a->rel != b->rel || a->call != b->call || a->distinct != b->distinct ||
        a->args.count != b->args.count || a->value.kind != b->value.kind || lav_value_compare(a->value, b->value) != 0)
        return false;
    LAV_EACH (arg, a->args) {
        if (!lav_scalar_equal(arg, b->args.items[arg_index])) return false;
    }
    return true;
}

bool lav_is_conjunction(const LavScalar *condition) {
    return condition->kind == LAV_SCALAR_AND || (condition->kind == LAV_SCALAR_WHEN && condition->args.count == 2);
}

void lav_add_conjuncts(LavBuilder *b, LavScalars *conditions, const LavScalar *condition) {
    if (lav_is_conjunction(condition)) {
        LAV_EACH (arg, condition->args) lav_add_conjuncts(b, conditions, arg);
        return;
    }
    if (lav_builder_stopped(b)) return;
    LAV_EACH (known, *conditions) {
        if (lav_scalar_equal(known, condition)) return;
    }
    if (!lav_is_true(condition)) LAV_PUSH(b->arena, conditions, condition);
}

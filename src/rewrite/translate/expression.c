/* Expressions. SQL computes what it is sure to get right (native-expressions), so that it can use indexes and runs in
 * any SQLite; each remaining subtree is one call of our evaluator. SQL's three-valued logic is SPARQL's. */
#include "base/ascii.h"
#include "rewrite/translate/translator.h"
#include "term/function.h"

static LavShape shape_of(LavType type) {
    return type == LAV_TYPE_NONE ? LAV_TAGGED : lav_shape_literal(lav_datatype_of(type));
}

static LavBinding variable(LavTranslator *t, LavVar var, const LavScope *scope) {
    const LavBinding *own = lav_scope_find(scope, var), *outer = lav_scope_find(t->outer, var);
    if (own && outer) return lav_binding_coalesce(t->b, own, outer);
    return own ? *own : outer ? *outer : lav_binding_unbound(t->b, LAV_TAGGED);
}

static const LavScalar *exists(LavTranslator *t, const LavExpr *expr, const LavScope *scope) {
    const LavScope *around = t->outer;
    LavScope tested = {0};
    LAV_EACH (binding, *scope) LAV_PUSH(t->arena, &tested, variable(t, binding.var, scope));
    tested = lav_scope_over(t, &tested, around);
    t->outer = &tested;
    const LavRel *rel = lav_translate_op(t, expr->pattern, &tested).rel;
    t->outer = around;
    return lav_scalar(t->b, (LavScalar){.kind = LAV_SCALAR_EXISTS, .rel = rel});
}

/* Calls of the evaluator */

static void add_inputs(LavTranslator *t, const LavExpr *expr, const LavScope *scope, LavScope *inputs) {
    LAV_EACH (arg, expr->args) add_inputs(t, arg, scope, inputs);
    if ((expr->kind != LAV_EXPR_VAR && expr->kind != LAV_EXPR_EXISTS) || lav_scope_find(inputs, expr->var)) return;
    LavBinding input = expr->kind == LAV_EXPR_VAR
                           ? variable(t, expr->var, scope)
                           : lav_binding_of(t->b, shape_of(LAV_TYPE_BOOLEAN), exists(t, expr, scope), false);
    input.var = expr->var;
    LAV_PUSH(t->arena, inputs, input);
}

static LavShape result_shape(LavTranslator *t, const LavExpr *expr, LavScope inputs) {
    LavType *types = LAV_NEW_ARRAY(t->arena, LavType, t->algebra->var_names.count);
    if (!types) return LAV_TAGGED;
    LAV_EACH (input, inputs) {
        LavDatatype datatype = input.shape.datatype;
        if (input.shape.kind == LAV_SHAPE_LITERAL && datatype.type != LAV_TYPE_OTHER &&
            lav_datatype_equal(datatype, lav_datatype_of(datatype.type)))
            types[input.var] = datatype.type;
    }
    return shape_of(lav_expr_type(expr, types));
}

static bool is_count(const LavExpr *expr) {
    LavStr text = expr->constant.text;
    bool is_integer = expr->kind == LAV_EXPR_CONSTANT && expr->constant.type == LAV_TYPE_INTEGER;
    for (size_t i = 0; is_integer && i < text.length; i++) is_integer = lav_ascii_is_digit(text.data[i]);
    return is_integer && text.length > 0 && text.length < 10;
}

/* Whether it is sure to give a plain string. Only variables that are always bound can be joined by equality. */
static bool always_gives_text(const LavExpr *expr, const LavScope *inputs) {
    static const char *const total[] = {"STR",      "LCASE",          "UCASE", "CONCAT", "STRBEFORE",
                                        "STRAFTER", "ENCODE_FOR_URI", "MD5",   "SHA1",   "SHA256"};
    const LavBinding *input = expr->kind == LAV_EXPR_VAR ? lav_scope_find(inputs, expr->var) : NULL;
    if (input) return !input->optional && input->shape.datatype.type == LAV_TYPE_STRING;
    if (expr->kind != LAV_EXPR_CALL) return expr->constant.type == LAV_TYPE_STRING;

    const char *name = lav_function_name(expr->function);
    const LavExpr *first = expr->args.count ? expr->args.items[0] : expr;
    input = first->kind == LAV_EXPR_VAR ? lav_scope_find(inputs, first->var) : NULL;
    if (input && lav_same_text(name, "STR"))
        return !input->optional && input->shape.kind != LAV_SHAPE_TAGGED && !input->shape.blanks;
    if (lav_same_text(name, "SUBSTR")) {
        bool sure = always_gives_text(first, inputs);
        LAV_EACH (arg, expr->args) sure &= arg == first || is_count(arg);
        return sure;
    }
    bool sure = false;
    for (size_t i = 0; i < LAV_COUNT(total); i++) sure |= lav_same_text(name, total[i]);
    LAV_EACH (arg, expr->args) sure = sure && always_gives_text(arg, inputs);
    return sure;
}

static LavBinding evaluate(LavTranslator *t, LavCallKind kind, const LavExpr *expr, const LavScope *scope) {
    LavScope inputs = {0};
    add_inputs(t, expr, scope, &inputs);
    LavBuf label = {0};
    lav_expr_write(&label, expr, t->algebra->var_names.items, &t->algebra->prefixes);
    LavCall call = {.kind = kind, .label = lav_buf_finish(&label, t->arena), .expr = expr};
    call.result = kind == LAV_CALL_TEST ? shape_of(LAV_TYPE_BOOLEAN) : result_shape(t, expr, inputs);
    return lav_binding_of(t->b, call.result, lav_call(t->b, call, inputs), !always_gives_text(expr, &inputs));
}

/* Native tests. Each gives NULL if SQL might not agree with SPARQL. */

static bool is_exact(LavShape shape) {
    return shape.datatype.type == LAV_TYPE_INTEGER || shape.datatype.type == LAV_TYPE_DECIMAL;
}

/* SPARQL turns it into a double before comparing it with one, which for these changes nothing. */
static bool is_double_already(const LavBinding *number) {
    return number->shape.datatype.type == LAV_TYPE_DOUBLE ||
           (is_exact(number->shape) &&
            (number->shape.small || lav_binding_witness(number)->value.kind == LAV_VALUE_REAL));
}

static bool sql_compares(const LavBinding *left, const LavBinding *right, bool only_equality) {
    if (left->shape.kind != LAV_SHAPE_LITERAL || right->shape.kind != LAV_SHAPE_LITERAL) return false;
    bool regular = left->shape.regular && right->shape.regular;
    if (is_exact(left->shape) && is_exact(right->shape)) return regular || only_equality;
    return regular &&
           (lav_shape_alike(left->shape, right->shape) || (is_double_already(left) && is_double_already(right)));
}

static bool is_resource(LavTranslator *t, const LavBinding *binding) {
    return binding->shape.kind == LAV_SHAPE_NODE || binding->shape.resource ||
           lav_binding_term(t->b, binding).type == LAV_TYPE_IRI;
}

static const LavScalar *same_term(LavTranslator *t, const LavBinding *left, const LavBinding *right) {
    const LavScalar *bound =
        lav_binary(t->b, LAV_SCALAR_AND, lav_binding_is_bound(t->b, left), lav_binding_is_bound(t->b, right));
    return lav_binary(t->b, LAV_SCALAR_WHEN, bound, lav_binding_same(t->b, left, right));
}

static const LavScalar *compare(LavTranslator *t, LavScalarKind kind, const LavBinding *left, const LavBinding *right) {
    bool only_equality = kind == LAV_SCALAR_EQUAL || kind == LAV_SCALAR_NOT_EQUAL;
    if (sql_compares(left, right, only_equality))
        return lav_binary(t->b, kind, lav_binding_witness(left), lav_binding_witness(right));
    if (!only_equality || (!is_resource(t, left) && !is_resource(t, right))) return NULL;
    const LavScalar *same = same_term(t, left, right);
    return kind == LAV_SCALAR_EQUAL ? same : lav_unary(t->b, LAV_SCALAR_NOT, same);
}

static const LavScalar *member_of(LavTranslator *t, LavScope args) {
    const LavBinding *value = &args.items[0];
    LavScalars list = {0}, tests = {0};
    LAV_PUSH(t->arena, &list, lav_binding_witness(value));
    for (const LavBinding *member = value + 1; member < args.items + args.count; member++) {
        const LavScalar *equal = compare(t, LAV_SCALAR_EQUAL, value, member);
        if (!equal) return NULL;
        bool is_plain = equal->kind == LAV_SCALAR_EQUAL && equal->args.items[0] == lav_binding_witness(value) &&
                        equal->args.items[1]->kind == LAV_SCALAR_CONSTANT;
        LAV_PUSH(t->arena, is_plain ? &list : &tests, is_plain ? equal->args.items[1] : equal);
    }
    if (list.count > 1) LAV_PUSH(t->arena, &tests, lav_apply(t->b, LAV_SCALAR_IN, list));
    return args.count > 1 ? lav_apply(t->b, LAV_SCALAR_OR, tests) : NULL;
}

/* Then 40.40 is as good as 40.4, which unlike it has a native form. */
static bool sees_only_values(const LavExpr *expr, LavTerm constant) {
    return lav_type_is_numeric(constant.type) && expr->kind != LAV_EXPR_SAME_TERM && expr->kind != LAV_EXPR_COALESCE;
}

/* None if one of them would differ each time that it is mentioned. */
static LavScope argument_values(LavTranslator *t, const LavExpr *expr, const LavScope *scope) {
    LavScope values = {0};
    if (!lav_expr_repeatable(expr)) return values;
    for (size_t i = 0; i < expr->args.count; i++) {
        const LavExpr *arg = expr->args.items[i];
        LavBinding value = arg->kind == LAV_EXPR_CONSTANT && sees_only_values(expr, arg->constant)
                               ? lav_binding_constant(t->b, lav_term_canonical(t->arena, arg->constant))
                               : lav_translate_value(t, arg, scope);
        LAV_PUSH(t->arena, &values, value);
    }
    return lav_arena_failed(t->arena) ? (LavScope){0} : values;
}

static const LavScalar *native_comparison(LavTranslator *t, const LavExpr *expr, const LavScope *scope) {
    LavScope args = argument_values(t, expr, scope);
    if (args.count == 0) return NULL;
    const LavBinding *left = &args.items[0], *right = left + 1;
    switch (expr->kind) {
    case LAV_EXPR_EQUAL: return compare(t, LAV_SCALAR_EQUAL, left, right);
    case LAV_EXPR_NOT_EQUAL: return compare(t, LAV_SCALAR_NOT_EQUAL, left, right);
    case LAV_EXPR_LESS: return compare(t, LAV_SCALAR_LESS, left, right);
    case LAV_EXPR_LESS_OR_EQUAL: return compare(t, LAV_SCALAR_LESS_OR_EQUAL, left, right);
    case LAV_EXPR_GREATER: return compare(t, LAV_SCALAR_GREATER, left, right);
    case LAV_EXPR_GREATER_OR_EQUAL: return compare(t, LAV_SCALAR_GREATER_OR_EQUAL, left, right);
    case LAV_EXPR_SAME_TERM: return same_term(t, left, right);
    case LAV_EXPR_BOUND: return lav_binding_is_bound(t->b, left);
    default: return member_of(t, args);
    }
}

static bool is_test(const LavExpr *expr) {
    switch (expr->kind) {
    case LAV_EXPR_CONSTANT:
    case LAV_EXPR_VAR:
    case LAV_EXPR_IF:
    case LAV_EXPR_COALESCE:
    case LAV_EXPR_CALL: return false;
    default: return true;
    }
}

static const LavScalar *connect(LavTranslator *t, LavScalarKind kind, const LavExpr *expr, const LavScope *scope) {
    LavScalars args = {0};
    LAV_EACH (arg, expr->args) LAV_PUSH(t->arena, &args, lav_translate_test(t, arg, scope));
    return lav_apply(t->b, kind, args);
}

static const LavScalar *native_test(LavTranslator *t, const LavExpr *expr, const LavScope *scope) {
    if (!is_test(expr)) {
        LavBinding value = lav_translate_value(t, expr, scope);
        return value.shape.datatype.type == LAV_TYPE_BOOLEAN ? lav_binding_witness(&value) : NULL;
    }
    switch (expr->kind) {
    case LAV_EXPR_EXISTS: return exists(t, expr, scope);
    case LAV_EXPR_OR: return connect(t, LAV_SCALAR_OR, expr, scope);
    case LAV_EXPR_AND: return connect(t, LAV_SCALAR_AND, expr, scope);
    case LAV_EXPR_NOT: return connect(t, LAV_SCALAR_NOT, expr, scope);
    default: return native_comparison(t, expr, scope);
    }
}

/* Native values. Each is false if SQL might not agree with SPARQL. */

static bool all_alike(LavScope values) {
    LAV_EACH (value, values) {
        if (value.shape.kind != LAV_SHAPE_LITERAL || !lav_shape_alike(value.shape, values.items[0].shape)) return false;
    }
    return true;
}

static bool native_coalesce(LavTranslator *t, LavScope values, LavBinding *out) {
    if (values.count == 0 || !all_alike(values)) return false;
    LavScalars parts = {0};
    LavShape shape = values.items[0].shape;
    bool optional = true;
    LAV_EACH (value, values) {
        LAV_PUSH(t->arena, &parts, lav_binding_witness(&value));
        shape = lav_shape_union(shape, value.shape);
        optional &= value.optional;
    }
    *out = lav_binding_of(t->b, shape, lav_apply(t->b, LAV_SCALAR_COALESCE, parts), optional);
    return true;
}

/* Two integers within 32 bits can't overflow 64. */
static bool native_arithmetic(LavTranslator *t, const LavExpr *expr, const LavScope *scope, LavBinding *out) {
    static const struct {
        const char *name;
        LavScalarKind kind;
    } operators[] = {{"+", LAV_SCALAR_ADD}, {"-", LAV_SCALAR_SUBTRACT}, {"*", LAV_SCALAR_MULTIPLY}};
    size_t which = 0;
    while (which < LAV_COUNT(operators) && !lav_same_text(operators[which].name, lav_function_name(expr->function)))
        which++;
    if (which == LAV_COUNT(operators) || expr->args.count != 2) return false;
    LavScope args = argument_values(t, expr, scope);
    LAV_EACH (arg, args) {
        if (arg.shape.datatype.type != LAV_TYPE_INTEGER || !arg.shape.small) return false;
    }
    if (args.count != 2) return false;
    const LavScalar *result = lav_binary(t->b, operators[which].kind, lav_binding_witness(&args.items[0]),
                                         lav_binding_witness(&args.items[1]));
    *out = lav_binding_of(t->b, shape_of(LAV_TYPE_INTEGER), result, args.items[0].optional || args.items[1].optional);
    out->shape.regular = true;
    return true;
}

static bool native_value(LavTranslator *t, const LavExpr *expr, const LavScope *scope, LavBinding *out) {
    if (expr->kind == LAV_EXPR_COALESCE) return native_coalesce(t, argument_values(t, expr, scope), out);
    if (expr->kind == LAV_EXPR_CALL) return native_arithmetic(t, expr, scope, out);
    if (!is_test(expr)) return false;
    *out = lav_binding_of(t->b, shape_of(LAV_TYPE_BOOLEAN), lav_translate_test(t, expr, scope), true);
    return true;
}

/* SQL parsers take little nesting, and the evaluator any. */
static bool is_shallow(const LavExpr *expr, unsigned depth_left) {
    LAV_EACH (arg, expr->args) {
        if (depth_left == 0 || !is_shallow(arg, depth_left - 1)) return false;
    }
    return true;
}

static bool tries_native(const LavTranslator *t, const LavExpr *expr) {
    enum { DEEPEST_IN_SQL = 8 };
    return lav_pass_on(t, LAV_PASS_NATIVE_EXPRESSIONS) && is_shallow(expr, DEEPEST_IN_SQL);
}

LavBinding lav_translate_value(LavTranslator *t, const LavExpr *expr, const LavScope *scope) {
    LavBinding value;
    if (expr->kind == LAV_EXPR_CONSTANT) return lav_binding_constant(t->b, expr->constant);
    if (expr->kind == LAV_EXPR_VAR) return variable(t, expr->var, scope);
    return tries_native(t, expr) && native_value(t, expr, scope, &value) ? value
                                                                         : evaluate(t, LAV_CALL_VALUE, expr, scope);
}

const LavScalar *lav_translate_test(LavTranslator *t, const LavExpr *expr, const LavScope *scope) {
    const LavScalar *test = tries_native(t, expr) ? native_test(t, expr, scope) : NULL;
    if (test) return test;
    LavBinding outcome = evaluate(t, LAV_CALL_TEST, expr, scope);
    return lav_binding_witness(&outcome);
}

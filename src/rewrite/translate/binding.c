#include "rewrite/translate/binding.h"

LavBinding *lav_scope_find(const LavScope *scope, LavVar var) {
    for (size_t i = 0; scope && i < scope->count; i++) {
        if (scope->items[i].var == var) return &scope->items[i];
    }
    return NULL;
}

LavBinding lav_binding_of(LavBuilder *b, LavShape shape, const LavScalar *part, bool optional) {
    LavBinding binding = {.shape = shape, .optional = optional};
    LAV_PUSH(b->arena, &binding.parts, part);
    return binding;
}

LavBinding lav_binding_unbound(LavBuilder *b, LavShape shape) {
    LavBinding binding = {.shape = shape, .optional = true};
    for (size_t i = 0; i < lav_shape_width(shape); i++) LAV_PUSH(b->arena, &binding.parts, &lav_null);
    return binding;
}

bool lav_binding_encode(LavBuilder *b, LavTerm term, LavShape shape, LavBinding *out) {
    LavBuf scratch = {0};
    LavValue *values = LAV_NEW_ARRAY(b->arena, LavValue, lav_shape_width(shape));
    bool encoded = values && lav_shape_encode(b->arena, &scratch, shape, term, values);
    lav_buf_free(&scratch);
    if (!encoded) return false;
    if (shape.kind == LAV_SHAPE_LITERAL) {
        shape.regular = lav_native_is_regular(values[0], shape.datatype.type);
        shape.small = values[0].kind == LAV_VALUE_INTEGER && values[0].integer == (int32_t)values[0].integer;
    }
    *out = (LavBinding){.shape = shape};
    for (size_t i = 0; i < lav_shape_width(shape); i++) LAV_PUSH(b->arena, &out->parts, lav_constant(b, values[i]));
    return true;
}

LavBinding lav_binding_constant(LavBuilder *b, LavTerm term) {
    LavBinding binding;
    bool has_datatype = lav_type_is_literal(term.type) && term.type != LAV_TYPE_LANG_STRING;
    LavShape native = lav_shape_literal((LavDatatype){term.type, term.datatype});
    if (has_datatype && lav_binding_encode(b, term, native, &binding)) return binding;
    return lav_binding_encode(b, term, LAV_TAGGED, &binding) ? binding : lav_binding_unbound(b, LAV_TAGGED);
}

LavTerm lav_binding_term(LavBuilder *b, const LavBinding *binding) {
    LAV_EACH (part, binding->parts) {
        if (part->kind != LAV_SCALAR_CONSTANT) return (LavTerm){0};
    }
    LavValue *values = LAV_NEW_ARRAY(b->arena, LavValue, binding->parts.count);
    if (lav_arena_failed(b->arena)) return (LavTerm){0};
    LAV_EACH (part, binding->parts) values[part_index] = part->value;
    LavBuf scratch = {0};
    LavTerm term = lav_shape_decode(b->arena, &scratch, &binding->shape, values);
    lav_buf_free(&scratch);
    return lav_arena_failed(b->arena) ? (LavTerm){0} : term;
}

const LavScalar *lav_binding_witness(const LavBinding *binding) {
    return lav_scalar_at(binding->parts, lav_shape_witness(binding->shape));
}

const LavScalar *lav_binding_is_bound(LavBuilder *b, const LavBinding *binding) {
    return binding->optional ? lav_unary(b, LAV_SCALAR_NOT_NULL, lav_binding_witness(binding)) : &lav_true;
}

const LavScalar *lav_call(LavBuilder *b, LavCall call, LavScope inputs) {
    LavScalar scalar = {.kind = call.kind == LAV_CALL_FOLD ? LAV_SCALAR_FOLD : LAV_SCALAR_CALL};
    LAV_EACH (input, inputs) {
        LAV_PUSH(b->arena, &call.inputs, (LavCallInput){input.var, input.shape, !input.optional});
        LAV_EACH (part, input.parts) LAV_PUSH(b->arena, &scalar.args, part);
    }
    scalar.call = lav_memdup(b->arena, &call, sizeof call);
    return lav_scalar(b, scalar);
}

const LavScalar *lav_call_on(LavBuilder *b, LavCall call, const LavBinding *input) {
    LavBinding only = *input;
    only.var = 0;
    if (!call.expr) call.expr = lav_expr_var(b->arena, 0);
    return lav_call(b, call, (LavScope){&only, 1, 1});
}

LavBinding lav_binding_widen(LavBuilder *b, const LavBinding *binding, LavShape shape) {
    LavBinding wide = {.var = binding->var, .shape = shape, .optional = binding->optional};
    LavTerm constant = lav_binding_term(b, binding);
    LavBinding encoded;
    if (lav_shape_alike(binding->shape, shape)) {
        LAV_EACH (part, binding->parts) LAV_PUSH(b->arena, &wide.parts, part);
        if (shape.blanks && !binding->shape.blanks)
            LAV_PUSH(b->arena, &wide.parts,
                     lav_binary(b, LAV_SCALAR_WHEN, lav_binding_is_bound(b, binding), &lav_false));
    } else if (lav_binding_encode(b, constant, shape, &encoded)) {
        wide.parts = encoded.parts;
    } else {
        LAV_PUSH(b->arena, &wide.parts, lav_call_on(b, (LavCall){.label = "tag", .result = shape}, binding));
    }
    return wide;
}

LavBinding lav_binding_define(LavBuilder *b, const LavBinding *binding, const char *name, LavDefs *defs) {
    LavBinding defined = *binding;
    defined.parts = (LavScalars){0};
    LAV_EACH (part, binding->parts) {
        const char *part_name = lav_shape_part_name(b->arena, binding->shape, part_index, name);
        LAV_PUSH(b->arena, &defined.parts, lav_define(b, defs, part_name, part));
    }
    return defined;
}

LavBinding lav_binding_coalesce(LavBuilder *b, const LavBinding *first, const LavBinding *second) {
    if (!first->optional) return *first;
    LavShape shape = lav_shape_union(first->shape, second->shape);
    LavBinding left = lav_binding_widen(b, first, shape), right = lav_binding_widen(b, second, shape);
    LavBinding either = {.var = first->var, .shape = shape, .optional = second->optional};
    LAV_EACH (part, left.parts) {
        const LavScalar *other = lav_scalar_at(right.parts, part_index);
        /* A gap in a blank node's key is no reason to take the other's. */
        if (shape.blanks && part_index != lav_shape_witness(shape))
            other = lav_binary(b, LAV_SCALAR_WHEN, lav_unary(b, LAV_SCALAR_IS_NULL, lav_binding_witness(&left)), other);
        LAV_PUSH(b->arena, &either.parts, lav_binary(b, LAV_SCALAR_COALESCE, part, other));
    }
    return either;
}

static const LavScalar *same_parts(LavBuilder *b, const LavBinding *left, const LavBinding *right) {
    bool both_blank = left->shape.blanks && right->shape.blanks;
    size_t width = left->parts.count > right->parts.count ? left->parts.count : right->parts.count;
    LavScalars conditions = {0};
    for (size_t i = 0; i < width; i++) {
        /* The side without blank nodes has a 0 where the other has their numbers. */
        const LavScalar *x = i < left->parts.count ? left->parts.items[i] : &lav_false;
        const LavScalar *y = i < right->parts.count ? right->parts.items[i] : &lav_false;
        bool has_gaps = both_blank && i + 1 < width;
        LAV_PUSH(b->arena, &conditions, lav_binary(b, has_gaps ? LAV_SCALAR_SAME : LAV_SCALAR_EQUAL, x, y));
    }
    return lav_apply(b, LAV_SCALAR_AND, conditions);
}

static const LavScalar *same_as_tagged(LavBuilder *b, const LavBinding *native, const LavBinding *tagged) {
    LavTerm constant = lav_binding_term(b, tagged);
    LavBinding encoded;
    if (constant.type == LAV_TYPE_NONE) {
        encoded = lav_binding_widen(b, native, LAV_TAGGED);
        return same_parts(b, &encoded, tagged);
    }
    LavShape shape = native->shape.kind == LAV_SHAPE_NODE ? lav_shape_node(native->shape.space, false) : native->shape;
    return lav_binding_encode(b, constant, shape, &encoded) ? same_parts(b, native, &encoded) : &lav_false;
}

const LavScalar *lav_binding_same(LavBuilder *b, const LavBinding *left, const LavBinding *right) {
    if (lav_shape_alike(left->shape, right->shape)) return same_parts(b, left, right);
    if (left->shape.kind == LAV_SHAPE_TAGGED) return same_as_tagged(b, right, left);
    if (right->shape.kind == LAV_SHAPE_TAGGED) return same_as_tagged(b, left, right);
    return &lav_false;
}

/* Follows from their being the same, and lets the engine find the native side through an index. */
static const LavScalar *same_when_untagged(LavBuilder *b, const LavBinding *native, const LavBinding *tagged) {
    if (tagged->shape.kind != LAV_SHAPE_TAGGED || native->shape.kind == LAV_SHAPE_TAGGED ||
        lav_binding_witness(tagged)->kind == LAV_SCALAR_CONSTANT)
        return &lav_true;
    if (native->shape.blanks)
        return lav_binary(b, LAV_SCALAR_EQUAL, lav_binding_witness(native),
                          lav_call_on(b, (LavCall){.kind = LAV_CALL_BLANK_NUMBER, .label = "blank number"}, tagged));
    LavBinding untagged = {.shape = native->shape};
    for (size_t i = 0; i < native->parts.count; i++) {
        LavCall untag = {.label = "untag", .result = native->shape, .part = i};
        LAV_PUSH(b->arena, &untagged.parts, lav_call_on(b, untag, tagged));
    }
    return same_parts(b, native, &untagged);
}

static const LavScalar *fits(LavBuilder *b, const LavBinding *bound, const LavBinding *optional) {
    LavScalar test = {.kind = LAV_SCALAR_FITS, .shape = lav_memdup(b->arena, &bound->shape, sizeof bound->shape)};
    LAV_EACH (part, bound->parts) LAV_PUSH(b->arena, &test.args, part);
    LAV_EACH (part, optional->parts) LAV_PUSH(b->arena, &test.args, part);
    return lav_scalar(b, test);
}

const LavScalar *lav_binding_compatible(LavBuilder *b, const LavBinding *left, const LavBinding *right) {
    bool parallel = lav_shape_alike(left->shape, right->shape) && !left->shape.blanks && !right->shape.blanks;
    if (parallel && left->optional != right->optional)
        return left->optional ? fits(b, right, left) : fits(b, left, right);

    LavScalars same = {0}, ways = {0};
    LAV_PUSH(b->arena, &same, lav_binding_same(b, left, right));
    if (!left->optional && !right->optional) {
        LAV_PUSH(b->arena, &same, same_when_untagged(b, left, right));
        LAV_PUSH(b->arena, &same, same_when_untagged(b, right, left));
    }
    if (left->optional) LAV_PUSH(b->arena, &ways, lav_unary(b, LAV_SCALAR_IS_NULL, lav_binding_witness(left)));
    if (right->optional) LAV_PUSH(b->arena, &ways, lav_unary(b, LAV_SCALAR_IS_NULL, lav_binding_witness(right)));
    LAV_PUSH(b->arena, &ways, lav_apply(b, LAV_SCALAR_AND, same));
    return lav_apply(b, LAV_SCALAR_OR, ways);
}

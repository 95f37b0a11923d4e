/* VALUES. A column is native, or a key, where all its terms allow, so that joining it can use an index. */
#include "rewrite/translate/translator.h"

static LavTerm cell(const LavOp *op, size_t row, size_t column) {
    return op->cells[row * op->vars.count + column];
}

static LavShape term_shape(LavTranslator *t, LavTerm term) {
    LavBinding encoded;
    LAV_EACH (space, t->model->spaces) {
        /* A space that is spelt out would take any IRI, also one of another space. */
        if (space->iri && lav_binding_encode(t->b, term, lav_shape_node(space, false), &encoded)) return encoded.shape;
    }
    return lav_binding_constant(t->b, term).shape;
}

static LavBinding column_binding(LavTranslator *t, const LavOp *op, size_t column) {
    LavBinding binding = {.var = op->vars.items[column], .shape = LAV_TAGGED};
    bool first = true;
    for (size_t row = 0; row < op->row_count; row++) {
        LavTerm term = cell(op, row, column);
        binding.optional |= term.type == LAV_TYPE_NONE;
        if (term.type == LAV_TYPE_NONE) continue;
        binding.shape = first ? term_shape(t, term) : lav_shape_union(binding.shape, term_shape(t, term));
        first = false;
    }
    return binding;
}

LavSolutions lav_translate_values(LavTranslator *t, const LavOp *op) {
    LavRel values = {.kind = LAV_REL_VALUES, .count = op->row_count};
    LavSolutions solutions = {0};
    LAV_EACH (var, op->vars) {
        LavBinding binding = column_binding(t, op, var_index);
        for (size_t part = 0; part < lav_shape_width(binding.shape); part++)
            LAV_PUSH(t->arena, &binding.parts, lav_define(t->b, &values.defs, lav_var_name(t, var), NULL));
        LAV_PUSH(t->arena, &solutions.scope, binding);
    }
    for (size_t row = 0; row < op->row_count; row++) {
        LAV_EACH (binding, solutions.scope) {
            LavBinding term;
            if (!lav_binding_encode(t->b, cell(op, row, binding_index), binding.shape, &term))
                term = lav_binding_unbound(t->b, binding.shape);
            LAV_EACH (part, term.parts) LAV_PUSH(t->arena, &values.scalars, part);
        }
    }
    solutions.rel = lav_rel(t->b, values);
    return solutions;
}

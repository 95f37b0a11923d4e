/* CONSTRUCT and DESCRIBE (sections 16.2 and 16.4 of the standard), as solutions that are each a triple. */
#include "rewrite/translate/recursion.h"
#include "rewrite/translate/triple.h"

typedef LAV_VEC(LavSlot) Slots;

/* A table of slots, whose rows are all filled in from each solution. */
typedef struct {
    LavTranslator *t;
    LavSolutions solutions;
    LavMap blanks;        /* from a label in the template to its LavBinding */
    const LavScalar *row; /* which one, from 0 */
    size_t row_count;
} Template;

static const LavScalar *test_of(LavTranslator *t, const char *function, const LavBinding *term) {
    const LavExpr *argument = lav_expr_var(t->arena, 0);
    LavCall call = {.kind = LAV_CALL_TEST, .label = function, .expr = lav_expr_call(t->arena, function, &argument, 1)};
    return lav_call_on(t->b, call, term);
}

/* Templates */

static void draw_blank(Template *template, LavSlot slot) {
    LavTranslator *t = template->t;
    if (slot.is_var || slot.term.type != LAV_TYPE_BLANK || lav_map_get(&template->blanks, slot.term.text)) return;
    LavCall call = {.label = "BNODE()", .expr = lav_expr_call(t->arena, "BNODE", NULL, 0), .result = LAV_TAGGED};
    LavBinding node = lav_binding_of(t->b, LAV_TAGGED, lav_call(t->b, call, (LavScope){0}), false);
    node = lav_compute_once(t, node, "blank", &template->solutions);
    const LavBinding *kept = lav_memdup(t->arena, &node, sizeof node);
    if (kept) lav_map_put(t->arena, &template->blanks, slot.term.text, kept);
}

static LavBinding term_of(const Template *template, LavSlot slot) {
    LavBuilder *b = template->t->b;
    if (!slot.is_var && slot.term.type != LAV_TYPE_BLANK) return lav_binding_constant(b, slot.term);
    const LavBinding *found = slot.is_var ? lav_scope_find(&template->solutions.scope, slot.var)
                                          : lav_map_get(&template->blanks, slot.term.text);
    return found ? *found : lav_binding_unbound(b, LAV_TAGGED);
}

/* The solutions are found once, and each goes through the rows in turn. */
static void repeat_for_rows(Template *template, size_t count) {
    LavTranslator *t = template->t;
    LavRel rows = {.kind = LAV_REL_VALUES, .count = template->row_count = count};
    if (count == 1) return;
    template->row = lav_define(t->b, &rows.defs, "row", NULL);
    for (size_t i = 0; i < count; i++) LAV_PUSH(t->arena, &rows.scalars, lav_integer(t->b, (int64_t)i));
    const LavRel *once = lav_rel_over(t->b, (LavRel){.kind = LAV_REL_SLICE, .limit = -1}, template->solutions.rel);
    const LavRel *inner =
        lav_rel_over(t->b, (LavRel){.kind = LAV_REL_SLICE, .limit = -1, .stored = true}, lav_rel(t->b, rows));
    template->solutions.rel = lav_rel_pair(t->b, LAV_REL_JOIN, once, inner, (LavScalars){0});
}

/* The one of `values` that belongs to the current row. */
static const LavScalar *by_row(const Template *template, LavScalars values) {
    LavBuilder *b = template->t->b;
    if (template->row_count == 1) return lav_scalar_at(values, 0);
    LavScalars cases = {0};
    LAV_EACH (value, values) {
        LAV_PUSH(b->arena, &cases,
                 lav_binary(b, LAV_SCALAR_EQUAL, template->row, lav_integer(b, (int64_t)value_index)));
        LAV_PUSH(b->arena, &cases, value);
    }
    return lav_apply(b, LAV_SCALAR_WHEN, cases);
}

static LavBinding column_of(const Template *template, Slots slots, LavVar var) {
    LavBuilder *b = template->t->b;
    LavScope terms = {0};
    LAV_EACH (slot, slots) LAV_PUSH(b->arena, &terms, term_of(template, slot));
    LavBinding column = {.var = var, .shape = terms.count ? terms.items[0].shape : LAV_TAGGED};
    LAV_EACH (term, terms) column.shape = lav_shape_union(column.shape, term.shape);
    LAV_EACH (term, terms) terms.items[term_index] = lav_binding_widen(b, &term, column.shape);
    for (size_t part = 0; part < lav_shape_width(column.shape); part++) {
        LavScalars values = {0};
        LAV_EACH (term, terms) LAV_PUSH(b->arena, &values, lav_scalar_at(term.parts, part));
        LAV_PUSH(b->arena, &column.parts, by_row(template, values));
    }
    return column;
}

/* CONSTRUCT */

/* Whether the slot has an IRI, or with `or_blank` a blank node. */
static const LavScalar *has_resource(const Template *template, LavSlot slot, bool or_blank) {
    LavTranslator *t = template->t;
    if (!slot.is_var) return lav_type_is_literal(slot.term.type) ? &lav_false : &lav_true;
    LavBinding term = term_of(template, slot);
    if (term.shape.kind == LAV_SHAPE_LITERAL) return &lav_false;
    if (!or_blank) return test_of(t, "isIRI", &term);
    return term.shape.kind == LAV_SHAPE_NODE ? lav_binding_is_bound(t->b, &term)
                                             : lav_unary(t->b, LAV_SCALAR_NOT, test_of(t, "isLiteral", &term));
}

static const LavScalar *is_triple(const Template *template, LavTriple triple) {
    LavBuilder *b = template->t->b;
    LavBinding object = term_of(template, triple.object);
    const LavScalar *both = lav_binary(b, LAV_SCALAR_AND, has_resource(template, triple.subject, true),
                                       has_resource(template, triple.predicate, false));
    return lav_binary(b, LAV_SCALAR_AND, both, lav_binding_is_bound(b, &object));
}

LavSolutions lav_construct(LavTranslator *t, LavSolutions solutions, LavVars parts) {
    LavTriples triples = t->algebra->construct;
    if (!triples.count) return lav_solutions_none(t);
    Template template = {.t = t, .solutions = solutions};
    Slots columns[3] = {0};
    LavScalars valid = {0};
    LAV_EACH (triple, triples) {
        const LavSlot slots[] = {triple.subject, triple.predicate, triple.object};
        for (size_t i = 0; i < LAV_COUNT(slots); i++) {
            draw_blank(&template, slots[i]);
            LAV_PUSH(t->arena, &columns[i], slots[i]);
        }
        LAV_PUSH(t->arena, &valid, is_triple(&template, triple));
    }
    repeat_for_rows(&template, triples.count);
    LavSolutions filled = {.rel = lav_rel_filter(t->b, template.solutions.rel, by_row(&template, valid))};
    LAV_EACH (var, parts) LAV_PUSH(t->arena, &filled.scope, column_of(&template, columns[var_index], var));
    return lav_solutions_distinct(t, filled);
}

/* DESCRIBE */

/* Those that the query names count even if its pattern has no solution. */
static LavSolutions described(LavTranslator *t, LavSolutions solutions, LavVar var) {
    Slots variables = {0};
    LAV_VEC(LavTerm) constants = {0};
    LavSolutionsList kinds = {0};
    LAV_EACH (slot, t->algebra->describe) {
        if (slot.is_var) LAV_PUSH(t->arena, &variables, slot);
        if (!slot.is_var) LAV_PUSH(t->arena, &constants, slot.term);
    }
    LavOp values = {
        .kind = LAV_OP_VALUES, .vars = {&var, 1, 1}, .cells = constants.items, .row_count = constants.count};
    if (constants.count) LAV_PUSH(t->arena, &kinds, lav_translate_values(t, &values));
    if (variables.count) {
        Template template = {.t = t, .solutions = solutions};
        repeat_for_rows(&template, variables.count);
        LavBinding node = column_of(&template, variables, var);
        LavSolutions found = {.rel = lav_rel_filter(t->b, template.solutions.rel,
                                                    lav_unary(t->b, LAV_SCALAR_NOT_NULL, lav_binding_witness(&node)))};
        LAV_PUSH(t->arena, &found.scope, node);
        LAV_PUSH(t->arena, &kinds, found);
    }
    return lav_solutions_union(t, kinds);
}

enum { DONE, TO_DESCRIBE }; /* the states, as false and true */

static LavBinding state_at(LavTranslator *t, const LavBinding *object) {
    LavBinding state = lav_state(t, DONE);
    bool may_be_blank =
        object && object->shape.kind != LAV_SHAPE_LITERAL && lav_binding_term(t->b, object).type == LAV_TYPE_NONE;
    return may_be_blank ? lav_binding_of(t->b, state.shape, test_of(t, "isBlank", object), false) : state;
}

/* Each node begins as the object of no triple. It is followed, and after it the objects that are blank. */
LavSolutions lav_describe(LavTranslator *t, LavSolutions solutions, LavVars parts) {
    LavVar subject = parts.items[0], predicate = parts.items[1], object = parts.items[2];
    LavVar state = lav_fresh_var(t, "state"), vars[] = {subject, predicate, object, state};
    LavMove move = {.states = {(size_t[]){TO_DESCRIBE}, 1, 1}};
    LavRecursion recursion = {.first = described(t, solutions, object),
                              .vars = {vars, LAV_COUNT(vars), 0},
                              .at = object,
                              .from = subject,
                              .state = state,
                              .moves = {&move, 1, 1}};
    const LavBinding *nodes = lav_scope_find(&recursion.first.scope, object);
    if (!nodes) return lav_solutions_none(t);
    LavTriple any = {lav_var_slot(subject), lav_var_slot(predicate), lav_var_slot(object), t->algebra->where};
    LavMatch match = lav_match_onwards(t, any, nodes->shape);
    lav_add_triple_branches(t, &match, &move.edges);
    lav_solutions_bind(t, &recursion.first, state, lav_state(t, TO_DESCRIBE));
    LAV_EACH (edge, move.edges)
        lav_solutions_bind(t, &move.edges.items[edge_index], state, state_at(t, lav_scope_find(&edge.scope, object)));
    LavSolutions triples = lav_translate_recursion(t, recursion);
    const LavBinding *stated = lav_scope_find(&triples.scope, predicate);
    if (stated) triples.rel = lav_rel_filter(t->b, triples.rel, lav_binding_is_bound(t->b, stated));
    return triples;
}

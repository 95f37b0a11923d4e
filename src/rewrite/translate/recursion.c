#include "rewrite/translate/recursion.h"

#include "rewrite/translate/graph.h"

/* Each edge is a step of its own, since then it can be looked up by an index; but engines limit their number. */
enum { MOST_STEPS = 200 };

typedef struct {
    LavTranslator *t;
    LavRecursion asked;
    LavScope held; /* the solutions' shapes, without parts */
    bool provenance;
    LavRel rel;
    LavVar move; /* in an edge that stands for all the moves: the number of its own */
} Builder;

/* States */

LavBinding lav_state(LavTranslator *t, size_t number) {
    return lav_binding_of(t->b, lav_shape_literal(lav_datatype_of(LAV_TYPE_INTEGER)),
                          lav_integer(t->b, (int64_t)number), false);
}

const LavScalar *lav_in_state(LavTranslator *t, const LavScope *scope, LavVar var, LavStates states) {
    const LavBinding *state = lav_scope_find(scope, var);
    if (!state || !states.count) return &lav_true;
    LavScalars args = {0};
    LAV_PUSH(t->arena, &args, lav_binding_witness(state));
    LAV_EACH (number, states) LAV_PUSH(t->arena, &args, lav_integer(t->b, (int64_t)number));
    return lav_apply(t->b, states.count > 1 ? LAV_SCALAR_IN : LAV_SCALAR_EQUAL, args);
}

/* Edges */

static LavSolutions without_blanks(LavTranslator *t, LavSolutions edge, LavBinding from) {
    edge.rel =
        lav_rel_filter(t->b, edge.rel, lav_binary(t->b, LAV_SCALAR_EQUAL, lav_binding_witness(&from), &lav_false));
    from.shape.blanks = false;
    from.parts.count = from.parts.count ? from.parts.count - 1 : 0;
    lav_solutions_bind(t, &edge, from.var, from);
    return edge;
}

static LavSolutions only_blanks(LavTranslator *t, LavSolutions edge, LavBinding from) {
    const LavScalar *is_blank = lav_binary(t->b, LAV_SCALAR_NOT_EQUAL, lav_binding_witness(&from), &lav_false);
    edge.rel = lav_rel_filter(t->b, edge.rel, is_blank);
    return edge;
}

/* Adds each variable's shape, and returns how many of the first columns no edge changes. */
static size_t find_shapes(LavTranslator *t, const LavRecursion *r, LavScope *held) {
    size_t fixed = 0;
    bool any_changes = false;
    LavVars vars = lav_with_graph(t, r->vars);
    LAV_EACH (var, vars) {
        const LavBinding *first = lav_scope_find(&r->first.scope, var);
        LavBinding binding = {.var = var, .shape = first ? first->shape : LAV_TAGGED, .optional = !first};
        bool has_shape = first;
        LAV_EACH (move, r->moves) {
            LAV_EACH (edge, move.edges) {
                const LavBinding *given = lav_scope_find(&edge.scope, var);
                if (!given) continue;
                binding.shape = has_shape ? lav_shape_union(binding.shape, given->shape) : given->shape;
                has_shape = any_changes = true;
            }
        }
        if (!any_changes) fixed += lav_shape_width(binding.shape);
        LAV_PUSH(t->arena, held, binding);
    }
    return fixed;
}

static bool has_too_many_steps(const LavTranslator *t, const LavRecursion *r) {
    size_t steps = 0;
    LAV_EACH (move, r->moves) steps += move.edges.count * (t->options->provenance ? 2 : 1);
    return steps > MOST_STEPS;
}

static void unite_edges_of_each_move(LavTranslator *t, LavRecursion *r) {
    for (size_t i = 0; i < r->moves.count; i++) {
        LavSolutions united = lav_solutions_union(t, r->moves.items[i].edges);
        r->moves.items[i].edges = (LavSolutionsList){0};
        LAV_PUSH(t->arena, &r->moves.items[i].edges, united);
    }
}

static LavSolutions all_moves_as_one_edge(const Builder *b) {
    LavSolutionsList edges = {0};
    LAV_EACH (move, b->asked.moves) {
        LAV_EACH (edge, move.edges) {
            lav_solutions_bind(b->t, &edge, b->move, lav_state(b->t, move_index));
            LAV_PUSH(b->t->arena, &edges, edge);
        }
    }
    return lav_solutions_union(b->t, edges);
}

/* Steps */

/* `states` is NULL for the edge of all the moves. */
static const LavScalar *may_take(const Builder *b, const LavScope *solution, const LavScope *edge,
                                 const LavStates *states) {
    LavTranslator *t = b->t;
    if (states) return lav_in_state(t, solution, b->asked.state, *states);
    LavScalars cases = {0};
    LAV_EACH (move, b->asked.moves) {
        size_t number = move_index;
        const LavScalar *is_this = lav_in_state(t, edge, b->move, (LavStates){&number, 1, 1});
        LAV_PUSH(t->arena, &cases,
                 lav_binary(t->b, LAV_SCALAR_AND, is_this, may_take(b, solution, edge, &move.states)));
    }
    return lav_apply(t->b, LAV_SCALAR_OR, cases);
}

static void add_step(Builder *b, LavSolutions edge, const LavStates *states, bool keeps_provenance) {
    LavTranslator *t = b->t;
    LavRel previous = {.kind = LAV_REL_PREVIOUS};
    LavSolutions solution = lav_define_solutions(t, b->held, b->provenance, &previous.defs);
    const LavBinding *at = lav_scope_find(&solution.scope, b->asked.at),
                     *from = lav_scope_find(&edge.scope, b->asked.from);
    if (!at || !from) return;
    LavScalars conditions = {0};
    lav_add_conjuncts(t->b, &conditions, may_take(b, &solution.scope, &edge.scope, states));
    lav_add_conjuncts(t->b, &conditions, lav_binding_compatible(t->b, at, from));
    const LavBinding *graph = t->graph->varies ? lav_scope_find(&edge.scope, t->graph->var) : NULL;
    const LavBinding *own_graph = graph ? lav_scope_find(&solution.scope, graph->var) : NULL;
    if (own_graph) lav_add_conjuncts(t->b, &conditions, lav_binding_same(t->b, own_graph, graph));
    LavSolutions next = {lav_rel_pair(t->b, LAV_REL_JOIN, lav_rel(t->b, previous), edge.rel, conditions),
                         lav_scope_over(t, &edge.scope, &solution.scope),
                         keeps_provenance ? solution.provenance : edge.provenance};
    LAV_PUSH(t->arena, &b->rel.inputs, lav_union_branch(t, next, &b->held, b->provenance));
}

/* A list of wrappers would grow for ever round a cycle. So a row names one edge's, and there are rows for each edge. */
static void add_steps(Builder *b, LavSolutions edge, const LavStates *states) {
    add_step(b, edge, states, false);
    if (b->provenance) add_step(b, edge, states, true);
}

/* From a tagged term, an index finds an IRI by its key and a blank node by its number. */
static void add_edge(Builder *b, LavSolutions edge, const LavStates *states) {
    const LavBinding *at = lav_scope_find(&b->held, b->asked.at), *from = lav_scope_find(&edge.scope, b->asked.from);
    if (!at || !from) return;
    if (at->shape.kind == LAV_SHAPE_TAGGED && from->shape.blanks && from->shape.space->key.count) {
        add_steps(b, without_blanks(b->t, edge, *from), states);
        edge = only_blanks(b->t, edge, *from);
    }
    add_steps(b, edge, states);
}

static void add_edges(Builder *b) {
    if (has_too_many_steps(b->t, &b->asked)) {
        b->move = lav_fresh_var(b->t, "move");
        add_edge(b, all_moves_as_one_edge(b), NULL);
        return;
    }
    LAV_EACH (move, b->asked.moves)
        LAV_EACH (edge, move.edges) add_edge(b, edge, &move.states);
}

LavSolutions lav_translate_recursion(LavTranslator *t, LavRecursion recursion) {
    if (has_too_many_steps(t, &recursion)) unite_edges_of_each_move(t, &recursion);
    Builder b = {t, recursion, .provenance = t->options->provenance, .rel.kind = LAV_REL_RECURSIVE};
    b.rel.count = find_shapes(t, &recursion, &b.held);
    recursion.first.provenance = NULL;
    LAV_PUSH(t->arena, &b.rel.inputs, lav_union_branch(t, recursion.first, &b.held, b.provenance));
    add_edges(&b);
    LavSolutions reached = lav_define_solutions(t, b.held, b.provenance, &b.rel.defs);
    reached.rel = lav_rel(t->b, b.rel);
    return b.provenance ? lav_solutions_distinct(t, reached) : reached;
}

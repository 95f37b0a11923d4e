#include "rewrite/translate/recursion.h"

#include "rewrite/translate/graph.h"

/* Each branch is a step of its own, since then it can be looked up by an index; but engines limit their number. */
enum { MOST_STEPS = 200 };

typedef struct {
    LavTranslator *t;
    LavRecursion asked;
    LavScope state; /* shapes without parts */
    bool provenance;
    LavRel rel;
} Builder;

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

static LavScope state_of(LavTranslator *t, const LavRecursion *r) {
    LavScope state = {0};
    LavVars vars = lav_with_graph(t, r->vars);
    LAV_EACH (var, vars) {
        const LavBinding *first = lav_scope_find(&r->first.scope, var);
        LavBinding held = {.var = var, .shape = first ? first->shape : LAV_TAGGED, .optional = !first};
        bool has_shape = first;
        LAV_EACH (edge, r->edges) {
            const LavBinding *given = lav_scope_find(&edge.scope, var);
            if (given) held.shape = has_shape ? lav_shape_union(held.shape, given->shape) : given->shape;
            has_shape |= given != NULL;
        }
        LAV_PUSH(t->arena, &state, held);
    }
    return state;
}

/* Steps */

static void add_step(Builder *b, LavSolutions edge, bool keeps_provenance) {
    LavTranslator *t = b->t;
    LavRel previous = {.kind = LAV_REL_PREVIOUS};
    LavSolutions solution = lav_define_solutions(t, b->state, b->provenance, &previous.defs);
    const LavBinding *at = lav_scope_find(&solution.scope, b->asked.at),
                     *from = lav_scope_find(&edge.scope, b->asked.from);
    if (!at || !from) return;
    LavScalars conditions = {0};
    const LavBinding *goes_on = b->asked.only_if ? lav_scope_find(&solution.scope, *b->asked.only_if) : NULL;
    if (goes_on) LAV_PUSH(t->arena, &conditions, lav_binding_witness(goes_on));
    lav_add_conjuncts(t->b, &conditions, lav_binding_compatible(t->b, at, from));
    const LavBinding *graph = t->graph->varies ? lav_scope_find(&edge.scope, t->graph->var) : NULL;
    const LavBinding *own_graph = graph ? lav_scope_find(&solution.scope, graph->var) : NULL;
    if (own_graph) lav_add_conjuncts(t->b, &conditions, lav_binding_same(t->b, own_graph, graph));
    LavSolutions next = {lav_rel_pair(t->b, LAV_REL_JOIN, lav_rel(t->b, previous), edge.rel, conditions),
                         lav_scope_over(t, &edge.scope, &solution.scope),
                         keeps_provenance ? solution.provenance : edge.provenance};
    LAV_PUSH(t->arena, &b->rel.inputs, lav_union_branch(t, next, &b->state, b->provenance));
}

/* A list of wrappers would grow for ever round a cycle. So a row names one edge's, and there are rows for each edge. */
static void add_steps(Builder *b, LavSolutions edge) {
    add_step(b, edge, false);
    if (b->provenance) add_step(b, edge, true);
}

/* From a tagged term, an index finds an IRI by its key and a blank node by its number. */
static void add_edge(Builder *b, LavSolutions edge) {
    const LavBinding *at = lav_scope_find(&b->state, b->asked.at), *from = lav_scope_find(&edge.scope, b->asked.from);
    if (!at || !from) return;
    if (at->shape.kind == LAV_SHAPE_TAGGED && from->shape.blanks && from->shape.space->key.count) {
        add_steps(b, without_blanks(b->t, edge, *from));
        edge = only_blanks(b->t, edge, *from);
    }
    add_steps(b, edge);
}

static size_t count_fixed_columns(const Builder *b) {
    size_t count = 0;
    LAV_EACH (held, b->state) {
        LAV_EACH (edge, b->asked.edges)
            if (lav_scope_find(&edge.scope, held.var)) return count;
        count += lav_shape_width(held.shape);
    }
    return count;
}

LavSolutions lav_translate_recursion(LavTranslator *t, LavRecursion recursion) {
    LavSolutions one;
    if (recursion.edges.count > (t->options->provenance ? MOST_STEPS / 2 : MOST_STEPS)) {
        one = lav_solutions_union(t, recursion.edges);
        recursion.edges = (LavSolutionsList){&one, 1, 1};
    }
    Builder b = {t, recursion, state_of(t, &recursion), t->options->provenance, {.kind = LAV_REL_RECURSIVE}};
    recursion.first.provenance = NULL;
    LAV_PUSH(t->arena, &b.rel.inputs, lav_union_branch(t, recursion.first, &b.state, b.provenance));
    LAV_EACH (edge, recursion.edges) add_edge(&b, edge);
    b.rel.count = count_fixed_columns(&b);
    LavSolutions reached = lav_define_solutions(t, b.state, b.provenance, &b.rel.defs);
    reached.rel = lav_rel(t->b, b.rel);
    return b.provenance ? lav_solutions_distinct(t, reached) : reached;
}

#include "rewrite/translate/graph.h"

#include "rewrite/translate/statements.h"

static bool lists(const LavTexts *iris, LavStr iri) {
    return !iris || lav_texts_have(*iris, iri);
}

static bool has_dataset_clause(const LavAlgebra *algebra) {
    return algebra->from.count || algebra->from_named.count;
}

static const LavActiveGraph *new_graph(LavTranslator *t, LavActiveGraph graph) {
    static const LavActiveGraph whole = {0};
    const LavActiveGraph *copy = lav_memdup(t->arena, &graph, sizeof graph);
    return copy ? copy : &whole;
}

const LavActiveGraph *lav_default_graph(LavTranslator *t) {
    return new_graph(t, (LavActiveGraph){.is_named = has_dataset_clause(t->algebra), .among = &t->algebra->from});
}

bool lav_graph_has_wrapper(const LavTranslator *t, const LavWrapper *wrapper) {
    return lists(t->graph->among, lav_str(wrapper->id.iri));
}

void lav_match_graph(LavTranslator *t, LavSolutions *triples, LavBinding name, LavScalars *conditions) {
    if (t->graph->among) lav_add_conjuncts(t->b, conditions, lav_is_one_of(t, &name, *t->graph->among));
    name.var = t->graph->var;
    if (t->graph->varies) LAV_PUSH(t->arena, &triples->scope, name);
}

LavVars lav_with_graph(LavTranslator *t, LavVars vars) {
    if (!t->graph->varies) return vars;
    LavVars all = {0};
    LAV_EACH (var, vars) LAV_PUSH(t->arena, &all, var);
    LAV_PUSH(t->arena, &all, t->graph->var);
    return all;
}

/* Names */

static LavSolutions wrapper_names(LavTranslator *t) {
    LavRel values = {.kind = LAV_REL_VALUES};
    LavBinding name = lav_binding_of(t->b, LAV_TAGGED, lav_define(t->b, &values.defs, "graph", NULL), false);
    name.var = t->graph->var;
    LavWrappers wrappers = lav_declared_wrappers(t->arena, t->model);
    LAV_EACH (wrapper, wrappers) {
        if (!wrapper->id.iri || !lav_graph_has_wrapper(t, wrapper)) continue;
        LavBinding iri = lav_binding_constant(t->b, lav_iri(lav_str(wrapper->id.iri)));
        values.count += LAV_PUSH(t->arena, &values.scalars, lav_binding_witness(&iri));
    }
    LavSolutions names = {.rel = lav_rel(t->b, values)};
    LAV_PUSH(t->arena, &names.scope, name);
    return names;
}

static LavSolutions graph_names(LavTranslator *t) {
    LavSolutions kinds[] = {wrapper_names(t), {0}};
    if (!t->model->rdf_wrappers.count) return kinds[0];
    kinds[1] = lav_rdf_graph_names(t);
    return lav_solutions_distinct(t, lav_solutions_union(t, (LavSolutionsList){kinds, 2, 2}));
}

LavSolutions lav_in_each_graph(LavTranslator *t, LavSolutions solutions) {
    if (!t->graph->varies || lav_scope_find(&solutions.scope, t->graph->var)) return solutions;
    return lav_solutions_join(t, (LavSolutionsList){(LavSolutions[]){graph_names(t), solutions}, 2, 2});
}

/* GRAPH */

/* A pattern that reads no triple has solutions even in an empty graph, but none in one that does not exist. */
static const LavScalar *graph_exists(LavTranslator *t) {
    LavSolutions wrappers = wrapper_names(t);
    if (!lav_rel_is_empty(wrappers.rel)) return &lav_true;
    if (!t->model->rdf_wrappers.count) return &lav_false;
    return lav_scalar(t->b, (LavScalar){.kind = LAV_SCALAR_EXISTS, .rel = lav_rdf_graph_names(t).rel});
}

static LavSolutions name_graph(LavTranslator *t, LavSolutions solutions, LavSlot name) {
    LavSolutions named = {.provenance = solutions.provenance};
    LavScalars conditions = {0};
    LAV_EACH (binding, solutions.scope) {
        if (binding.var == t->graph->var) binding.var = name.var;
        lav_scope_join(t, &named.scope, binding, &conditions);
    }
    if (!name.is_var) lav_add_conjuncts(t->b, &conditions, graph_exists(t));
    named.rel = lav_rel_filter_all(t->b, solutions.rel, conditions);
    return named;
}

LavSolutions lav_translate_graph(LavTranslator *t, const LavOp *op, const LavScope *known) {
    const LavActiveGraph *around = t->graph;
    const LavTexts *among = has_dataset_clause(t->algebra) ? &t->algebra->from_named : NULL;
    if (!op->name.is_var) {
        LavTexts *one = LAV_NEW(t->arena, LavTexts);
        if (!one || !lists(among, op->name.term.text)) return lav_solutions_none(t);
        LAV_PUSH(t->arena, one, lav_str_copy(t->arena, op->name.term.text).data);
        if (lav_arena_failed(t->arena)) return lav_solutions_none(t);
        among = one;
    }
    t->graph = new_graph(
        t, (LavActiveGraph){
               .is_named = true, .among = among, .varies = op->name.is_var, .var = lav_fresh_var(t, "graph")});
    LavSolutions solutions = name_graph(t, lav_translate_op(t, op->left, known), op->name);
    t->graph = around;
    return lav_in_each_graph(t, solutions);
}

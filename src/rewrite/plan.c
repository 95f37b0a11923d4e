#include "rewrite/plan.h"

#include "rewrite/pass/pass.h"
#include "rewrite/translate/graph.h"
#include "rewrite/ucq/ucq.h"
#include "rewrite/walk/tree.h"

static bool has_paths(LavArena *arena, const LavAlgebra *algebra) {
    LavTreeContents contents = lav_tree_contents(arena, algebra->op);
    LAV_EACH (op, contents.ops)
        if (op->kind == LAV_OP_PATH) return true;
    return false;
}

static bool gives_graph(const LavAlgebra *algebra) {
    return algebra->form == LAV_FORM_CONSTRUCT || algebra->form == LAV_FORM_DESCRIBE;
}

LavTexts lav_answer_columns(LavArena *arena, const LavAlgebra *algebra) {
    static const char *const of_triples[] = {"subject", "predicate", "object"};
    LavTexts names = {0};
    for (size_t i = 0; gives_graph(algebra) && i < LAV_COUNT(of_triples); i++) LAV_PUSH(arena, &names, of_triples[i]);
    LAV_EACH (var, algebra->columns) LAV_PUSH(arena, &names, algebra->var_names.items[var]);
    return names;
}

static LavVars triple_columns(LavTranslator *t) {
    LavTexts names = lav_answer_columns(t->arena, t->algebra);
    LavVars columns = {0};
    LAV_EACH (name, names) LAV_PUSH(t->arena, &columns, lav_fresh_var(t, name));
    return columns;
}

static const LavRel *project_outputs(LavTranslator *t, LavSolutions solutions, LavVars columns, LavPlan *plan) {
    LavRel project = {.kind = LAV_REL_PROJECT};
    LAV_EACH (var, columns) {
        const LavBinding *found = lav_scope_find(&solutions.scope, var);
        LavBinding binding = found ? *found : lav_binding_unbound(t->b, LAV_TAGGED);
        lav_binding_define(t->b, &binding, lav_var_name(t, var), &project.defs);
        LAV_PUSH(t->arena, &plan->outputs, (LavOutput){lav_var_name(t, var), binding.shape});
    }
    if (plan->provenance)
        lav_define(t->b, &project.defs, "provenance", lav_provenance_or_none(t, solutions.provenance));
    return lav_rel_over(t->b, project, solutions.rel);
}

static LavStatus translate(LavTranslator t, LavPlan *plan) {
    LavQueryForm form = t.algebra->form;
    *plan = (LavPlan){.builder = {t.arena, t.options->monitor, .start_size = lav_arena_size(t.arena)},
                      .is_ask = form == LAV_FORM_ASK,
                      .is_graph = gives_graph(t.algebra),
                      .provenance = t.options->provenance};
    t.b = &plan->builder;
    t.graph = lav_default_graph(&t);
    t.has_paths = has_paths(t.arena, t.algebra);
    LavVars columns = plan->is_graph ? triple_columns(&t) : t.algebra->columns;
    LAV_TRY(lav_arena_status(t.arena, t.err));
    if (t.options->kind == LAV_PLAN_UCQ) LAV_TRY(lav_ucq_pattern(t.algebra, &t.ucq, t.err));
    LavSolutions solutions = lav_translate_op(&t, t.algebra->op, NULL);
    if (plan->is_ask) solutions.rel = lav_rel_over(t.b, (LavRel){.kind = LAV_REL_SLICE, .limit = 1}, solutions.rel);
    if (plan->is_graph) solutions = (form == LAV_FORM_CONSTRUCT ? lav_construct : lav_describe)(&t, solutions, columns);
    LAV_EACH (var, columns)
        if (lav_same_text(lav_var_name(&t, var), t.options->sort_by))
            lav_sort_answer(&t, var, t.options->descending, &solutions);
    plan->root = project_outputs(&t, solutions, columns, plan);
    return t.status != LAV_OK ? t.status : lav_builder_status(t.b, t.err);
}

LavStatus lav_plan_needs(LavArena *arena, const LavModel *model, const LavAlgebra *algebra,
                         const LavPlanOptions *options, const LavRdfFacts *rdf, LavNeeds *needs, LavError **err) {
    LavPlan unused;
    return translate((LavTranslator){.arena = arena,
                                     .model = model,
                                     .algebra = algebra,
                                     .options = options,
                                     .rdf = rdf,
                                     .needs = needs,
                                     .err = err},
                     &unused);
}

LavStatus lav_plan(LavArena *arena, const LavModel *model, const LavAlgebra *algebra, const LavPlanOptions *options,
                   const LavFacts *facts, LavPlan *out, LavError **err) {
    LAV_TRY(translate((LavTranslator){.arena = arena,
                                      .model = model,
                                      .algebra = algebra,
                                      .options = options,
                                      .facts = facts,
                                      .rdf = facts ? facts->rdf : NULL,
                                      .err = err},
                      out));
    out->root = lav_optimize(&out->builder, out->root, options);
    return lav_builder_status(&out->builder, err);
}

#include "rewrite/plan.h"

#include "rewrite/pass/pass.h"
#include "rewrite/translate/translator.h"
#include "rewrite/ucq/ucq.h"

static LavStatus check_form(const LavAlgebra *algebra, LavError **err) {
    if (algebra->form == LAV_FORM_CONSTRUCT || algebra->form == LAV_FORM_DESCRIBE)
        return lav_fail(err, LAV_ERR_UNSUPPORTED, algebra->where,
                        "Use SELECT, or \"lavish export\" for the whole graph.", "%s is not supported yet",
                        algebra->form == LAV_FORM_CONSTRUCT ? "CONSTRUCT" : "DESCRIBE");
    if (algebra->from.count || algebra->from_named.count)
        return lav_fail(err, LAV_ERR_UNSUPPORTED, algebra->where,
                        "Leave it out: queries read the workspace's virtual graph.", "FROM is not supported yet");
    return LAV_OK;
}

static const LavRel *project_outputs(LavTranslator *t, LavSolutions solutions, LavPlan *plan) {
    LavRel project = {.kind = LAV_REL_PROJECT};
    LAV_EACH (var, t->algebra->columns) {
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
    *plan = (LavPlan){.builder = {t.arena, t.options->monitor}, .is_ask = t.algebra->form == LAV_FORM_ASK};
    plan->provenance = t.options->provenance;
    t.b = &plan->builder;
    LAV_TRY(check_form(t.algebra, t.err));
    if (t.options->kind == LAV_PLAN_UCQ) LAV_TRY(lav_ucq_pattern(t.algebra, &t.ucq, t.err));
    LavSolutions solutions = lav_translate_op(&t, t.algebra->op, NULL);
    if (plan->is_ask) solutions.rel = lav_rel_over(t.b, (LavRel){.kind = LAV_REL_SLICE, .limit = 1}, solutions.rel);
    plan->root = project_outputs(&t, solutions, plan);
    return t.status != LAV_OK ? t.status : lav_builder_status(t.b, t.err);
}

LavStatus lav_plan_needs(LavArena *arena, const LavModel *model, const LavAlgebra *algebra,
                         const LavPlanOptions *options, LavNeeds *needs, LavError **err) {
    LavPlan unused;
    return translate(
        (LavTranslator){
            .arena = arena, .model = model, .algebra = algebra, .options = options, .needs = needs, .err = err},
        &unused);
}

LavStatus lav_plan(LavArena *arena, const LavModel *model, const LavAlgebra *algebra, const LavPlanOptions *options,
                   const LavFacts *facts, LavPlan *out, LavError **err) {
    LAV_TRY(translate(
        (LavTranslator){
            .arena = arena, .model = model, .algebra = algebra, .options = options, .facts = facts, .err = err},
        out));
    out->root = lav_optimize(&out->builder, out->root, options);
    return lav_builder_status(&out->builder, err);
}

#include "sample/sampling.h"

#include "engine/run/fragments.h"
#include "rewrite/pass/pass.h"
#include "sample/basic.h"

/* The columns of the plan's root that hold the groups. */
static LavColumnNumbers group_columns(const LavSampling *s, const LavPlan *plan) {
    LavColumnNumbers columns = {0};
    LAV_EACH (output, s->by) {
        size_t first = 0;
        for (size_t i = 0; i < output; i++) first += lav_shape_width(plan->outputs.items[i].shape);
        for (size_t part = 0; part < lav_shape_width(plan->outputs.items[output].shape); part++)
            LAV_PUSH(s->arena, &columns, first + part);
    }
    return columns;
}

static LavStatus divide(LavDivider *divider, LavPlan *plan, LavFragments *out, LavError **err) {
    LavSampling *s = (LavSampling *)divider;
    const LavPlanOptions *options = &s->request.options;
    s->obstacle = lav_obstacle_in_plan(s->request.algebra, plan);
    if (!s->obstacle) s->obstacle = lav_divide_plan(plan, options, group_columns(s, plan), &s->joins);
    if (s->obstacle) plan->root = lav_optimize(&plan->builder, plan->root, options);
    LAV_TRY(lav_builder_status(&plan->builder, err));
    if (s->obstacle) return lav_keep_whole(plan, out, err);
    *out = (LavFragments){0};
    lav_list_statements(s->arena, s->joins, out);
    return lav_arena_status(s->arena, err);
}

static LavStatus find_groups(LavSampling *s, LavError **err) {
    const LavAlgebra *algebra = s->request.algebra;
    const char *by = s->job.opts.by;
    if (algebra->form == LAV_FORM_ASK)
        return lav_fail(err, LAV_ERR_QUERY, algebra->where, "Use SELECT * with the same pattern.",
                        "an ASK query has no rows to sample");
    LavTexts names = lav_answer_columns(s->arena, algebra);
    LAV_TRY(lav_arena_status(s->arena, err));
    LAV_TRY(lav_find_columns(s->arena, names, &by, by != NULL, "the answer", &s->by, err));
    LAV_EACH (column, s->by) LAV_PUSH(s->arena, &s->by_names, names.items[column]);
    return lav_arena_status(s->arena, err);
}

static LavStatus read_whole(LavSampling *s, LavError **err) {
    LavCursor *rows;
    lav_warn(s->request.monitor, LAV_ERR_UNSUPPORTED, LAV_NOWHERE, NULL, "the query %s, so %s", s->obstacle,
             s->strata.capacity ? "this falls back to a reservoir over the full answer"
                                : "this falls back to counting the full answer");
    LAV_TRY(lav_run_fragments(s->arena, &s->request, &s->prepared, &rows, err));
    return lav_strata_of_rows(&s->strata, rows, err);
}

static LavStatus start(LavSampling *s, uint64_t capacity, LavError **err) {
    const LavSampleOptions *opts = &s->job.opts;
    LAV_TRY(find_groups(s, err));
    if (!s->obstacle) s->obstacle = lav_sampling_obstacle(s->arena, &s->request);
    if (!s->obstacle) {
        s->request.divider = &s->divider;
        s->request.engine = (LavEngineOptions){.memory_limit = s->request.engine.memory_limit};
    }
    LAV_TRY(lav_prepare(s->arena, &s->request, &s->prepared, err));
    LavPlan *plan = &s->prepared.plan;
    s->strata = (LavStrata){.arena = s->arena,
                            .monitor = s->request.monitor,
                            .width = plan->root->defs.count,
                            .group = group_columns(s, plan),
                            .capacity = capacity,
                            .distinct = opts->distinct,
                            .random = lav_mix(opts->seed)};
    LAV_TRY(lav_arena_status(s->arena, err));
    lav_cache_progress(s->prepared.cache, "sampling", 0, 0);
    if (s->obstacle) return read_whole(s, err);
    s->local = (LavLocalJob){&plan->builder, s->prepared.cache, s->request.algebra->where};
    return lav_strata_of_joins(&s->strata, &s->local, s->joins, err);
}

LavStatus lav_sampling_start(const LavSampleJob *job, uint64_t capacity, const char *obstacle, LavSampling **out,
                             LavError **err) {
    LavArena *arena = lav_arena_new();
    LavSampling *s = arena ? LAV_NEW(arena, LavSampling) : NULL;
    if (s) *s = (LavSampling){{divide}, arena, *job, *job->request, .obstacle = obstacle};
    LavStatus st = s ? start(s, capacity, err) : lav_fail_nomem(err);
    if (st != LAV_OK) lav_arena_free(arena);
    *out = st == LAV_OK ? s : NULL;
    return st;
}

const LavTerm *lav_stratum_terms(const LavSampling *s, const LavStratum *stratum) {
    LavArena *arena = s->arena;
    LavTerm *terms = LAV_NEW_ARRAY(arena, LavTerm, s->by.count + 1);
    const LavValue *parts = stratum->values;
    LavBuf scratch = {0};
    for (size_t i = 0; terms && i < s->by.count; i++) {
        const LavShape *shape = &s->prepared.plan.outputs.items[s->by.items[i]].shape;
        terms[i] = lav_term_copy(arena, lav_shape_decode(arena, &scratch, shape, parts));
        parts += lav_shape_width(*shape);
    }
    lav_buf_free(&scratch);
    return lav_arena_failed(arena) ? NULL : terms;
}

const char *lav_weight_text(LavArena *arena, LavWeight weight) {
    char digits[sizeof "340282366920938463463374607431768211455"] = {0}, *first = digits + sizeof digits - 1;
    do *--first = (char)('0' + (int)(weight % 10));
    while (weight /= 10);
    return lav_or_empty(lav_strdup(arena, first));
}

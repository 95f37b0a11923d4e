#include <inttypes.h>

#include "engine/format/report.h"
#include "sample/sample.h"

static void report_size(LavReport *report, LavArena *arena, LavWeight weight) {
    lav_report_term(report, lav_literal_of(LAV_TYPE_INTEGER, lav_str(lav_weight_text(arena, weight))));
}

static LavReport *new_report(const LavSampling *s) {
    static const char *const own[] = {"estimate", "low", "high", "exact"};
    LavTexts names = {0};
    LavMap taken = {0};
    LAV_EACH (name, s->by_names) {
        LAV_PUSH(s->arena, &names, name);
        lav_reserve_name(s->arena, &taken, name);
    }
    for (size_t i = 0; i < LAV_COUNT(own); i++) LAV_PUSH(s->arena, &names, lav_unique_name(s->arena, &taken, own[i]));
    return lav_arena_failed(s->arena) ? NULL : lav_report_new_named(names);
}

static LavStatus report_sizes(LavSampling *s, LavRows **out, LavError **err) {
    LavReport *report = new_report(s);
    LAV_EACH (stratum, s->strata.sorted) {
        LavStratumSize size = lav_stratum_size(&s->strata, stratum);
        const LavTerm *terms = lav_stratum_terms(s, stratum);
        if (!terms || (s->by.count && !size.high)) continue;
        for (size_t i = 0; i < s->by.count; i++) lav_report_term(report, terms[i]);
        report_size(report, s->arena, size.estimate);
        report_size(report, s->arena, size.low);
        report_size(report, s->arena, size.high);
        lav_report_term(report, lav_boolean(size.is_exact));
    }
    return lav_report_finish(report, lav_arena_status(s->arena, err), out, err);
}

static bool has_estimates(const LavStrata *strata) {
    LAV_EACH (stratum, strata->sorted)
        if (!lav_stratum_size(strata, stratum).is_exact) return true;
    return false;
}

LavStatus lav_estimate_size(const LavSampleJob *job, LavRows **out, LavError **err) {
    enum { USUAL_TRIALS = 1000000 };
    LavSampling *s;
    *out = NULL;
    LAV_TRY(lav_sampling_start(job, 0, NULL, &s, err));
    LavStatus st = lav_strata_survey(&s->strata, job->opts.rows ? job->opts.rows : USUAL_TRIALS, err);
    if (st == LAV_OK && has_estimates(&s->strata))
        lav_warn(job->request->monitor, LAV_OK, LAV_NOWHERE, NULL,
                 "estimated from %" PRIu64 " draws, with --seed %" PRIu64, s->strata.tried, job->opts.seed);
    if (st == LAV_OK) st = report_sizes(s, out, err);
    lav_arena_free(s->arena);
    return st;
}

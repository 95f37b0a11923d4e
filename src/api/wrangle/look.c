/* Looking at what a wrangle knows. */
#include "api/wrangle/wrangle.h"
#include "base/words.h"
#include "wrangle/views/views.h"

static LavKnowledgeView *const views[] = {
    [LAV_WRANGLED_RESULT] = lav_view_result,     [LAV_WRANGLED_METRICS] = lav_view_metrics,
    [LAV_WRANGLED_MATCHES] = lav_view_matches,   [LAV_WRANGLED_MAPPINGS] = lav_view_mappings,
    [LAV_WRANGLED_WEIGHTS] = lav_view_weights,   [LAV_WRANGLED_RULES] = lav_view_rules,
    [LAV_WRANGLED_REPAIRS] = lav_view_repairs,   [LAV_WRANGLED_TRACE] = lav_view_trace,
    [LAV_WRANGLED_LAST_RUN] = lav_view_last_run,
};

typedef struct {
    LavWrangle *w;
    LavWrangled what;
    const char *text, *column;
    LavReport *report;
} Request;

LavStatus lav_wrangle_look(LavWrangle *wrangle, const LavKnowledge *knowledge, LavLooking *work, void *context,
                           LavError **err) {
    LavSurroundings around = {.monitor = lav_workspace_monitor(wrangle->workspace)};
    LavFiring look = {.arena = lav_arena_new(), .in = knowledge, .around = &around, .err = err};
    if (!look.arena) return lav_fail_nomem(err);
    LavStatus st = lav_arena_outcome(wrangle->arena, lav_arena_outcome(look.arena, work(&look, context), err), err);
    lav_arena_free(look.arena);
    return st;
}

static LavStatus list_transducers(const LavFiring *f, Request *request) {
    static const char *const names[] = {"transducer", "kind", "ready", "reads", "writes"};
    LavTransducers transducers = {0};
    LavReport *report = request->report = lav_report_new(names, LAV_COUNT(names));
    LAV_TRY(lav_wrangle_transducers(request->w, &transducers, f->err));
    LAV_EACH (transducer, transducers) {
        lav_report_text(report, transducer->name);
        lav_report_text(report, lav_transducer_kind(transducer));
        lav_report_text(report,
                        lav_network_was_ready(request->w->symbols, request->w->state, transducer->name) ? "yes" : "no");
        lav_report_text(report, lav_joined(f->arena, transducer->reads));
        lav_report_text(report, lav_joined(f->arena, transducer->writes));
    }
    return LAV_OK;
}

static LavStatus view(const LavFiring *f, void *context) {
    Request *request = context;
    if (request->what == LAV_WRANGLED_TRANSDUCERS) return list_transducers(f, request);
    if (request->what == LAV_WRANGLED_RESULT && !request->w->has_warned) lav_wrangle_tell_warnings(request->w, f->in);
    if (request->what == LAV_WRANGLED_HINTS) lav_view_hints(f, &request->w->hints, &request->report);
    if (views[request->what]) views[request->what](f, &request->report);
    return LAV_OK;
}

static LavStatus explain(const LavFiring *f, void *context) {
    Request *request = context;
    return lav_view_lineage(f, request->text, request->column, &request->report);
}

static LavStatus answer(const LavFiring *f, void *context) {
    Request *request = context;
    LavTransducers transducers = {0};
    LavTexts written = {0};
    LAV_TRY(lav_wrangle_transducers(request->w, &transducers, f->err));
    LAV_EACH (transducer, transducers)
        LAV_EACH (name, transducer->writes) LAV_PUSH(f->arena, &written, name);
    return lav_view_answer(f, request->text, written, &request->report);
}

/* The hints and the trace must show even where no result can be made, to tell why. */
static LavStatus serve(Request request, LavLooking *work, LavRows **out, LavError **err) {
    LavWrangle *w = request.w;
    bool is_trace = request.what >= LAV_WRANGLED_TRACE;
    LavStatus st =
        is_trace || request.what == LAV_WRANGLED_HINTS ? lav_wrangle_recall(w, err) : lav_wrangle_need_result(w, err);
    if (st == LAV_OK && is_trace && !w->log.relations.count) st = lav_wrangle_need_result(w, err);
    if (st == LAV_OK) st = lav_wrangle_look(w, is_trace ? &w->log : &w->known, work, &request, err);
    return lav_report_finish(request.report, st, out, err);
}

static LavStatus refuse(const char *message, LavRows **out, LavError **err) {
    *out = NULL;
    return lav_fail(err, LAV_ERR_USAGE, LAV_NOWHERE, NULL, "%s", message);
}

LavStatus lav_wrangle_rows(LavWrangle *wrangle, LavWrangled what, LavRows **out, LavError **err) {
    lav_api_begin(err);
    if (what >= LAV_COUNT(views)) return refuse("this library has no such view of a wrangle", out, err);
    return serve((Request){.w = wrangle, .what = what}, view, out, err);
}

LavStatus lav_wrangle_explain(LavWrangle *wrangle, const char *row, const char *column, LavRows **out, LavError **err) {
    lav_api_begin(err);
    return row ? serve((Request){.w = wrangle, .text = row, .column = column}, explain, out, err)
               : refuse("no row is named", out, err);
}

LavStatus lav_wrangle_ask(LavWrangle *wrangle, const char *question, LavRows **out, LavError **err) {
    lav_api_begin(err);
    return question ? serve((Request){.w = wrangle, .text = question}, answer, out, err)
                    : refuse("nothing is asked", out, err);
}

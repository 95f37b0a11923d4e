#include "api/query.h"

#include "api/confine.h"
#include "api/timeout.h"
#include "api/workspace.h"
#include "base/file.h"
#include "base/words.h"
#include "engine/run/answer.h"
#include "engine/run/show.h"
#include "evolve/history/period.h"
#include "rewrite/ucq/explain.h"
#include "source/text/utf8.h"
#include "sparql/doubts.h"
#include "term/iri.h"

enum { OPTIONS_VERSION = 5 };

struct LavQuery {
    LavArena *arena; /* owns the query itself */
    LavParsedQuery parsed;
    LavRequest request;
    LavMonitor monitor; /* the workspace's, with a deadline */
    uint32_t timeout_ms;
    bool of_catalog;
};

const char *lav_pass_name(size_t index) {
    return index < LAV_PASS_COUNT ? lav_pass_label((LavPass)index) : NULL;
}

static LavStatus read_options(const LavQueryOptions *opts, LavRequest *request, LavError **err) {
    if (!opts) return LAV_OK;
    if (opts->version > OPTIONS_VERSION || opts->conflicts > LAV_CONFLICTS_KEEP || opts->plan > LAV_PLAN_UCQ ||
        (opts->version >= 5 && opts->engine.kind > LAV_ENGINE_AUTO))
        return lav_fail(err, LAV_ERR_USAGE, LAV_NOWHERE, "Start from LAV_QUERY_OPTIONS_INIT.",
                        "this library does not know these query options, of version %u", opts->version);
    request->strict = opts->strict;
    if (opts->version >= 5) request->engine = opts->engine;
    LAV_TRY(lav_engine_check(&request->engine, err));
    /* A conjunctive query sees one release at a time, and so no conflict. */
    LavConflicts conflicts = opts->plan == LAV_PLAN_UCQ ? LAV_CONFLICTS_KEEP : opts->conflicts;
    request->options = (LavPlanOptions){.conflicts = conflicts, .kind = opts->plan, .provenance = opts->provenance};
    return lav_passes_switch_off(opts->without, &request->options, err);
}

/* Each public call gets the whole timeout. */
static void begin(LavQuery *query, LavError **err) {
    lav_api_begin(err);
    lav_set_timeout(&query->monitor, query->timeout_ms);
}

static void watch(LavQuery *query, const LavWorkspace *workspace, const LavQueryOptions *opts) {
    lav_monitor_within(&query->monitor, lav_workspace_monitor(workspace));
    query->request.monitor = query->request.options.monitor = &query->monitor;
    query->timeout_ms = opts && opts->version >= 2 ? opts->timeout_ms : 0;
    begin(query, NULL);
}

static LavStatus choose_releases(LavQuery *query, const LavQueryOptions *opts, LavError **err) {
    LavRequest *request = &query->request;
    if (!opts || opts->version < 3 || (!opts->as_of_count && !opts->current)) return LAV_OK;
    if (!request->model->root || query->of_catalog)
        return lav_fail(err, LAV_ERR_USAGE, LAV_NOWHERE, "Leave out one of the two.",
                        "%s chooses among releases, so it cannot go with %s", opts->current ? "--current" : "--as-of",
                        query->of_catalog ? "--catalog" : "--data");
    LavPeriodJob job = {request->model, .current = opts->current, .fetching = request->fetching,
                        .monitor = request->monitor};
    for (size_t i = 0; i < opts->as_of_count; i++) LAV_PUSH(query->arena, &job.as_of, opts->as_of[i]);
    return lav_period_model(query->arena, &job, &request->model, err);
}

static LavStatus read_graphs(LavArena *arena, const char *const *iris, size_t count, LavTexts *out, LavError **err) {
    *out = (LavTexts){0};
    for (size_t i = 0; i < count; i++) {
        LavStr iri = lav_str(iris[i]);
        if (!iri.data || !lav_is_utf8(iri) || !lav_iri_is_absolute(iri))
            return lav_fail(err, LAV_ERR_USAGE, LAV_NOWHERE,
                            "Give it whole and without brackets, as in http://example.org/players_v1.",
                            "the name of a graph is no absolute IRI");
        LAV_PUSH(arena, out, lav_strdup(arena, iris[i]));
    }
    return lav_arena_status(arena, err);
}

static LavStatus choose_dataset(LavQuery *query, const LavQueryOptions *opts, LavError **err) {
    if (!opts->from_count && !opts->from_named_count) return LAV_OK;
    LavAlgebra *algebra = lav_memdup(query->arena, query->parsed.algebra, sizeof *algebra);
    if (!algebra) return lav_fail_nomem(err);
    query->request.algebra = query->parsed.algebra = algebra;
    LAV_TRY(read_graphs(query->arena, opts->from, opts->from_count, &algebra->from, err));
    return read_graphs(query->arena, opts->from_named, opts->from_named_count, &algebra->from_named, err);
}

static LavStatus choose_order(LavQuery *query, const LavQueryOptions *opts, LavError **err) {
    enum { MOST_LISTED = 12 };
    LavPlanOptions *options = &query->request.options;
    if (!opts->sort_by) return LAV_OK;
    LavTexts columns = lav_answer_columns(query->arena, query->request.algebra);
    options->sort_by = lav_strdup(query->arena, opts->sort_by);
    options->descending = opts->descending;
    const char *hint = columns.count ? LAV_PHRASE(query->arena, "It can be sorted by %s.",
                                                  lav_first_of(query->arena, columns, MOST_LISTED))
                                     : NULL;
    LAV_TRY(lav_arena_status(query->arena, err));
    if (lav_texts_have(columns, lav_str(opts->sort_by))) return LAV_OK;
    if (options->provenance && lav_same_text(opts->sort_by, "provenance"))
        return lav_fail(err, LAV_ERR_USAGE, LAV_NOWHERE, hint, "an answer can't be sorted by its provenance");
    return lav_fail(err, LAV_ERR_USAGE, LAV_NOWHERE, hint, "the answer has no column \"%s\" to sort by", opts->sort_by);
}

static LavStatus read_text(LavQuery *query, LavStr text, const char *name, const LavQueryOptions *opts,
                           LavError **err) {
    LavRequest *request = &query->request;
    bool is_recent = opts && opts->version >= 4;
    if (!text.data) LAV_TRY(lav_file_read_start(query->arena, name, LAV_LONGEST_QUERY + 1, &text, err));
    LavArena *arena = query->arena;
    LAV_TRY(is_recent && opts->only_sparql
                ? lav_query_parse_sparql(arena, request->model, text, name, opts->base, request->monitor,
                                         &query->parsed, err)
                : lav_query_parse(arena, request->model, text, name, request->monitor, &query->parsed, err));
    request->algebra = query->parsed.algebra;
    if (!is_recent) return LAV_OK;
    LAV_TRY(choose_dataset(query, opts, err));
    return choose_order(query, opts, err);
}

/* Without `text`, `name` says where it is. */
static LavStatus parse(LavQuery *query, LavWorkspace *workspace, LavStr text, const char *name,
                       const LavQueryOptions *opts, LavError **err) {
    LavRequest *request = &query->request;
    if (request->engine.server) request->engine.server = lav_strdup(query->arena, request->engine.server);
    request->shelf = lav_workspace_shelf(workspace);
    request->fetching = lav_workspace_fetching(workspace, request->strict);
    LAV_TRY(lav_workspace_queried(workspace, query->of_catalog, query->arena, &request->model, err));
    if (!text.data) LAV_TRY(lav_find_permitted_query(query->arena, workspace, name, &name, err));
    LAV_TRY(choose_releases(query, opts, err));
    LAV_TRY(read_text(query, text, name, opts, err));
    LAV_TRY(lav_warn_of_doubts(request->algebra, request->monitor, err));
    if (request->options.provenance && request->algebra->form != LAV_FORM_SELECT)
        return lav_fail(err, LAV_ERR_UNSUPPORTED, request->algebra->where, "Use SELECT * with the same pattern.",
                        "only SELECT has rows to give the provenance of");
    if (query->parsed.gathers && request->options.kind == LAV_PLAN_UCQ)
        return lav_fail(err, LAV_ERR_UNSUPPORTED, LAV_IN_FILE(name), "Leave out the * or --plan ucq.",
                        "a union of conjunctive queries can't gather a feature's values");
    return LAV_OK;
}

static LavStatus new_query(LavWorkspace *workspace, LavStr text, const char *name, const LavQueryOptions *opts,
                           LavQuery **out, LavError **err) {
    lav_api_begin(err);
    *out = NULL;
    if (!text.data && !name) return lav_fail(err, LAV_ERR_USAGE, LAV_NOWHERE, NULL, "no query is given");
    LavArena *arena = lav_arena_new();
    LavQuery *query = arena ? LAV_NEW(arena, LavQuery) : NULL;
    if (query) *query = (LavQuery){.arena = arena, .of_catalog = opts && opts->version >= 2 && opts->catalog};
    LavStatus st = query ? read_options(opts, &query->request, err) : lav_fail_nomem(err);
    if (st == LAV_OK) watch(query, workspace, opts);
    if (st == LAV_OK) st = lav_timed(&query->monitor, parse(query, workspace, text, name, opts, err), err);
    if (st == LAV_OK) {
        *out = query;
    } else {
        lav_arena_free(arena);
    }
    return st;
}

LavStatus lav_query_new(LavWorkspace *workspace, const char *text, const char *name, const LavQueryOptions *opts,
                        LavQuery **out, LavError **err) {
    return new_query(workspace, lav_str(text), text && !name ? "<query>" : name, opts, out, err);
}

LavStatus lav_query_open(LavWorkspace *workspace, const char *name, const LavQueryOptions *opts, LavQuery **out,
                         LavError **err) {
    return new_query(workspace, (LavStr){0}, name, opts, out, err);
}

const LavParsedQuery *lav_query_parsed(const LavQuery *query) {
    return &query->parsed;
}

const LavRequest *lav_query_begin(LavQuery *query, LavError **err) {
    begin(query, err);
    return &query->request;
}

void lav_query_free(LavQuery *query) {
    if (query) lav_arena_free(query->arena);
}

LavStatus lav_query_run(LavQuery *query, LavRows **out, LavError **err) {
    begin(query, err);
    return lav_timed_rows(&query->monitor, lav_answer(&query->request, out, err), out, err);
}

static void warn_if_union_is_partial(const LavRequest *r) {
    if (r->model->rdf_wrappers.count || r->algebra->from.count || r->algebra->from_named.count)
        lav_warn(r->monitor, LAV_ERR_QUERY, r->algebra->where, "To see all that runs, use --as plan or --as sql.",
                 "the union of conjunctive queries takes no account of RDF sources or FROM");
}

LavStatus lav_query_count(LavQuery *query, uint64_t *count, LavError **err) {
    const LavRequest *r = &query->request;
    begin(query, err);
    warn_if_union_is_partial(r);
    return lav_timed(r->monitor, lav_explain_count(r->model, &query->parsed, r->monitor, count, err), err);
}

static LavStatus write_text(const LavQuery *query, LavRewriting form, LavBuf *text, LavError **err) {
    switch (form) {
    case LAV_REWRITING_SQL: return lav_show_sql(&query->request, text, err);
    case LAV_REWRITING_PLAN: return lav_show_plan(&query->request, text, err);
    case LAV_REWRITING_SPARQL: lav_buf_puts(text, query->parsed.sparql); return LAV_OK;
    default: return lav_fail(err, LAV_ERR_USAGE, LAV_NOWHERE, NULL, "there is no form %d of a rewriting", (int)form);
    }
}

static LavStatus write_rewriting(const LavQuery *query, LavRewriting form, FILE *out, LavError **err) {
    const LavRequest *r = &query->request;
    if (form != LAV_REWRITING_SQL && form != LAV_REWRITING_PLAN && form != LAV_REWRITING_SPARQL)
        warn_if_union_is_partial(r);
    if (form == LAV_REWRITING_WRAPPERS) return lav_explain_wrappers(r->model, &query->parsed, r->monitor, out, err);
    if (form == LAV_REWRITING_ALGEBRA || form == LAV_REWRITING_FULL_ALGEBRA)
        return lav_explain_algebra(r->model, &query->parsed, r->options.conflicts, form == LAV_REWRITING_FULL_ALGEBRA,
                                   r->monitor, out, err);
    LavBuf text = {0};
    LavStatus st = write_text(query, form, &text, err);
    lav_progress(r->monitor, NULL, 0, 0);
    if (st == LAV_OK) st = lav_explain_flush(&text, r->monitor, out, err);
    lav_buf_free(&text);
    return st;
}

LavStatus lav_query_rewrite(LavQuery *query, LavRewriting form, FILE *out, LavError **err) {
    begin(query, err);
    return lav_timed(&query->monitor, write_rewriting(query, form, out, err), err);
}

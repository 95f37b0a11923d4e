/* From the hints to a fixed point, and from that to the workspace's files. */
#include <inttypes.h>

#include "api/query.h"
#include "api/wrangle/wrangle.h"
#include "base/clock.h"
#include "base/file.h"
#include "base/words.h"
#include "wrangle/custom.h"
#include "wrangle/given.h"
#include "wrangle/publish/publish.h"
#include "wrangle/views/views.h"

typedef struct {
    LavWrangle *w;
    LavArena *arena; /* owns the tables */
    LavGoal goal;
    LavSurroundings around;
    LavNetwork network;
    LavTrace trace;
    LavKnowledgeList state;
    LavKnowledge known;
    bool has_worked;
    LavError **err;
} Run;

/* The target */

static LavStatus find_target(const LavWrangle *w, const LavHint **out, LavError **err) {
    *out = NULL;
    LAV_EACH (hint, w->hints.all) {
        if (!lav_hint_is(hint, "target")) continue;
        if (*out)
            return lav_fail(err, LAV_ERR_MAPPING, hint->fact.where, "Keep one of them.", "this is a second target");
        *out = hint;
    }
    if (*out) return LAV_OK;
    return lav_fail(err, LAV_ERR_USAGE, LAV_NOWHERE, "Give columns or a walk, as in --target 'price, street'.",
                    "%s has no target", w->name);
}

/* After a change to the ontology, the wrangle's own wrappers may be what keeps the catalog from loading. */
static LavStatus read_walk(Run *r, LavStr walk, const char *file) {
    const LavWrangle *w = r->w;
    const LavModel *model;
    if (lav_workspace_model(w->workspace, &model, NULL) != LAV_OK)
        LAV_TRY(lav_model_without_wrangle(r->arena, w->root, w->name, r->around.monitor, &model, r->err));
    LAV_TRY(lav_goal_of_walk(w->arena, model, walk, file, r->around.monitor, &r->goal, r->err));
    if (!lav_is_published_by(&r->goal.nodes.items[0].concept->id, w->name)) return LAV_OK;
    return lav_fail(r->err, LAV_ERR_QUERY, LAV_IN_FILE(file), "Give the columns, with commas between.",
                    "the target's concept is made by this wrangle itself");
}

static LavStatus read_goal(Run *r) {
    const LavWrangle *w = r->w;
    const LavHint *target;
    LavTexts saved = {0};
    LAV_TRY(find_target(w, &target, r->err));
    const char *text = lav_hint_text(&w->hints, target, 0), *file = NULL;
    if (strcmp(text, w->name) != 0) LAV_TRY(lav_queries_named(w->arena, w->root, text, &saved, r->err));
    if (saved.count) LAV_TRY(lav_find_saved_query(w->arena, w->root, text, &file, r->err));
    if (!file && lav_is_query_name(text) && !(file = lav_path_join(w->arena, w->root, text)))
        return lav_fail_nomem(r->err);
    if (!file && lav_is_column_list(text))
        return lav_goal_of_list(w->arena, text, target->fact.where, &r->goal, r->err);
    LavStr walk = lav_str(text);
    if (file) LAV_TRY(lav_file_read(w->arena, file, &walk, r->err));
    return read_walk(r, walk, file ? file : "<target>");
}

/* The tables */

static void free_table(void *table) {
    lav_table_free(table);
}

/* The hints are the workspace's own, so even a confined handle follows them. */
static LavStatus open_files(const Run *r, const char *location, const LavTableOptions *opts, LavTable **out) {
    const char *scheme = lav_starts_with(location, LAV_SQLITE_SCHEME) ? LAV_SQLITE_SCHEME : "";
    const char *path = lav_or_empty(lav_path_join(r->arena, r->w->root, location + strlen(scheme)));
    if (!(*out = lav_table_new(r->around.monitor, opts))) return lav_fail_nomem(r->err);
    (*out)->name = LAV_PHRASE(r->arena, "%s%s", scheme, path);
    LAV_TRY(lav_arena_status(r->arena, r->err));
    return lav_table_of_location(*out, (*out)->name, opts, r->err);
}

static LavStatus open_table(Run *r, const LavHint *hint) {
    const LavWrangle *w = r->w;
    const char *location = lav_hint_text(&w->hints, hint, hint->fact.arity - 1);
    const LavSymbol name = hint->fact.tuple[0], *records = LAV_RECALL(lav_known(&r->network.given, "records"), name);
    LavTableOptions opts = {.version = 1, .records = records ? lav_symbol_text(w->symbols, records[1]).data : NULL};
    LavTable *table = NULL;
    bool is_catalogued =
        lav_hint_is(hint, "context") && (lav_starts_with(location, "wrapper:") || lav_starts_with(location, "query:"));
    LavStatus st = is_catalogued ? lav_table_open(w->workspace, location, &opts, &table, r->err)
                                 : open_files(r, location, &opts, &table);
    if (!lav_arena_own(r->arena, table, free_table) && st == LAV_OK) return lav_fail_nomem(r->err);
    if (st == LAV_ERR_IO && hint->fact.text.data)
        lav_hint(r->err, "Give its new place as %s=FILE, or run `lavish wrangle forget %s`.",
                 lav_hint_text(&w->hints, hint, 0), lav_hint_id(&w->hints, hint));
    const char *advice = st != LAV_OK && r->err && *r->err ? lav_error_hint(*r->err) : NULL;
    if (advice && strstr(advice, "--records"))
        lav_hint(r->err, "%s", lav_replaced(r->arena, advice, "--records", "FILE#RECORDS with"));
    if (st != LAV_OK) return st;
    if (table->wrapper ? lav_is_published_by(&table->wrapper->id, w->name)
                       : is_catalogued && strcmp(strchr(location, ':') + 1, w->name) == 0)
        return lav_fail(r->err, LAV_ERR_QUERY, LAV_NOWHERE, "Save the rows that you trust to a file, and give that.",
                        "%s is this wrangle's own result, and so can't be its context", location);
    if (table->has_statements)
        return lav_fail(r->err, LAV_ERR_UNSUPPORTED, LAV_IN_FILE(location), "Wrap it, and give a query's answer.",
                        "RDF can't be wrangled");
    uint64_t stamp = lav_table_stamp(table);
    const char *digits = lav_format(r->arena, "%" PRIx64, stamp ? stamp : (uint64_t)lav_wall_time());
    LAV_TELL(&r->network.given, "stamp", name, lav_symbol(w->symbols, lav_str(digits)));
    lav_map_put(r->arena, &r->around.tables, lav_symbol_text(w->symbols, name), table);
    return lav_arena_status(r->arena, r->err);
}

/* The network */

LavStatus lav_wrangle_transducers(LavWrangle *w, LavTransducers *out, LavError **err) {
    LAV_TRY(lav_built_in_transducers(w->arena, w->symbols, out, err));
    return lav_custom_transducers(&w->hints, w->folder, out, err);
}

void lav_wrangle_tell_warnings(LavWrangle *w, const LavKnowledge *known) {
    w->has_warned = true;
    LAV_EACH_TUPLE (warning, lav_known(known, "warning")) {
        LavStr message = lav_symbol_text(w->symbols, warning[0]), advice = lav_symbol_text(w->symbols, warning[1]);
        lav_warn(lav_workspace_monitor(w->workspace), LAV_ERR_MAPPING, LAV_NOWHERE, advice.length ? advice.data : NULL,
                 "%s", message.data);
    }
}

static LavStatus settle(Run *r) {
    LavWrangle *w = r->w;
    LAV_TRY(read_goal(r));
    LAV_TRY(lav_given_facts(&w->hints, &r->goal, w->name, &r->network.given, r->err));
    LAV_TRY(lav_wrangle_transducers(w, &r->network.transducers, r->err));
    LAV_TRY(lav_wrangle_check_leave(w, r->network.transducers, r->err));
    LAV_EACH (hint, w->hints.all)
        if (lav_hint_names_table(hint)) LAV_TRY(open_table(r, hint));
    LAV_TRY(lav_network_run(&r->network, &r->state, &r->has_worked, r->err));
    r->known = lav_network_knowledge(w->symbols, r->state);
    LAV_TRY(lav_arena_status(w->arena, r->err));
    lav_wrangle_tell_warnings(w, &r->known);
    if (lav_known(&r->known, "selected")->count) return LAV_OK;
    if (!lav_known(&r->known, "record")->count ||
        (lav_known(&r->known, "match")->count && !lav_known(&r->known, "value")->count))
        return lav_fail(r->err, LAV_ERR_SOURCE, LAV_NOWHERE, "A wrangle needs at least one.",
                        "the sources have no record that is kept and has a value");
    return lav_fail(r->err, LAV_ERR_MAPPING, LAV_NOWHERE,
                    "Call the target's columns as the sources do, or add --examples with a few of its rows.",
                    "no source can give the target's rows");
}

/* Two saved queries of one name could no longer be asked for by it. */
static LavStatus check_query_name(const Run *r) {
    const LavWrangle *w = r->w;
    const char *own = lav_format(r->arena, "%s/queries/%s.walk", w->root, w->name);
    LavTexts namesakes = {0};
    LAV_TRY(lav_queries_named(r->arena, w->root, w->name, &namesakes, r->err));
    LAV_EACH (path, namesakes)
        if (!lav_same_text(path, own))
            return lav_fail(r->err, LAV_ERR_IO, LAV_IN_FILE(path), "Rename it, or give the wrangle another --name.",
                            "this query has the name that the wrangle's own needs");
    return LAV_OK;
}

static LavStatus publish(Run *r, const LavFiring *look) {
    LavWrangle *w = r->w;
    LAV_TRY(check_query_name(r));
    LavStatus st = lav_publish(look, w->root, w->name, &r->goal, &w->hints);
    lav_workspace_forget_model(w->workspace);
    return st;
}

static LavStatus run(LavWrangle *w, bool afresh, bool publishes, LavError **err) {
    LAV_TRY(lav_wrangle_recall(w, err));
    Run r = {.w = w,
             .arena = lav_arena_new(),
             .around.monitor = lav_workspace_monitor(w->workspace),
             .trace = lav_trace_begin(&w->log),
             .err = err};
    r.network = (LavNetwork){.arena = w->arena, .symbols = w->symbols, .around = &r.around, .trace = &r.trace};
    LavKnowledge before = w->known;
    if (!afresh) r.state = w->state;
    if (!r.arena) return lav_fail_nomem(err);
    LavFiring look = {.arena = r.arena, .in = &r.known, .around = &r.around, .err = err};
    LavStatus st = settle(&r);
    if (st == LAV_OK && publishes) st = publish(&r, &look);
    if (st == LAV_OK && r.has_worked) st = lav_wrangle_keep_state(w, r.state, err);
    if (r.trace.steps) lav_wrangle_keep_log(w, r.trace.log);
    lav_progress(r.around.monitor, NULL, 0, 0);
    if (st == LAV_OK && publishes) lav_tell_news(&look, &before, w->name);
    if (st != LAV_OK) st = lav_arena_outcome(w->arena, lav_arena_outcome(r.arena, st, err), err);
    lav_arena_free(r.arena);
    return st;
}

LavStatus lav_wrangle_run(LavWrangle *wrangle, bool afresh, LavError **err) {
    lav_api_begin(err);
    LavStatus st = run(wrangle, afresh, true, err);
    if (st != LAV_OK) lav_hints_revert(&wrangle->hints);
    return st;
}

LavStatus lav_wrangle_need_result(LavWrangle *w, LavError **err) {
    LAV_TRY(lav_wrangle_recall(w, err));
    return w->state.count ? LAV_OK : run(w, true, false, err);
}

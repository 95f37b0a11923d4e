/* Comparing two releases of a source. */
#include "evolve/release/diff.h"

#include <assert.h>

#include "api/workspace.h"
#include "base/suggest.h"
#include "engine/format/report.h"
#include "evolve/release/words.h"
#include "source/fetch/discreet.h"

static const char *const columns[] = {"wrapper", "change", "of", "old", "new", "breaking", "mapping"};

static LavStatus find_source(LavArena *arena, const LavModel *model, const char *name, const LavSource **out,
                             LavError **err) {
    LavSuggestion nearest = {.wanted = name};
    LAV_EACH (source, model->sources) {
        *out = source;
        if (strcmp(source->name, name) == 0) return LAV_OK;
        lav_suggest(&nearest, source->name, source->name);
    }
    return lav_fail(err, LAV_ERR_QUERY, LAV_NOWHERE, lav_suggestion_hint(arena, &nearest, "`lavish show` lists them."),
                    "there is no source %s", name);
}

/* Without `version`, `*place` stays as it is. */
static LavStatus find_version(LavArena *arena, const LavSource *source, LavTexts versions, const char *version,
                              size_t *place, LavError **err) {
    if (!version) return LAV_OK;
    for (*place = 0; *place < versions.count; ++*place)
        if (strcmp(versions.items[*place], version) == 0) return LAV_OK;
    return lav_fail(err, LAV_ERR_QUERY, LAV_NOWHERE, lav_format(arena, "It has %s.", lav_joined(arena, versions)),
                    "%s has no release %s", source->name, version);
}

/* URLs have lost their secrets already. */
static const char *without_arguments(LavArena *arena, const char *locations) {
    const char *command = locations ? strchr(locations, '`') : NULL;
    if (!command) return locations;
    return lav_format(arena, "%.*s%s", (int)(command - locations), locations,
                      lav_or_empty(lav_discreet(arena, command)));
}

static LavDelta without_secrets(LavArena *arena, LavDelta delta) {
    if (!lav_same_text(delta.kind, "location")) return delta;
    delta.old = without_arguments(arena, delta.old);
    delta.new = without_arguments(arena, delta.new);
    return delta;
}

static void add_row(LavReport *report, LavDelta delta) {
    lav_report_text(report, delta.wrapper);
    lav_report_text(report, delta.kind);
    lav_report_text(report, delta.subject);
    lav_report_text(report, delta.old);
    lav_report_text(report, delta.new);
    lav_report_term(report, lav_boolean(delta.is_breaking));
    lav_report_text(report, lav_effect_name(delta.effect));
}

static LavStatus diff(LavArena *arena, LavWorkspace *workspace, const char *name, const char *older, const char *newer,
                      LavReport *report, LavError **err) {
    const LavModel *model;
    const LavSource *source;
    LavTexts versions = {0};
    LAV_TRY(lav_workspace_model(workspace, &model, err));
    LAV_TRY(find_source(arena, model, name, &source, err));
    LAV_EACH (wrapper, source->wrappers) lav_texts_add_new(arena, &versions, wrapper->version);
    LAV_TRY(lav_arena_status(arena, err));
    assert(versions.count); /* a source is there only by its wrappers */
    size_t to = versions.count - 1;
    LAV_TRY(find_version(arena, source, versions, newer, &to, err));
    size_t from = to - 1;
    LAV_TRY(find_version(arena, source, versions, older, &from, err));
    if (from >= versions.count) {
        lav_warn(lav_workspace_monitor(workspace), LAV_OK, LAV_NOWHERE, NULL,
                 "%s has no release before %s to compare it with", name, versions.items[to]);
        return LAV_OK;
    }
    LavDeltas deltas = lav_diff(arena, model, lav_wrappers_of_version(arena, source, versions.items[from]),
                                lav_wrappers_of_version(arena, source, versions.items[to]));
    bool is_for_stranger = lav_workspace_fetching(workspace, false).is_confined;
    LAV_EACH (delta, deltas) add_row(report, is_for_stranger ? without_secrets(arena, delta) : delta);
    return lav_arena_status(arena, err);
}

LavStatus lav_workspace_diff(LavWorkspace *workspace, const char *source, const char *older, const char *newer,
                             LavRows **out, LavError **err) {
    lav_api_begin(err);
    LavReport *report = lav_report_new(columns, LAV_COUNT(columns));
    LavArena *arena = lav_arena_new();
    LavStatus st = arena && report ? diff(arena, workspace, source, older, newer, report, err) : lav_fail_nomem(err);
    lav_arena_free(arena);
    return lav_report_finish(report, st, out, err);
}

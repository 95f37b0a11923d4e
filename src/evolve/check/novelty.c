#include "evolve/check/novelty.h"

#include "engine/load/unread.h"

enum { MOST_SUGGESTED = 20 };

typedef struct {
    const LavInquiry *inquiry;
    LavArena *arena;
    LavMap old;  /* what the baseline lists as unread */
    LavMap said; /* the fields that have been told of */
} Search;

static LavTexts without(LavArena *arena, LavTexts paths, const LavMap *known) {
    LavTexts rest = {0};
    LAV_EACH (path, paths)
        if (!lav_map_get(known, lav_str(path))) LAV_PUSH(arena, &rest, path);
    return rest;
}

static void remember(LavArena *arena, LavMap *known, LavTexts paths) {
    LAV_EACH (path, paths) lav_map_put(arena, known, lav_str(path), path);
}

static LavStatus judge_fallback(Search *search, const LavFallback *fallback, LavError **err) {
    LavArena *arena = search->arena;
    LavFindings *findings = search->inquiry->findings;
    LavDrift drift;
    LAV_TRY(lav_fallback_drift(arena, fallback, &findings->monitor, &drift, err));
    drift.added = without(arena, drift.added, &search->old);
    if (!drift.added.count) return LAV_OK;
    LavTopic topic = lav_topic_of("rename", fallback->reader);
    LAV_EACH (path, drift.gone) LAV_PUSH(arena, &topic.fields, path);
    LAV_EACH (path, drift.added) LAV_PUSH(arena, &topic.fields, path);
    remember(arena, &search->said, drift.added);
    lav_findings_add(findings,
                     (LavFinding){topic, LAV_SEVERITY_FAULT, LAV_ERR_DRIFT, LAV_IN_FILE(drift.location),
                                  lav_rename_message(arena, fallback, &drift), lav_rename_hint(arena, fallback)});
    return LAV_OK;
}

static void tell_of_fields(Search *search, const LavDocument *document, LavTexts paths, bool are_new) {
    LavArena *arena = search->arena;
    const LavWrapper *wrapper = search->inquiry->wrapper;
    const char *list = lav_list_fields(arena, paths), *literals = lav_first_literals(arena, paths, MOST_SUGGESTED);
    const char *advice = lav_release_advice(arena, wrapper->source, document), *plural = paths.count > 1 ? "s" : "";
    if (!advice) return;
    LavFinding finding = {lav_topic_of(are_new ? "new-field" : "unread-field", wrapper),
                          are_new ? LAV_SEVERITY_WARNING : LAV_SEVERITY_NOTE, LAV_ERR_SOURCE,
                          .where = LAV_IN_FILE(document->location)};
    finding.topic.fields = paths;
    if (are_new) {
        finding.message =
            lav_format(arena, "new field%s, which %s neither reads nor ignores: %s", plural, wrapper->id.name, list);
        finding.hint =
            lav_format(arena, "Add `lav:ignores %s` to the wrapper, or draft a release with %s.", literals, advice);
    } else {
        finding.message =
            lav_format(arena, "%s has no lav:ignores, and doesn't read the field%s %s", wrapper->id.name, plural, list);
    }
    lav_findings_add(search->inquiry->findings, finding);
    remember(arena, &search->said, paths);
}

static const LavFallback *fallback_of(const LavAssignment *assignment, const LavWrapper *wrapper,
                                      const char *location) {
    for (size_t i = 0; i < assignment->fallbacks.count; i++) {
        const LavFallback *fallback = &assignment->fallbacks.items[i];
        if (fallback->reader == wrapper && lav_same_text(fallback->document.location, location)) return fallback;
    }
    return NULL;
}

static void tell_of_limit(const Search *search, const LavDocument *document) {
    lav_findings_add(
        search->inquiry->findings,
        (LavFinding){lav_topic_of("unread-field", search->inquiry->wrapper), LAV_SEVERITY_NOTE, LAV_OK,
                     LAV_IN_FILE(document->location),
                     .message =
                         "the records have so many different fields that only the first were searched for new ones"});
}

LavStatus lav_judge_fields(const LavInquiry *inquiry, const LavAssignment *assignment, LavError **err) {
    LavArena *arena = inquiry->findings->arena;
    Search search = {inquiry, .arena = arena};
    bool are_new = inquiry->wrapper->lists_ignores || !inquiry->is_first;
    if (are_new && !inquiry->wrapper->lists_ignores) remember(arena, &search.old, inquiry->baseline->unread);
    LAV_EACH (lot, inquiry->lots.documents) {
        LavTexts paths = without(arena, lot.portrait->unread, &search.old);
        const LavFallback *fallback =
            paths.count && are_new ? fallback_of(assignment, inquiry->wrapper, lot.document->location) : NULL;
        if (fallback) LAV_TRY(judge_fallback(&search, fallback, err));
        paths = without(arena, paths, &search.said);
        if (paths.count) tell_of_fields(&search, lot.document, paths, are_new);
        if (lot.portrait->is_partial) tell_of_limit(&search, lot.document);
    }
    return lav_arena_status(arena, err);
}

#include "engine/load/drift.h"

#include "base/ascii.h"
#include "base/words.h"
#include "engine/load/unread.h"
#include "source/pack/members.h"

static bool is_gone(const LavSelection *selection, const LavProbe *probe, size_t field) {
    return probe->has_records && !selection->fields.items[field].optional && !probe->found[field];
}

size_t lav_misfit(const LavSelection *selection, const LavProbe *probe) {
    if (!probe->has_records_path) return 1 + selection->fields.count;
    size_t gone = 0;
    for (size_t i = 0; i < selection->fields.count; i++) gone += is_gone(selection, probe, i);
    return gone;
}

LavHeader lav_stray_header(const LavSelection *selection, LavProbe probe) {
    if (probe.has_records) return LAV_HEADER_NONE;
    probe.has_records = true;
    return lav_misfit(selection, &probe) ? probe.header : LAV_HEADER_NONE;
}

/* One release's wrappers among those that reach the document. */
typedef struct {
    const LavWrapper **wrappers;
    const LavProbe *probes;
    size_t count;
} Release;

/* Of two that are as near, the newer. */
static Release nearest_release(LavWrappers wrappers, const LavProbe *probes) {
    Release nearest = {wrappers.items, probes, 1};
    size_t least = SIZE_MAX;
    for (size_t start = 0, end = 0; start < wrappers.count; start = end) {
        size_t misfit = 0;
        for (; end < wrappers.count && wrappers.items[end]->release == wrappers.items[start]->release; end++)
            misfit += lav_misfit(&wrappers.items[end]->selection, &probes[end]);
        if (misfit > least) continue;
        least = misfit;
        nearest = (Release){wrappers.items + start, probes + start, end - start};
    }
    return nearest;
}

static void add_gone(LavArena *arena, const LavSelection *selection, const LavProbe *probe, LavTexts *gone) {
    if (!probe->has_records_path) {
        const char *lacks = probe->lacks ? probe->lacks : selection->records;
        lav_texts_add_new(arena, gone, lacks ? lacks : "the list of records");
        return;
    }
    LAV_EACH (field, selection->fields)
        if (is_gone(selection, probe, field_index)) lav_texts_add_new(arena, gone, field.path);
}

/* A field is not new if another of the release's wrappers reads it from the same records. */
static LavStatus add_new(LavArena *arena, const LavDocument *document, Release release, LavSelection selection,
                         LavTexts *added, LavError **err) {
    LavSelection together = selection;
    together.fields = (LavFieldPaths){0};
    for (size_t i = 0; i < release.count; i++) {
        const LavSelection *other = &release.wrappers[i]->selection;
        if (!lav_same_text(other->records, selection.records)) continue;
        LAV_EACH (field, other->fields) LAV_PUSH(arena, &together.fields, field);
    }
    LavTexts unread = {0};
    LAV_TRY(lav_source_unread_fields(arena, document, &together, &unread, err));
    LAV_EACH (path, unread) lav_texts_add_new(arena, added, path);
    return LAV_OK;
}

/* Records that have moved to one obvious place may have other fields too. A fault there is left for `wrap` to meet. */
static LavStatus add_moved(LavArena *arena, const LavDocument *document, LavSelection selection, LavDrift *out,
                           LavError **err) {
    LavTexts places = {0};
    LavProbe probe;
    LavStatus st = lav_source_all_fields(arena, document, &selection, NULL, &places, NULL);
    if (st != LAV_OK || places.count != 1 || !lav_ends_with(places.items[0], "[*]"))
        return st == LAV_ERR_NOMEM ? lav_fail_nomem(err) : LAV_OK;
    selection.records = places.items[0];
    st = lav_source_probe(arena, document, &selection, false, NULL, &probe, NULL);
    if (st != LAV_OK || !probe.has_records_path || !lav_misfit(&selection, &probe))
        return st == LAV_ERR_NOMEM ? lav_fail_nomem(err) : LAV_OK;
    add_gone(arena, &selection, &probe, &out->gone);
    LAV_TRY(lav_source_unread_fields(arena, document, &selection, &places, err));
    LAV_EACH (path, places) lav_texts_add_new(arena, &out->added, path);
    return LAV_OK;
}

const char *lav_release_advice(LavArena *arena, const LavSource *source, const LavDocument *document) {
    const char *location = lav_packing_of(document).outermost->location;
    /* What was fetched is fetched again as the newest release does it, with its secrets and its paging. */
    bool is_file = location[0] == '/';
    const char *operand = is_file ? lav_shell_word(arena, location) : "", *name = lav_shell_word(arena, source->name);
    char *file = lav_format(arena, "%s-next.trig", source->name);
    if (!operand || !name || !file) return NULL;
    for (size_t i = 0; source->name[i]; i++)
        if (!lav_ascii_is_alphanumeric(file[i]) && (!i || file[i] != '-')) file[i] = '_';
    return lav_format(arena, "`lavish wrap %s%s--source %s -o %s`, and then register it with `lavish release %s`",
                      operand, is_file ? " " : "", name, file, file);
}

static LavStatus report(LavArena *arena, const LavDocument *document, LavDriftedRecords records, const LavDrift *drift,
                        LavError **err) {
    const LavSource *source = drift->wrapper->source;
    const char *advice = lav_release_advice(arena, source, document), *gone = lav_list_fields(arena, drift->gone);
    /* Only the records are searched for new fields. */
    const char *added =
        drift->added.count || records.count ? lav_list_fields(arena, drift->added) : "none in its records";
    const char *others = records.count > 1 ? LAV_PHRASE(arena, ", or %s",
                                                        lav_or_empty(lav_amount(arena, records.count - 1, "later one")))
                                           : "";
    if (!advice || !gone || !added) return lav_fail_nomem(err);
    const char *hint = lav_format(
        arena, "Draft the next release with %s. If a field merely comes and goes, mark it lav:optional true.", advice);
    LAV_TRY(lav_arena_status(arena, err));
    return lav_fail(err, LAV_ERR_DRIFT, ((LavWhere){document->location, records.line, 0}), hint,
                    "the %s has drifted: no release of %s fits it%s (against version %s, gone: %s; new: %s)",
                    records.count ? "record" : "document", source->name, others, drift->wrapper->version, gone, added);
}

static LavStatus add_unignored(LavArena *arena, const LavWrapper *wrapper, const LavDocument *document,
                               const LavMonitor *monitor, LavTexts *added, LavError **err) {
    LavUnread unread;
    LAV_TRY(lav_unread_in(arena, wrapper, NULL, document, monitor, &unread, err));
    LAV_EACH (path, unread.paths) lav_texts_add_new(arena, added, path);
    return LAV_OK;
}

LavStatus lav_fail_drift(LavArena *arena, const LavReached *reached, LavDriftedRecords records,
                         const LavMonitor *monitor, LavDrift *out, LavError **err) {
    const LavDocument *documents = reached->documents.items;
    LavProbe *probes = LAV_NEW_ARRAY(arena, LavProbe, reached->wrappers.count);
    if (!probes) return lav_fail_nomem(err);
    LAV_EACH (wrapper, reached->wrappers)
        LAV_TRY(lav_source_probe(arena, &documents[wrapper_index], &wrapper->selection, false, monitor,
                                 &probes[wrapper_index], err));
    Release release = nearest_release(reached->wrappers, probes);
    documents += release.probes - probes;
    *out = (LavDrift){documents->location, .wrapper = release.wrappers[0]};
    for (size_t i = 0; i < release.count; i++) {
        const LavWrapper *wrapper = release.wrappers[i];
        if (!lav_misfit(&wrapper->selection, &release.probes[i])) continue;
        out->wrapper = wrapper;
        add_gone(arena, &wrapper->selection, &release.probes[i], &out->gone);
        LAV_TRY(wrapper->ignores.count && release.probes[i].has_records_path
                    ? add_unignored(arena, wrapper, &documents[i], monitor, &out->added, err)
                    : add_new(arena, &documents[i], release, wrapper->selection, &out->added, err));
        if (!release.probes[i].has_records_path) LAV_TRY(add_moved(arena, &documents[i], wrapper->selection, out, err));
    }
    return report(arena, documents, records, out, err);
}

/* Falling back */

LavStatus lav_fallback_drift(LavArena *arena, const LavFallback *fallback, const LavMonitor *monitor, LavDrift *out,
                             LavError **err) {
    const LavSelection *selection = &fallback->newer->selection;
    LavUnread unread;
    LavProbe probe;
    LAV_TRY(lav_unread_in(arena, fallback->reader, fallback->newer, &fallback->document, monitor, &unread, err));
    *out = (LavDrift){fallback->document.location, fallback->newer, .added = unread.paths};
    if (!unread.paths.count) return LAV_OK;
    LAV_TRY(lav_source_probe(arena, &fallback->document, selection, false, monitor, &probe, err));
    add_gone(arena, selection, &probe, &out->gone);
    return lav_arena_status(arena, err);
}

const char *lav_rename_message(LavArena *arena, const LavFallback *fallback, const LavDrift *drift) {
    const char *gone = lav_list_fields(arena, drift->gone), *added = lav_list_fields(arena, drift->added);
    if (!gone || !added) return NULL;
    return lav_format(arena,
                      "a field was probably renamed: %s back to version %s of %s (against version %s, "
                      "gone: %s; new: %s)",
                      fallback->document.excerpt ? "records fall" : "the document falls", fallback->reader->version,
                      fallback->reader->source->name, fallback->newer->version, gone, added);
}

const char *lav_rename_hint(LavArena *arena, const LavFallback *fallback) {
    const char *advice = lav_release_advice(arena, fallback->reader->source, &fallback->document);
    if (!advice) return NULL;
    return lav_format(arena,
                      "Draft the next release with %s. If it is no rename, add what is new to the lav:ignores of %s.",
                      advice, fallback->reader->id.name);
}

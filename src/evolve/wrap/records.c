#include "evolve/wrap/records.h"

#include <math.h>

#include "align/name.h"
#include "evolve/wrap/earlier.h"
#include "evolve/wrap/steps.h"

enum { GLANCED_RECORDS = 200, COUNTED_RECORDS = 2000, DEEPEST_ELEMENT = 5, MOST_PLACES = 100 };

#define RECOGNISED 0.5 /* a likeness to the earlier fields that settles where the records are */

typedef struct {
    const LavWrapJob *job;
    const LavDocument *document;
    const LavWrapper *earlier;
    LavMonitor quiet;
    LavRecordsChoice base; /* without records */
    LavTexts places;       /* where they could be; NULL is the format's default */
} Search;

LavStatus lav_first_fields(const LavWrapJob *job, const LavDocument *document, LavSelection selection, uint64_t records,
                           LavTexts *out, LavError **err) {
    LavMonitor quiet = {.outer = job->monitor};
    LavDocuments first_pages = document->parts ? *document->parts : (LavDocuments){0};
    LavDocument start = *document;
    if (first_pages.count > records) first_pages.count = records, start.parts = &first_pages;
    for (selection.surveyed = records; selection.surveyed > 1; selection.surveyed = (selection.surveyed + 9) / 10) {
        LavStatus st = lav_source_all_fields(job->arena, &start, &selection, &quiet, out, NULL);
        if (st != LAV_ERR_SOURCE)
            return st == LAV_OK ? st : lav_source_all_fields(job->arena, &start, &selection, &quiet, out, err);
    }
    return lav_source_all_fields(job->arena, &start, &selection, &quiet, out, err);
}

/* Counting */

typedef struct {
    const char *place;
    size_t count;
} Kind;

typedef struct {
    LavRecordSink sink; /* first, so that a pointer to it is one to the whole */
    LavArena *arena;
    size_t names; /* the first fields give the names on the way to the record, and the last whether it has parts */
    size_t records;
    LAV_VEC(Kind) kinds;
} Census;

static void count_kind(Census *census, const LavRecord *record) {
    LavBuf path = {0};
    if (!record->fields[census->names].count) return;
    for (size_t i = 0; i < census->names; i++)
        if (record->fields[i].count) lav_buf_printf(&path, "/%.*s", LAV_STR_ARGS(record->fields[i].values[0]));
    size_t i = 0;
    while (i < census->kinds.count && !lav_str_is(lav_buf_str(&path), census->kinds.items[i].place)) i++;
    if (i == census->kinds.count && i < MOST_PLACES)
        LAV_PUSH(census->arena, &census->kinds, (Kind){LAV_PHRASE(census->arena, "%s", lav_buf_str(&path).data), 0});
    if (i < census->kinds.count) census->kinds.items[i].count++;
    if (path.failed) lav_arena_fail(census->arena);
    lav_buf_free(&path);
}

static LavStatus count_record(LavRecordSink *sink, const LavRecord *record, LavError **err) {
    Census *census = (Census *)sink;
    (void)err;
    if (census->names) count_kind(census, record);
    return ++census->records < COUNTED_RECORDS ? LAV_OK : LAV_ERR_INTERRUPTED;
}

/* Of the first records, up to any fault. */
static LavStatus take_census(const Search *s, const LavSelection *selection, size_t names, Census *out) {
    *out = (Census){{count_record, &s->quiet}, s->job->arena, .names = names};
    return lav_wrap_goes_on(s->job, lav_source_read(s->document, selection, &out->sink, NULL));
}

/* Places */

static void add_place(Search *s, const char *place) {
    LAV_EACH (known, s->places)
        if (lav_same_text(known, place)) return;
    if (s->places.count < MOST_PLACES) LAV_PUSH(s->job->arena, &s->places, place);
}

/* Elements that have parts and repeat. For a new source, only the outermost. */
static LavStatus add_elements(Search *s) {
    static const char *const names[] = {"../../../../~", "../../../~", "../../~", "../~", "~", "(*|@*)[1]/~"};
    for (size_t depth = 2; depth <= DEEPEST_ELEMENT && (s->earlier || !s->places.count); depth++) {
        LavSelection selection = s->base.selection;
        Census census;
        selection.records = LAV_PHRASE(s->job->arena, "%.*s", (int)(2 * depth), "/*/*/*/*/*");
        for (size_t i = DEEPEST_ELEMENT - depth; i < LAV_COUNT(names); i++)
            LAV_PUSH(s->job->arena, &selection.fields, (LavFieldPath){.path = names[i], .optional = true});
        LAV_TRY(lav_arena_status(s->job->arena, s->job->err));
        LAV_TRY(take_census(s, &selection, depth, &census));
        LAV_EACH (kind, census.kinds)
            if (kind.count > 1 || (s->earlier && census.kinds.count == 1)) add_place(s, kind.place);
    }
    return LAV_OK;
}

/* The lists of objects inside the records at `place`. */
static void add_inner_lists(Search *s, const char *place, LavTexts paths) {
    LAV_EACH (path, paths) {
        const char *list = strstr(path, "[*]");
        if (list && list[strlen("[*]")])
            add_place(s, LAV_PHRASE(s->job->arena, "%s%s%.*s[*]", place ? place : "$[*]", *path == '[' ? "" : ".",
                                    (int)(list - path), path));
    }
}

static LavStatus find_places(Search *s, const LavProbe *fit) {
    LavSelection nowhere = s->base.selection;
    LavTexts guesses = {0};
    if (fit->language == LAV_PATHS_XML) LAV_TRY(add_elements(s));
    if (fit->has_records_path && (s->earlier || !s->places.count)) add_place(s, NULL);
    if (fit->language == LAV_PATHS_XML) return LAV_OK;
    /* Without the records that are asked for, a survey gives those that there are. */
    if (fit->has_records_path && fit->language == LAV_PATHS_JSON) return LAV_OK;
    if (fit->language != LAV_PATHS_JSON) nowhere.records = "?";
    LavStatus st = lav_source_all_fields(s->job->arena, s->document, &nowhere, &s->quiet, &guesses, NULL);
    LAV_EACH (guess, guesses)
        if (st == LAV_OK && (s->earlier || !fit->has_records_path)) add_place(s, guess);
    return lav_wrap_goes_on(s->job, st);
}

/* Choosing */

static double likeness(const Search *s, LavTexts paths) {
    LavArena *arena = s->job->arena;
    LAV_VEC(LavAttributeName) names = {0};
    LavFieldPaths fields = lav_written_selection(s->earlier)->fields;
    double sum = 0;
    LAV_EACH (path, paths)
        LAV_PUSH(arena, &names, lav_attribute_name(arena, lav_str(lav_path_leaf(arena, s->base.language, path))));
    LAV_EACH (field, fields) {
        LavAttributeName old = lav_attribute_name(arena, lav_str(lav_path_leaf(arena, LAV_PATHS_JSON, field.path)));
        double best = lav_texts_have(paths, lav_str(field.path));
        LAV_EACH (name, names) {
            double alike = lav_str_equal(name.joined, old.joined) ? 0.9 : lav_names_agree(&old, &name);
            bool is_deeper = strstr(paths.items[name_index], "[*].") && !strchr(field.path, '[');
            best = fmax(best, is_deeper ? alike / 2 : alike);
        }
        sum += best;
    }
    return fields.count ? sum / (double)fields.count : 0;
}

/* It has no paths if the document has no records there. */
static LavStatus look_at(const Search *s, const char *place, LavRecordsChoice *out, LavError **err) {
    LavProbe fit;
    *out = s->base;
    out->selection.records = place;
    LAV_TRY(lav_source_probe(s->job->arena, s->document, &out->selection, false, &s->quiet, &fit, err));
    if (!fit.has_records_path) return LAV_OK;
    LAV_TRY(lav_first_fields(s->job, s->document, out->selection, GLANCED_RECORDS, &out->paths, err));
    if (s->earlier) out->likeness = likeness(s, out->paths);
    return LAV_OK;
}

/* Names count most, and then the number of values. */
static LavStatus choose_place(Search *s, LavRecordsChoice *out) {
    double best = -1;
    size_t outer = s->places.count;
    LAV_EACH (place, s->places) {
        LavRecordsChoice choice;
        Census census;
        LAV_TRY(lav_wrap_goes_on(s->job, look_at(s, place, &choice, NULL)));
        if (!choice.paths.count) continue;
        if (s->earlier && choice.language == LAV_PATHS_JSON && place_index < outer)
            add_inner_lists(s, place, choice.paths);
        LAV_TRY(take_census(s, &choice.selection, 0, &census));
        double score = choice.likeness + log1p((double)(census.records * choice.paths.count)) / 20;
        if (place_index >= outer || (choice.language == LAV_PATHS_XML && place_index)) score -= 0.15;
        if (score > best) best = score, *out = choice;
    }
    LAV_EACH (place, s->places)
        if (place && place_index < outer && out->likeness < RECOGNISED && !lav_same_text(place, out->selection.records))
            LAV_PUSH(s->job->arena, &out->others, place);
    return LAV_OK;
}

static LavStatus fail_without_records(const Search *s, const LavProbe *fit, LavError **err) {
    const char *hint = "A wrapper is drafted from a document that has some. Name another, or give --records.";
    LavWhere where = LAV_IN_FILE(s->document->location);
    const char *wanted = s->job->given.records, *place = s->places.count == 1 ? s->places.items[0] : NULL;
    if (fit->header == LAV_HEADER_BLANK)
        return lav_fail(err, LAV_ERR_SOURCE, where, "Fetch or save it again.", "the document is empty");
    if (wanted)
        return lav_fail(err, LAV_ERR_SOURCE, where, "Without --records, wrap looks for them.",
                        "there are no records at \"%s\"", wanted);
    if (place)
        return lav_fail(err, LAV_ERR_SOURCE, where, hint, "the document has no records: %s has no fields", place);
    return lav_fail(err, LAV_ERR_SOURCE, where, hint, "the document has no records with fields");
}

static bool says_layout(const LavSelection *given) {
    LavSelection rest = *given, none = {0};
    rest.records = NULL;
    return lav_selection_hash(0, &rest) != lav_selection_hash(0, &none);
}

/* The earlier settings hold if they still find most of the earlier names. */
static LavStatus try_earlier_layout(Search *s, LavRecordsChoice *out) {
    LavProbe fit;
    const LavSelection *earlier = lav_written_selection(s->earlier);
    Search same = {s->job, s->document, s->earlier, .quiet.outer = s->job->monitor};
    same.base = (LavRecordsChoice){*earlier, .keeps_layout = true};
    same.base.selection.fields = (LavFieldPaths){0};
    LavStatus st = lav_source_probe(s->job->arena, s->document, &same.base.selection, false, &s->quiet, &fit, NULL);
    same.base.language = fit.language;
    if (st == LAV_OK) st = look_at(&same, s->job->given.records ? s->job->given.records : earlier->records, out, NULL);
    if (st == LAV_OK && (out->paths.count > 1 || !fit.has_records_path)) s->base = same.base;
    s->base.selection.records = NULL;
    return lav_wrap_goes_on(s->job, st);
}

LavStatus lav_choose_records(const LavWrapJob *job, const LavDocument *document, const LavWrapper *earlier,
                             LavRecordsChoice *out, LavError **err) {
    Search s = {job, document, earlier, .quiet.outer = job->monitor, .base.selection = job->given};
    LavProbe fit;
    *out = (LavRecordsChoice){0};
    if (earlier && !says_layout(&job->given)) LAV_TRY(try_earlier_layout(&s, out));
    if (out->likeness >= RECOGNISED) return LAV_OK;
    if (out->paths.count) add_place(&s, out->selection.records);
    s.base.selection.records = job->given.records;
    s.base.selection.where = LAV_IN_FILE(document->location);
    LavStatus st = lav_source_probe(job->arena, document, &s.base.selection, false, &s.quiet, &fit, NULL);
    LAV_TRY(lav_wrap_goes_on(job, st));
    s.base.language = fit.language;
    /* A child of an XML document's root may hold all the records, and so be too large to be one. */
    bool is_too_large = st == LAV_ERR_UNSUPPORTED && fit.language == LAV_PATHS_XML;
    bool has_tables = st == LAV_ERR_MAPPING && earlier; /* of which that tells one */
    if (is_too_large || has_tables) fit.has_records_path = false;
    if (!job->given.records && (st == LAV_OK || is_too_large || has_tables)) LAV_TRY(find_places(&s, &fit));
    if (!job->given.records) LAV_TRY(choose_place(&s, out));
    /* Choosing passes over faults, which this meets again. */
    if (job->given.records || !out->paths.count)
        LAV_TRY(look_at(&s, job->given.records || !s.places.count ? job->given.records : s.places.items[0], out, err));
    LAV_TRY(lav_arena_status(job->arena, err));
    return out->paths.count ? LAV_OK : fail_without_records(&s, &fit, err);
}

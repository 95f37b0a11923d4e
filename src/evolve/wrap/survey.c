#include "evolve/wrap/survey.h"

#include <inttypes.h>

#include "base/words.h"
#include "engine/load/drift.h"
#include "engine/load/reach.h"
#include "evolve/history/past.h"
#include "evolve/wrap/earlier.h"
#include "evolve/wrap/late.h"
#include "evolve/wrap/maps.h"
#include "evolve/wrap/steps.h"
#include "evolve/wrap/stream.h"
#include "source/parts.h"
#include "source/trino/location.h"

enum { MOST_RECORDS = 2000000, GLANCED_RECORDS = 200, MOST_FIELDS = 2000, MOST_DOCUMENTS = 200, MOST_TABLES = 8 };

#define REMARK(survey, ...) LAV_PUSH(job->arena, &(survey)->remarks, LAV_PHRASE(job->arena, __VA_ARGS__))

/* Which documents */

static LavStatus has_drifted(const LavWrapJob *job, LavWrappers earlier, const LavDocument *document, bool *out) {
    *out = true;
    LAV_EACH (wrapper, earlier) {
        const LavSelection *selection = lav_written_selection(wrapper);
        LavProbe fit;
        LavStatus st = lav_source_probe(job->arena, document, selection, false, NULL, &fit, NULL);
        LAV_TRY(lav_wrap_goes_on(job, st));
        *out = st != LAV_OK || lav_misfit(selection, &fit);
        if (!*out) break;
    }
    return LAV_OK;
}

bool lav_is_among(LavDocuments documents, const LavDocument *wanted) {
    LAV_EACH (document, documents)
        if (document.stamp == wanted->stamp && lav_same_text(document.location, wanted->location)) return true;
    return false;
}

/* Documents that the earlier wrapper has read would agree with themselves, and hide a change in the others. So these
 * are the others, the last first, or else the last alone. */
static LavStatus narrow_to_unread(const LavWrapJob *job, const LavWrapper *earlier, LavDocuments *documents) {
    LavDocuments allowed = {0}, unread = {0};
    LavPast *past = NULL;
    LAV_TRY(lav_wrap_goes_on(job, lav_allowed_documents(job->arena, earlier, *documents, &allowed, NULL)));
    LAV_TRY(lav_wrap_goes_on(job, lav_past_open(job->arena, job->model, earlier, job->monitor, &past, NULL)));
    if (!allowed.count) allowed = *documents;
    for (size_t i = allowed.count; i-- > 0;)
        if (!past || !lav_is_among(lav_past_documents(past), &allowed.items[i]))
            LAV_PUSH(job->arena, &unread, allowed.items[i]);
    if (!unread.count) LAV_PUSH(job->arena, &unread, allowed.items[allowed.count - 1]);
    *documents = unread;
    return lav_arena_status(job->arena, job->err);
}

/* Those that no release fits, if there are any, and no empty ones, if there are others. */
static LavStatus narrow_to_new(const LavWrapJob *job, const LavWrapper *earlier, LavDocuments *documents) {
    LavWrappers releases = lav_earlier_wrappers(job);
    LavDocuments filled = {0}, drifted = {0};
    LAV_EACH (document, *documents) {
        bool is_new = false;
        if (document.size || document.parts) LAV_PUSH(job->arena, &filled, document);
        if (document.size && documents->count > 1) LAV_TRY(has_drifted(job, releases, &document, &is_new));
        if (is_new) LAV_PUSH(job->arena, &drifted, document);
    }
    LAV_TRY(lav_arena_status(job->arena, job->err));
    if (filled.count) *documents = drifted.count ? drifted : filled;
    return earlier && !drifted.count && filled.count > 1 ? narrow_to_unread(job, earlier, documents) : LAV_OK;
}

/* Tables are of one shape if they have the first one's columns, and other documents if they have its records. */
static LavStatus narrow_to_shape(const LavWrapJob *job, LavSiteSurvey *survey) {
    LavSelection shape = survey->records.selection;
    LavDocuments alike = {0};
    const char *other = NULL;
    LAV_EACH (path, survey->records.paths)
        if (survey->records.language == LAV_PATHS_COLUMNS)
            LAV_PUSH(job->arena, &shape.fields, (LavFieldPath){.path = path});
    LAV_EACH (document, survey->documents) {
        LavProbe fit;
        LavStatus st =
            document_index ? lav_source_probe(job->arena, &document, &shape, false, NULL, &fit, NULL) : LAV_OK;
        LAV_TRY(lav_wrap_goes_on(job, st));
        if (!document_index || (st == LAV_OK && !lav_misfit(&shape, &fit))) {
            LAV_PUSH(job->arena, &alike, document);
        } else if (!other) {
            other = document.file;
        }
    }
    if (other)
        REMARK(survey,
               "This is the shape of %s. %zu of the documents, first %s, have another, and may need a release of their "
               "own.",
               survey->documents.items[0].file, survey->documents.count - alike.count, other);
    if (alike.count > MOST_DOCUMENTS)
        REMARK(survey, "Of %zu documents, the first %d were read.", alike.count, MOST_DOCUMENTS);
    if (alike.count > MOST_DOCUMENTS) alike.count = MOST_DOCUMENTS;
    survey->documents = alike;
    return lav_arena_status(job->arena, job->err);
}

static bool is_another_wrappers(const LavWrapper *earlier, const char *table) {
    LAV_EACH (other, earlier->source->wrappers)
        if (other->release == earlier->release && lav_same_text(lav_written_selection(other)->records, table))
            return true;
    return false;
}

/* A copy of a database has only the table that was asked for, so each that might be a renamed one is fetched. */
static LavStatus find_renamed_table(const LavWrapJob *job, const LavWrapper *earlier, LavSiteSurvey *survey,
                                    LavError **err) {
    LavSelection selection = {.records = lav_written_selection(earlier)->records};
    LavTexts tables = {0};
    size_t tried = 0;
    LAV_TRY(lav_source_all_fields(job->arena, survey->documents.items, &selection, NULL, &tables, err));
    LAV_EACH (table, tables) {
        LavWrapJob narrower = *job;
        LavSiteSurvey other;
        narrower.given.records = table;
        if (is_another_wrappers(earlier, table) || tried++ >= MOST_TABLES) continue;
        LavStatus st = lav_survey_start(&narrower, survey->site, earlier, &other, NULL);
        LAV_TRY(lav_wrap_goes_on(job, st));
        if (st == LAV_OK && other.records.likeness > survey->records.likeness) *survey = other;
    }
    return LAV_OK;
}

/* Whether it is a database, and its URL names no table. */
static bool has_tables(const LavWrapJob *job, const LavSite *site) {
    LAV_EACH (location, site->locations) {
        const char *url;
        LavTrinoLocation at;
        if (lav_location_scheme(job->arena, location) == LAV_SCHEME_TRINO &&
            lav_expand(job->arena, (LavSetting){.text = location.text}, &url, NULL) == LAV_OK)
            return !lav_trino_location_read(job->arena, url, &at) && at.path.count < LAV_TRINO_NAME_PARTS;
    }
    return lav_site_has(job, site, LAV_SCHEME_POSTGRES);
}

LavStatus lav_survey_start(const LavWrapJob *job, LavSite site, const LavWrapper *earlier, LavSiteSurvey *out,
                           LavError **err) {
    LavSelection selection = job->given;
    const LavSelection *written = earlier ? lav_written_selection(earlier) : &selection;
    *out = (LavSiteSurvey){.site = site};
    if (!selection.member) selection.member = written->member;
    bool wants_table = !selection.records && has_tables(job, &site);
    if (wants_table) selection.records = written->records;
    LAV_TRY(lav_site_glance(job, &site, &selection, &out->documents, err));
    LAV_TRY(lav_narrow_to_records(job, earlier, &out->documents, err));
    LAV_TRY(narrow_to_new(job, earlier, &out->documents));
    LavProbe fit = {.has_records_path = true};
    if (wants_table) LAV_TRY(lav_source_probe(job->arena, out->documents.items, &selection, false, NULL, &fit, err));
    if (fit.has_records_path) return lav_choose_records(job, out->documents.items, earlier, &out->records, err);
    if (earlier) LAV_TRY(find_renamed_table(job, earlier, out, err));
    if (out->records.paths.count) return LAV_OK;
    return lav_fail(err, LAV_ERR_SOURCE, LAV_IN_FILE(out->documents.items[0].location),
                    "Name a table or a SELECT with --records.", "it is unclear which table has the records");
}

/* Which fields */

static LavStatus fetch_pages(const LavWrapJob *job, LavSiteSurvey *survey) {
    LAV_TRY(lav_find_paging(job, &survey->site, &survey->records.selection, &survey->paged));
    survey->documents = survey->paged.documents;
    bool is_cut = false;
    LAV_EACH (document, survey->documents) is_cut |= document.parts && document.parts->count == LAV_SAMPLED_PAGES;
    if (is_cut) REMARK(survey, "Only the first %d pages were read.", LAV_SAMPLED_PAGES);
    return LAV_OK;
}

static LavStatus find_maps(const LavWrapJob *job, LavSiteSurvey *survey) {
    LavSample start;
    if (survey->records.language != LAV_PATHS_JSON) return LAV_OK;
    LAV_TRY(lav_sample_take(job, survey->documents, survey->records.selection, survey->records.paths, GLANCED_RECORDS,
                            &start));
    survey->maps = lav_find_maps(job->arena, &start);
    return LAV_OK;
}

/* Adds those that are valid here. A survey doesn't give what is outside the record, or only a part of a list. */
static LavStatus add_earlier_paths(const LavWrapJob *job, const LavSiteSurvey *survey, const LavWrapper *earlier,
                                   LavTexts *paths) {
    LAV_EACH (field, lav_written_selection(earlier)->fields) {
        LavSelection one = survey->records.selection;
        LavProbe fit;
        if (lav_texts_have(*paths, lav_str(field.path))) continue;
        field.optional = true;
        one.fields = (LavFieldPaths){&field, 1, 1};
        LavStatus st = lav_source_probe(job->arena, survey->documents.items, &one, false, NULL, &fit, NULL);
        LAV_TRY(lav_wrap_goes_on(job, st));
        if (st == LAV_OK) LAV_PUSH(job->arena, paths, field.path);
    }
    return LAV_OK;
}

/* The fields of the objects around nested records. */
static LavStatus add_outer_paths(const LavWrapJob *job, const LavSiteSurvey *survey, LavTexts *paths) {
    LavSelection outer = survey->records.selection;
    const char *list =
        outer.records && survey->records.language == LAV_PATHS_JSON ? strstr(outer.records, "[*].") : NULL;
    LavTexts found = {0};
    if (!list || !lav_ends_with(list + 1, "[*]") || strpbrk(list + strlen("[*]."), ".?")) return LAV_OK;
    outer.records = LAV_PHRASE(job->arena, "%.*s[*]", (int)(list - outer.records), outer.records);
    LAV_TRY(
        lav_wrap_goes_on(job, lav_first_fields(job, survey->documents.items, outer, GLANCED_RECORDS, &found, NULL)));
    LAV_EACH (path, found)
        if (!strchr(path, '[')) lav_texts_add_new(job->arena, paths, LAV_PHRASE(job->arena, "^.%s", path));
    return LAV_OK;
}

static LavStatus take_sample(const LavWrapJob *job, LavSiteSurvey *survey, LavTexts paths) {
    if (paths.count > MOST_FIELDS) paths.count = MOST_FIELDS;
    return lav_sample_take(job, survey->documents, survey->records.selection, paths, MOST_RECORDS, &survey->sample);
}

/* It is taken again if there are fields that the first records lack. */
static LavStatus take_full_sample(const LavWrapJob *job, LavSiteSurvey *survey, LavTexts *paths) {
    LavLateSearch search;
    size_t early = paths->count;
    bool are_all;
    LAV_TRY(lav_late_search_start(job, survey, &search));
    LAV_TRY(lav_late_search_end(job, &search, take_sample(job, survey, *paths), paths, &are_all));
    if (!are_all)
        REMARK(survey, "The records have so many different fields that only those of the first were looked at.");
    return paths->count > early && early < MOST_FIELDS ? take_sample(job, survey, *paths) : LAV_OK;
}

static void sum_up(const LavWrapJob *job, LavSiteSurvey *survey, size_t paths) {
    LavSample *sample = &survey->sample;
    size_t kept = 0;
    LAV_EACH (field, sample->fields) {
        bool is_surveyed = survey->records.language == LAV_PATHS_COLUMNS &&
                           lav_texts_have(survey->records.paths, lav_str(field->path));
        if (field->present || is_surveyed) sample->fields.items[kept++] = field;
    }
    sample->fields.count = kept;
    if (paths > MOST_FIELDS) REMARK(survey, "Of %zu fields, the first %d were looked at.", paths, MOST_FIELDS);
    if (!sample->is_whole) REMARK(survey, "Only the first %" PRIu64 " records were read.", sample->records);
    if (!sample->records) REMARK(survey, "There are no records, so only the names of the columns tell anything.");
    LAV_EACH (map, survey->maps) REMARK(survey, "The keys in %s are taken to be data.", map);
    if (survey->records.others.count)
        REMARK(survey, "There are also records at %s; --records chooses.",
               lav_joined(job->arena, survey->records.others));
}

LavStatus lav_survey_finish(const LavWrapJob *job, const LavWrapper *earlier, LavSiteSurvey *survey) {
    const char *records = survey->records.selection.records;
    LavTexts paths = {0};
    if (lav_site_has(job, &survey->site, LAV_SCHEME_HTTP)) LAV_TRY(fetch_pages(job, survey));
    LAV_TRY(narrow_to_shape(job, survey));
    LAV_TRY(find_maps(job, survey));
    if (records && *records == '$' && lav_ends_with(records, ".*")) LAV_PUSH(job->arena, &paths, "~");
    if (earlier) LAV_TRY(add_earlier_paths(job, survey, earlier, &paths));
    LavTexts extra = paths;
    paths = lav_fold_maps(job->arena, survey->maps, survey->records.paths);
    if (paths.count + extra.count > MOST_FIELDS)
        paths.count = extra.count < MOST_FIELDS ? MOST_FIELDS - extra.count : 0;
    LAV_EACH (path, extra) {
        if (lav_texts_have(paths, lav_str(path))) continue;
        LAV_PUSH(job->arena, &paths, path);
        LAV_PUSH(job->arena, &survey->borrowed, path);
    }
    LAV_TRY(add_outer_paths(job, survey, &paths));
    LAV_TRY(take_full_sample(job, survey, &paths));
    sum_up(job, survey,
           paths.count > survey->records.paths.count || survey->maps.count ? paths.count : survey->records.paths.count);
    lav_progress(job->monitor, NULL, 0, 0);
    return lav_arena_status(job->arena, job->err);
}

/* Reading the table that is searched for. */
#include "api/confine.h"
#include "api/lake/search.h"
#include "api/query.h"
#include "base/file.h"
#include "catalog/build.h"
#include "lake/read/file.h"
#include "source/local.h"
#include "source/pack/members.h"
#include "source/pack/name.h"
#include "table/flags.h"
#include "table/selection.h"

/* Files, which may be as untidy as the lake's */

static LavStatus find_document(LavArena *arena, const char *path, const char *member, LavDocument *out,
                               LavError **err) {
    LavDocuments documents = {0};
    if (!path || !LAV_PUSH(arena, &documents, (LavDocument){.location = path, .file = lav_path_base(path)}))
        return lav_fail_nomem(err);
    LAV_TRY(lav_local_stamp(documents.items, err));
    LavError *faults = NULL;
    LavStatus st = lav_archives_open(arena, member, &documents, &faults);
    LAV_TRY(lav_with_flags(st, faults, err));
    *out = documents.items[0];
    if (documents.count == 1) return LAV_OK;
    return lav_fail(err, LAV_ERR_SOURCE, LAV_IN_FILE(path), "Name one of them.", "%zu members match \"%s\"",
                    documents.count, member);
}

LavStatus lav_lake_document(LavArena *arena, const LavLake *lake, uint32_t table, LavDocument *out, LavError **err) {
    LavLakeEntry entry = lav_lake_entry(lake, table);
    return find_document(arena, lav_path_join(arena, lake->place.root, entry.path), entry.member, out, err);
}

static LavStatus read_document(LavSearching *s, LavCollecting how, const LavDocument *document,
                               const LavSelection *selection, LavError **err) {
    LavReadTable table;
    LAV_TRY(lav_read_tolerantly(how, document, selection, &table, err));
    s->contents = table.contents;
    if (!table.fault) return LAV_OK;
    if (s->search.reading && s->search.reading->strict) return lav_error_hand_over(err, &table.fault);
    lav_warn(how.monitor, LAV_ERR_SOURCE, lav_error_where(table.fault), NULL, "%s; %s", lav_error_message(table.fault),
             lav_tolerance_phrase(table.tolerance));
    lav_error_free(table.fault);
    return LAV_OK;
}

/* By its path, or failing that by its stamp, which tells a file however it is reached. */
static uint32_t table_in(LavArena *arena, const LavLake *lake, const char *path, const LavDocument *document,
                         const char *records) {
    const char *folder = NULL;
    lav_path_resolve(arena, lav_path_folder(arena, path), &folder, NULL);
    const char *inside = lav_path_relative(arena, lake->place.root, lav_path_join(arena, folder, lav_path_base(path)));
    uint32_t by_stamp = LAV_NO_TABLE;
    for (uint32_t table = 0; table < lake->manifest.entries.count; table++) {
        LavLakeEntry entry = lav_lake_entry(lake, table);
        bool has_path = lav_same_text(entry.path, inside);
        if ((!has_path && entry.facts.stamp != document->stamp) ||
            !lav_same_text(entry.member, lav_member_name(document)))
            continue;
        if (records && entry.records && !lav_ascii_equal_in_any_case(lav_str(records), lav_str(entry.records)))
            continue;
        if (has_path) return table;
        if (by_stamp == LAV_NO_TABLE) by_stamp = table;
    }
    return by_stamp;
}

static LavStatus read_file(LavSearching *s, LavCollecting how, LavSelection selection, LavError **err) {
    LavDocument document;
    LAV_TRY(find_document(how.arena, s->search.subject, selection.member, &document, err));
    s->finder.own = table_in(how.arena, s->finder.lake, s->search.subject, &document, selection.records);
    return read_document(s, how, &document, &selection, err);
}

static LavStatus read_from_lake(LavSearching *s, LavCollecting how, LavSelection selection, LavError **err) {
    LavDocument document;
    LAV_TRY(lav_lake_require_table(s->finder.lake, how.arena, s->search.subject, &s->finder.own, err));
    LAV_TRY(lav_lake_document(how.arena, s->finder.lake, s->finder.own, &document, err));
    if (!selection.records) selection.records = lav_lake_entry(s->finder.lake, s->finder.own).records;
    return read_document(s, how, &document, &selection, err);
}

/* Any other table */

static LavStatus collect_rows(LavCollecting how, LavRows *rows, LavContents **out, LavError **err) {
    LavCollector *collector;
    LavTexts names = {.items = (const char **)rows->names, .count = rows->width};
    LAV_TRY(lav_collector_new(how, names, LAV_NOWHERE, &collector, err));
    for (bool found;;) {
        LAV_TRY(rows->next(rows, &found, err));
        if (!found) return lav_collector_finish(collector, false, out, err);
        LAV_TRY(lav_collect_row(collector, err));
        for (size_t column = 0; column < rows->width; column++) {
            LavCell cell = lav_rows_cell(rows, column);
            for (size_t i = 0; i < cell.count; i++)
                lav_collect(collector, column, cell.values[i].text, cell.count == 1);
        }
    }
}

static LavStatus read_other(LavSearching *s, LavCollecting how, LavError **err) {
    LavTable *table = NULL;
    LavRows *rows = NULL;
    LavContents *contents = NULL;
    LavError *faults = NULL;
    LavStatus st = lav_table_open(s->finder.lake->workspace, s->search.subject, s->search.reading, &table, &faults);
    bool is_unknown = st == LAV_ERR_IO && !lav_error_file(faults);
    if (st == LAV_OK) st = table->read(table, &rows, &faults);
    if (st == LAV_OK) st = collect_rows(how, rows, &contents, &faults);
    lav_rows_free(rows);
    lav_table_free(table);
    const char *advice = is_unknown ? lav_lake_advise(s->finder.lake, how.arena, s->search.subject) : NULL;
    if (advice) lav_hint(&faults, "%s", advice);
    lav_error_append(err, faults);
    s->contents = contents;
    return st;
}

static bool is_data_file(LavArena *arena, const char *name, const LavSelection *selection) {
    struct stat info;
    const char *unpacked = lav_unpacked_name(arena, name);
    bool is_rdf = selection->format ? lav_same_text(selection->format, "rdf") : unpacked && lav_names_rdf(unpacked);
    return stat(name, &info) == 0 && S_ISREG(info.st_mode) && !lav_is_query_name(name) && !is_rdf;
}

LavStatus lav_read_subject(LavSearching *s, LavTexts only, LavError **err) {
    const LavLake *lake = s->finder.lake;
    const char *name = s->search.subject;
    LavCollecting how = {s->finder.arena, s->finder.arena,
                         only.count ? LAV_GREATEST_MOST_VALUES : LAV_USUAL_MOST_VALUES, lake->monitor, only};
    LavSelection selection = {0};
    if (s->search.reading) LAV_TRY(lav_selection_of_options(how.arena, s->search.reading, &selection, err));
    if (lav_is_confined(lake->workspace)) return read_from_lake(s, how, selection, err);
    if (is_data_file(how.arena, name, &selection)) return read_file(s, how, selection, err);
    if (lav_lake_table_named(lake, name) != LAV_NO_TABLE) return read_from_lake(s, how, selection, err);
    return read_other(s, how, err);
}

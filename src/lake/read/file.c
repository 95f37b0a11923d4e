#include "lake/read/file.h"

#include "base/file.h"
#include "catalog/build.h"
#include "source/pack/members.h"
#include "source/pack/name.h"
#include "source/reader.h"
#include "source/text/utf8.h"
#include "table/flags.h"
#include "table/selection.h"

/* Finding the tables */

LavStatus lav_file_documents(LavArena *arena, const LavDocument *file, LavDocuments *out, LavError **err) {
    const LavZip *zip = NULL;
    *out = (LavDocuments){0};
    LAV_TRY(lav_archive_at(arena, file, NULL, &zip, err));
    if (zip) return lav_members_all(arena, zip, out, err);
    return LAV_PUSH(arena, out, *file) ? LAV_OK : lav_fail_nomem(err);
}

const char *lav_member_name(const LavDocument *document) {
    return document->packed ? document->packed->member->name : NULL;
}

const char *lav_escape_non_utf8(LavArena *arena, const char *name, const char *mark) {
    if (!name || lav_is_utf8(lav_str(name))) return name;
    LavBuf escaped = {0};
    for (LavStr rest = lav_str(name); rest.length;) {
        lav_buf_add(&escaped, lav_take(&rest, lav_utf8_span(rest)));
        if (rest.length) lav_buf_printf(&escaped, "%s%02X", mark, (uint8_t)*lav_take(&rest, 1).data);
    }
    return lav_buf_finish(&escaped, arena);
}

/* NULL if the extension is no format's. */
static const LavReader *reader_by_name(LavArena *arena, const char *name) {
    const char *extension = lav_or_empty(lav_path_extension(lav_unpacked_name(arena, name)));
    return lav_reader_named(extension + (*extension == '.'));
}

bool lav_is_named_as_data(LavArena *arena, const char *name) {
    static const char *const extensions[] = {".dat", ".data", ".db", ".psv", ".tab", ".txt", NULL};
    const char *extension = lav_or_empty(lav_path_extension(lav_unpacked_name(arena, name)));
    return reader_by_name(arena, name) || lav_ascii_is_any_of(lav_str(extension), extensions);
}

/* Asked for a sheet or a table that it lacks, a workbook or a database tells which it has. */
static LavStatus list_parts(LavArena *arena, const LavDocument *document, LavTexts *out, LavError **err) {
    LavSelection selection = {.records = "*?", .where = LAV_IN_FILE(document->location)};
    return lav_source_unread_fields(arena, document, &selection, out, err);
}

static LavStatus list_records(LavArena *arena, const LavDocument *document, const LavMonitor *monitor, LavTexts *out,
                              LavError **err) {
    const LavReader *reader = reader_by_name(arena, document->file);
    LavSelection usual = {.where = LAV_IN_FILE(document->location)};
    if (reader == &lav_reader_csv || reader == &lav_reader_tsv) return LAV_OK;
    if (reader == &lav_reader_xlsx) return list_parts(arena, document, out, err);
    LavProbe fit;
    LavStatus st = lav_source_probe(arena, document, &usual, true, monitor, &fit, NULL);
    if (st == LAV_OK && !fit.has_records_path) return lav_source_all_fields(arena, document, &usual, monitor, out, err);
    /* A database of several tables has no usual one. Any other fault shows again when the document is read. */
    if (st == LAV_ERR_MAPPING && (st = list_parts(arena, document, out, NULL)) != LAV_OK) *out = (LavTexts){0};
    return st == LAV_ERR_NOMEM ? lav_fail_nomem(err) : LAV_OK;
}

LavStatus lav_document_records(LavArena *arena, const LavDocument *document, const LavMonitor *monitor, LavTexts *out,
                               LavError **err) {
    const char *name = lav_unpacked_name(arena, document->file);
    *out = (LavTexts){0};
    if (name && lav_names_rdf(name))
        return lav_fail(err, LAV_ERR_SOURCE, LAV_IN_FILE(document->location), NULL, "RDF is a graph, and no table");
    LavError *faults = NULL;
    LavStatus st = list_records(arena, document, monitor, out, &faults);
    LAV_TRY(lav_with_flags(st, faults, err));
    if (out->count < 2) *out = (LavTexts){0};
    if (!out->count) LAV_PUSH(arena, out, NULL);
    return lav_arena_status(arena, err);
}

/* Reading one */

static bool has_control_character(const char *name) {
    for (; *name; name++)
        if ((unsigned char)*name < ' ' && !lav_ascii_is_space(*name)) return true;
    return false;
}

LavStatus lav_select_all(LavArena *arena, const LavDocument *document, LavTolerance tolerance,
                         const LavMonitor *monitor, LavSelection *selection, LavError **err) {
    selection->short_rows |= tolerance == LAV_TOLERATE_SHORT_ROWS;
    selection->is_lenient = tolerance >= LAV_TOLERATE_ANY_ROWS;
    if (tolerance == LAV_TOLERATE_QUOTES) selection->quotes = LAV_QUOTES_ARE_TEXT;
    LAV_TRY(lav_selection_complete(&(LavTable){.arena = arena, .strict = true}, monitor, document, selection, err));
    LavWhere where = LAV_IN_FILE(document->location);
    LAV_EACH (field, selection->fields)
        if (has_control_character(field.path))
            return lav_fail(err, LAV_ERR_SOURCE, where, NULL, "the file is not text");
    return selection->fields.count ? LAV_OK : lav_fail(err, LAV_ERR_SOURCE, where, NULL, "the table has no columns");
}

typedef struct {
    LavRecordSink sink; /* first, so that a pointer to it is one to the whole */
    LavCollector *collector;
    size_t width;
    bool suggests_commas;
} Reading;

static LavStatus take_record(LavRecordSink *sink, const LavRecord *record, LavError **err) {
    Reading *reading = (Reading *)sink;
    LAV_TRY(lav_collect_row(reading->collector, err));
    reading->suggests_commas |= record->suggests_commas;
    for (size_t column = 0; column < reading->width; column++) {
        const LavField *field = &record->fields[column];
        for (size_t i = 0; i < field->count && !field->is_faulty; i++)
            if (!lav_is_container(field, field->values[i]))
                lav_collect(reading->collector, column, field->values[i], field->count == 1);
    }
    return LAV_OK;
}

static LavStatus read_with(LavCollecting how, const LavDocument *document, LavSelection selection,
                           LavTolerance tolerance, LavContents **out, LavError **err) {
    LavTexts names = {0};
    LAV_TRY(lav_select_all(how.scratch, document, tolerance, how.monitor, &selection, err));
    LAV_EACH (field, selection.fields) LAV_PUSH(how.scratch, &names, field.path);
    LAV_TRY(lav_arena_status(how.scratch, err));
    Reading reading = {.sink = {take_record, how.monitor}, .width = names.count};
    LAV_TRY(lav_collector_new(how, names, LAV_IN_FILE(document->location), &reading.collector, err));
    LAV_TRY(lav_source_read(document, &selection, &reading.sink, err));
    return lav_collector_finish(reading.collector, reading.suggests_commas, out, err);
}

/* With enough tolerance any text is a table, so one that doesn't claim to be gets little. */
static LavTolerance most_tolerance(LavArena *arena, const LavDocument *document, const LavSelection *selection) {
    const LavReader *reader =
        selection->format ? lav_reader_named(selection->format) : reader_by_name(arena, document->file);
    if (!reader && selection->separator) return LAV_TOLERATE_QUOTES;
    if (!reader) return lav_is_named_as_data(arena, document->file) ? LAV_TOLERATE_SHORT_ROWS : LAV_TOLERATE_NOTHING;
    if (reader->table_settings & LAV_TAKES_DELIMITING) return LAV_TOLERATE_QUOTES;
    return reader->table_settings & LAV_TAKES_MARGINS ? LAV_TOLERATE_ANY_ROWS : LAV_TOLERATE_NOTHING;
}

/* Short rows are a setting that some formats lack, which is another sort of fault. */
static bool may_be_forgiven(LavStatus status, LavTolerance tolerance) {
    if (status == LAV_ERR_NOMEM || status == LAV_ERR_INTERRUPTED || status == LAV_ERR_IO) return false;
    return status == LAV_ERR_SOURCE || tolerance > LAV_TOLERATE_NOTHING;
}

LavStatus lav_read_tolerantly(LavCollecting how, const LavDocument *document, const LavSelection *selection,
                              LavReadTable *out, LavError **err) {
    LavTolerance most = most_tolerance(how.scratch, document, selection);
    LavMonitor flagging;
    lav_monitor_with_flags(&flagging, how.monitor);
    how =
        (LavCollecting){lav_inner_arena(how.arena), lav_inner_arena(how.scratch), how.most_values, &flagging, how.only};
    *out = (LavReadTable){0};
    if (!how.arena || !how.scratch) return lav_fail_nomem(err);
    for (;; out->tolerance++) {
        LavError *faults = NULL;
        LavStatus st = read_with(how, document, *selection, out->tolerance, &out->contents, &faults);
        if (st == LAV_OK) return LAV_OK;
        if (!may_be_forgiven(st, out->tolerance)) {
            lav_error_free(out->fault);
            out->fault = NULL;
            return lav_with_flags(st, faults, err);
        }
        /* A long row says more about a table than the short one before it, which was forgiven. */
        if (!out->fault ||
            (out->tolerance == LAV_TOLERATE_SHORT_ROWS && lav_error_line(faults) > lav_error_line(out->fault))) {
            lav_error_free(out->fault);
            out->fault = NULL;
            lav_with_flags(st, faults, &out->fault);
        } else {
            lav_error_free(faults);
        }
        if (out->tolerance == most) return lav_error_hand_over(err, &out->fault);
        lav_arena_reset(how.arena);
        lav_arena_reset(how.scratch);
    }
}

const char *lav_tolerance_phrase(LavTolerance tolerance) {
    switch (tolerance) {
    case LAV_TOLERATE_NOTHING: break;
    case LAV_TOLERATE_SHORT_ROWS: return "its last cells are taken to be empty";
    case LAV_TOLERATE_ANY_ROWS: return "every row counts, as far as the header goes";
    case LAV_TOLERATE_QUOTES: return "quotes are taken for text, and every row counts as far as the header goes";
    }
    return "";
}

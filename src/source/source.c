/* Chooses a document's reader, and runs it. */
#include "base/file.h"
#include "source/local.h"
#include "source/pack/name.h"
#include "source/pack/unpack.h"
#include "source/parts.h"
#include "source/sheet/settings.h"
#include "source/stream/excerpt.h"
#include "source/text/charset.h"
#include "source/text/decode.h"

/* `name` is the document's, unpacked. `*out` is NULL if only the content can tell. */
static LavStatus declared_reader(const LavSelection *selection, const char *scheme_format, const char *name,
                                 const LavReader **out, LavError **err) {
    const char *format = selection->format ? selection->format : scheme_format;
    const char *extension = name ? lav_path_extension(name) : "";
    *out = lav_reader_named(format ? format : extension + (*extension == '.'));
    if (*out || !selection->format) return LAV_OK;
    return lav_fail_format(selection, err);
}

static LavStatus refuse_charset(const LavSelection *selection, const LavReader *reader, LavWhere where,
                                LavError **err) {
    if (!selection->charset || !reader->opens_itself) return LAV_OK;
    return lav_fail(err, LAV_ERR_MAPPING, where, "Remove it: such a file says how its text is encoded.",
                    "lav:charset does not apply to the format %s", reader->names[0]);
}

static LavStatus validate(LavArena *arena, const LavSelection *selection, const char *location, LavError **err) {
    const LavReader *reader = NULL;
    const char *name = lav_unpacked_name(arena, selection->member ? selection->member : location);
    LAV_TRY(lav_arena_status(arena, err));
    if (selection->charset) LAV_TRY(lav_charset_open(arena, selection->charset, selection->where, &(iconv_t){0}, err));
    LAV_TRY(declared_reader(selection, location ? lav_scheme_format(location) : NULL, name, &reader, err));
    LAV_TRY(lav_sheet_check_settings(reader, selection, err));
    if (!reader) return LAV_OK;
    LAV_TRY(refuse_charset(selection, reader, selection->where, err));
    return reader->validate ? reader->validate(arena, selection, err) : LAV_OK;
}

LavStatus lav_source_validate(const LavSelection *selection, const char *location, LavError **err) {
    LavArena *arena = lav_arena_new();
    LavStatus status = arena ? validate(arena, selection, location, err) : lav_fail_nomem(err);
    lav_arena_free(arena);
    return status;
}

/* One file */

/* The window from its first byte that isn't white space. It is empty for a blank document. */
static LavStatus peek_content(const LavScan *scan, LavStr *out) {
    for (;;) {
        LavStr window = lav_input_window(scan->input);
        *out = lav_str_trim(window);
        if (out->length || scan->input->ended) return LAV_OK;
        if (window.length >= LAV_LONGEST_TEXT)
            return lav_scan_fail(scan, 1, NULL, "the file starts with over %d MB of white space", LAV_LONGEST_TEXT_MB);
        LAV_TRY(lav_input_want(scan->input, 2 * window.length, scan->err));
    }
}

/* Lets the text choose a reader, if nothing else has. Blank, it has none. */
static LavStatus open_text(LavScan *scan, LavInput *bytes, const LavReader **reader) {
    LavStr start = {0};
    LAV_TRY(lav_decode(scan->arena, scan->document, scan->selection->charset, bytes, &scan->input, scan->err));
    LAV_TRY(peek_content(scan, &start));
    enum { MAGIC_NUMBER = 8 };
    if (start.length && memchr(start.data, '\0', start.length < MAGIC_NUMBER ? start.length : MAGIC_NUMBER))
        return lav_scan_fail(scan, 1, "If it is text, name its encoding with lav:charset.",
                             "the file is not text: it has a zero byte at its start");
    if (!start.length) {
        scan->fit.has_records_path = true;
        scan->fit.header = LAV_HEADER_BLANK;
        *reader = NULL;
    } else if (!*reader) {
        *reader = lav_reader_recognising(start);
    }
    return LAV_OK;
}

/* A workbook, a database or a Parquet file is one whatever it is called. */
static LavStatus choose_reader(const LavScan *scan, const LavContent *content, const LavReader **out) {
    LAV_TRY(declared_reader(scan->selection, content->document->format, content->name, out, scan->err));
    if (content->bytes && lav_reader_sqlite.recognises(lav_input_window(content->bytes))) *out = &lav_reader_sqlite;
    if (content->bytes && lav_reader_parquet.recognises(lav_input_window(content->bytes))) *out = &lav_reader_parquet;
    if (content->is_workbook) *out = lav_reader_named("xlsx");
    return LAV_OK;
}

/* A packing's checksum is at its end, so damage may first show as malformed text, or not at all. */
static LavStatus check_packing(LavScan *scan, LavStatus status) {
    if (status == LAV_OK) return lav_input_drain(scan->input, scan->err);
    LavContent again;
    LavError *damage = NULL;
    if (status == LAV_ERR_SOURCE &&
        lav_unpack(scan->arena, scan->document, NULL, scan->monitor, &again, NULL) == LAV_OK &&
        lav_input_drain(again.bytes, &damage) == LAV_ERR_SOURCE) {
        lav_error_free(*scan->err);
        *scan->err = damage;
    } else {
        lav_error_free(damage);
    }
    return status;
}

static LavStatus scan_content(LavScan *scan, LavContent *content, const LavReader **reader) {
    LAV_TRY(choose_reader(scan, content, reader));
    bool is_text = !*reader || !(*reader)->opens_itself;
    if (!is_text) {
        LAV_TRY(refuse_charset(scan->selection, *reader, LAV_IN_FILE(content->document->location), scan->err));
        LAV_TRY(lav_content_settle(scan->arena, content, scan->err));
    }
    /* Sinks tell files apart by their addresses, so one may not take that of an earlier one. */
    const LavDocument *document = content->document;
    if (scan->outer && !(document = lav_memdup(scan->outer, document, sizeof *document)))
        return lav_fail_nomem(scan->err);
    scan->document = document;
    LavStatus status = is_text ? open_text(scan, content->bytes, reader) : LAV_OK;
    if (status == LAV_OK) status = lav_sheet_check_settings(*reader, scan->selection, scan->err);
    if (*reader && !(*reader)->has_columns)
        scan->fit.language = *reader == &lav_reader_xml ? LAV_PATHS_XML : LAV_PATHS_JSON;
    if (status == LAV_OK && *reader) status = (*reader)->scan(scan);
    scan->fit.is_database = *reader && (*reader)->is_database;
    return scan->purpose == LAV_SCAN_READ && lav_content_is_packed(content) ? check_packing(scan, status) : status;
}

/* Several files of an archive as one document */

static LavStatus run(LavScan *scan, LavError **err);

static void add_survey(LavScan *scan, LavSurvey *all, const LavSurvey *one) {
    LAV_EACH (name, one->names) lav_scan_note(scan, all, lav_str(name), lav_map_get(&one->selected, lav_str(name)));
}

/* They fit only if each does. */
static void add_findings(LavScan *scan, const LavScan *one) {
    LavProbe *fit = &scan->fit;
    add_survey(scan, &scan->in_records, &one->in_records);
    add_survey(scan, &scan->outermost, &one->outermost);
    if (scan->traits) lav_scan_add_traits(one);
    LAV_EACH (field, scan->selection->fields) {
        bool *found = &fit->found[field_index], here = one->fit.found[field_index];
        if (one->fit.has_records) *found = field.optional || !fit->has_records ? *found || here : *found && here;
    }
    fit->language = one->fit.language;
    fit->is_database = one->fit.is_database;
    fit->has_records |= one->fit.has_records;
    fit->has_records_path = one->fit.has_records_path;
    fit->lacks = lav_strdup(scan->arena, one->fit.lacks);
}

static LavStatus scan_several(LavScan *scan, LavDocuments files) {
    const LavScan request = *scan;
    for (size_t i = 0; i < files.count; i++) {
        LavScan one = request;
        one.document = &files.items[i];
        if (!one.outer) one.outer = scan->arena;
        LavStatus status = run(&one, scan->err);
        if (status == LAV_OK) add_findings(scan, &one);
        lav_arena_free(one.arena);
        if (status != LAV_OK || (scan->purpose != LAV_SCAN_READ && !scan->fit.has_records_path)) return status;
    }
    return LAV_OK;
}

/* Any document */

/* Closing a file drops the locks that the process holds on it, so what is plainly a database is left to SQLite. */
static bool is_plain_database(const LavScan *scan, const LavReader *declared) {
    const LavDocument *document = scan->document;
    return declared && declared->is_database && !document->packed && !document->extent && !scan->selection->member &&
           document->size % LAV_SMALLEST_PAGE == 0 && !lav_names_packing(document->file);
}

static LavStatus scan_document(LavScan *scan, const LavReader **reader) {
    const LavDocument *document = scan->document;
    LavContent content = {document, .name = document->file};
    LAV_TRY(declared_reader(scan->selection, document->format, document->file, reader, scan->err));
    if (!is_plain_database(scan, *reader))
        LAV_TRY(lav_unpack(scan->arena, document, scan->selection->member, scan->monitor, &content, scan->err));
    LAV_TRY(content.several.count ? scan_several(scan, content.several) : scan_content(scan, &content, reader));
    return lav_arena_status(scan->arena, scan->err);
}

/* The caller frees `scan->arena`. */
static LavStatus run(LavScan *scan, LavError **err) {
    if (!(scan->arena = lav_arena_new())) return lav_fail_nomem(err);
    scan->fields = LAV_NEW_ARRAY(scan->arena, LavField, scan->selection->fields.count);
    scan->fit.found = LAV_NEW_ARRAY(scan->arena, bool, scan->selection->fields.count);
    LAV_TRY(lav_arena_status(scan->arena, err));
    if (scan->document->excerpt) LAV_TRY(lav_excerpt_prepare(scan, err));

    LavError *faults = NULL;
    const LavReader *reader = NULL;
    scan->err = &faults;
    LavStatus status = scan_document(scan, &reader);
    bool isolated = reader && reader->is_database && !scan->document->packed;
    scan->err = NULL;
    /* What looks malformed may only have been caught half written. */
    if ((status == LAV_OK || status == LAV_ERR_SOURCE) && !isolated && lav_local_changed(scan->document)) {
        lav_error_free(faults);
        return lav_fail_changed(scan->document, err);
    }
    lav_error_append(err, faults);
    return status;
}

LavStatus lav_source_read(const LavDocument *document, const LavSelection *selection, LavRecordSink *sink,
                          LavError **err) {
    if (document->parts) return lav_parts_read(document, selection, sink, err);
    LavScan scan = {
        .purpose = LAV_SCAN_READ, .document = document, .selection = selection, .monitor = sink->monitor, .sink = sink};
    LavStatus status = run(&scan, err);
    lav_arena_free(scan.arena);
    return status;
}

/* Runs the scan, and keeps what it learnt of the fit. */
static LavStatus run_for_fit(LavArena *arena, LavScan *scan, LavProbe *out, LavError **err) {
    LavStatus status = run(scan, err);
    if (status == LAV_OK && scan->traits) lav_scan_add_traits(scan);
    *out = scan->fit;
    out->lacks = lav_strdup(arena, scan->fit.lacks);
    out->default_namespace = lav_strdup(arena, scan->fit.default_namespace);
    out->found =
        status == LAV_OK ? lav_memdup(arena, scan->fit.found, scan->selection->fields.count * sizeof(bool)) : NULL;
    lav_arena_free(scan->arena);
    return status == LAV_OK ? lav_arena_status(arena, err) : status;
}

LavStatus lav_source_probe(LavArena *arena, const LavDocument *document, const LavSelection *selection,
                           bool count_optional, const LavMonitor *monitor, LavProbe *out, LavError **err) {
    if (document->parts) return lav_parts_probe(arena, document, selection, count_optional, monitor, out, err);
    LavScan scan = {.purpose = LAV_SCAN_PROBE,
                    .document = document,
                    .selection = selection,
                    .monitor = monitor,
                    .count_optional = count_optional};
    return run_for_fit(arena, &scan, out, err);
}

LavStatus lav_source_describe(LavArena *arena, const LavDocument *document, const LavSelection *selection,
                              const LavMonitor *monitor, LavProbe *fit, LavField *fields, LavError **err) {
    LavScan scan = {.purpose = LAV_SCAN_DESCRIBE,
                    .document = document,
                    .selection = selection,
                    .monitor = monitor,
                    .traits = fields};
    for (size_t i = 0; i < selection->fields.count; i++) fields[i] = (LavField){0};
    return run_for_fit(arena, &scan, fit, err);
}

static LavStatus run_survey(LavArena *arena, LavScan *scan, LavTexts *out, LavError **err) {
    LavStatus status = run(scan, err);
    const LavSurvey *survey = scan->fit.has_records_path ? &scan->in_records : &scan->outermost;
    *out = (LavTexts){0};
    LAV_EACH (name, survey->names)
        if (scan->exhaustive || !lav_map_get(&survey->selected, lav_str(name)))
            LAV_PUSH(arena, out, lav_strdup(arena, name));
    lav_arena_free(scan->arena);
    return status == LAV_OK ? lav_arena_status(arena, err) : status;
}

LavStatus lav_source_unread_fields(LavArena *arena, const LavDocument *document, const LavSelection *selection,
                                   LavTexts *out, LavError **err) {
    if (document->parts) return lav_parts_fields(arena, document, selection, false, NULL, out, err);
    LavScan scan = {.purpose = LAV_SCAN_SURVEY, .document = document, .selection = selection};
    return run_survey(arena, &scan, out, err);
}

LavStatus lav_source_all_fields(LavArena *arena, const LavDocument *document, const LavSelection *selection,
                                const LavMonitor *monitor, LavTexts *out, LavError **err) {
    if (document->parts) return lav_parts_fields(arena, document, selection, true, monitor, out, err);
    LavScan scan = {.purpose = LAV_SCAN_SURVEY,
                    .document = document,
                    .selection = selection,
                    .monitor = monitor,
                    .exhaustive = true};
    return run_survey(arena, &scan, out, err);
}

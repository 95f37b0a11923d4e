/* Documents without a wrapper as a table: a column for each field that any of them has. */
#include "base/ascii.h"
#include "catalog/build.h"
#include "source/pack/name.h"
#include "table/flags.h"
#include "table/place.h"
#include "table/rdf.h"
#include "table/relay.h"
#include "table/selection.h"

enum { PROGRESS_BYTES = 1 << 18 };

typedef struct {
    LavDocument document;
    LavSelection selection;
    LAV_VEC(size_t) columns; /* for each field */
} Part;

typedef struct {
    LAV_VEC(Part) parts;
    LavTexts names;
    LavMap by_name; /* to the column's index */
    uint64_t bytes;
} Files;

/* Reading */

/* What a column's last values were. Most columns have one type throughout. */
typedef struct {
    LavNaturals naturals;
    LavDatatype datatype;
} Kind;

typedef struct {
    LavRecordSink sink; /* first, so that a pointer to it is one to the whole */
    const Files *files;
    const Part *part;
    LavCellSink *out;
    LavArena *scratch;
    LavCell *cells;
    Kind *kinds;
    uint64_t bytes_before, bytes_told;
} Reading;

static LavTyping typing_of(const LavField *field) {
    if (!field->naturals) return LAV_TYPING_NONE;
    return field->is_declared ? LAV_TYPING_FULL : LAV_TYPING_NO_DATES;
}

static LavCell cell_of(LavArena *arena, const LavField *field, Kind *kind) {
    if (!kind->datatype.iri || kind->naturals != field->naturals)
        *kind = (Kind){field->naturals, lav_datatype(lav_natural_datatype(field->naturals))};
    LavTerm *terms = LAV_NEW_ARRAY(arena, LavTerm, field->count);
    for (size_t i = 0; terms && i < field->count; i++)
        if (field->values[i].data && !lav_is_container(field, field->values[i]))
            terms[i] = lav_literal(field->values[i], kind->datatype);
    return (LavCell){terms, field->count, field->list || field->count > 1, typing_of(field)};
}

static void tell_progress(Reading *reading, uint64_t done) {
    if (done - reading->bytes_told < PROGRESS_BYTES) return;
    reading->bytes_told = done;
    lav_progress(reading->sink.monitor, "reading", done, reading->files->bytes);
}

static LavStatus take_record(LavRecordSink *sink, const LavRecord *record, LavError **err) {
    Reading *reading = (Reading *)sink;
    lav_arena_reset(reading->scratch);
    LAV_EACH (column, reading->part->columns)
        reading->cells[column] = cell_of(reading->scratch, &record->fields[column_index], &reading->kinds[column]);
    LAV_TRY(lav_arena_status(reading->scratch, err));
    tell_progress(reading, reading->bytes_before + record->offset);
    LavWhere where = {.file = record->document->location, .line = record->line};
    LAV_TRY(reading->out->take(reading->out, reading->cells, where, err));
    return reading->out->has_enough ? LAV_ERR_INTERRUPTED : LAV_OK;
}

static LavStatus read_parts(LavArena *arena, Reading *reading, LavError **err) {
    const Files *files = reading->files;
    reading->cells = LAV_NEW_ARRAY(arena, LavCell, files->names.count);
    reading->kinds = LAV_NEW_ARRAY(arena, Kind, files->names.count);
    LAV_TRY(lav_arena_status(arena, err));
    for (size_t i = 0; i < files->parts.count; i++) {
        const Part *part = reading->part = &files->parts.items[i];
        LAV_TRY(lav_source_read(&part->document, &part->selection, &reading->sink, err));
        LAV_EACH (column, part->columns) reading->cells[column] = (LavCell){0};
        reading->bytes_before += part->document.size;
    }
    return LAV_OK;
}

static LavStatus scan_files(const LavTable *table, const LavMonitor *monitor, LavCellSink *sink, LavError **err) {
    LavMonitor flagging;
    LavError *faults = NULL;
    lav_monitor_with_flags(&flagging, monitor);
    LavArena *arena = lav_arena_new();
    Reading reading = {
        .sink = {take_record, &flagging}, .files = table->state, .out = sink, .scratch = lav_arena_new()};
    LavStatus st = arena && reading.scratch ? read_parts(arena, &reading, &faults) : lav_fail_nomem(&faults);
    lav_arena_free(reading.scratch);
    lav_arena_free(arena);
    return lav_with_flags(sink->has_enough && !faults ? LAV_OK : st, faults, err);
}

static LavStatus read_files(const LavTable *table, LavRows **out, LavError **err) {
    return lav_relay(table, ((const Files *)table->state)->names, scan_files, out, err);
}

/* Types */

static LavStatus add_naturals(const LavTable *table, LavArena *arena, const Part *part, LavNaturals *naturals,
                              LavError **err) {
    LavProbe fit;
    LavField *fields = LAV_NEW_ARRAY(arena, LavField, part->columns.count);
    LAV_TRY(lav_arena_status(arena, err));
    LAV_TRY(lav_source_describe(arena, &part->document, &part->selection, table->monitor, &fit, fields, err));
    LAV_EACH (column, part->columns) naturals[column] |= fields[column_index].naturals;
    return LAV_OK;
}

static LavStatus describe(const LavTable *table, LavArena *arena, LavTableColumns *out, LavError **err) {
    const Files *files = table->state;
    LavNaturals *naturals = LAV_NEW_ARRAY(arena, LavNaturals, files->names.count);
    LAV_EACH (part, files->parts) LAV_TRY(add_naturals(table, arena, &part, naturals, err));
    LAV_EACH (name, files->names)
        LAV_PUSH(arena, out,
                 (LavTableColumn){name, naturals[name_index] ? lav_natural_datatype(naturals[name_index]) : NULL});
    return lav_arena_status(arena, err);
}

/* Opening */

static size_t column_named(LavArena *arena, Files *files, const char *name) {
    const size_t *known = lav_map_get(&files->by_name, lav_str(name));
    if (known) return *known;
    size_t column = files->names.count, *kept = lav_memdup(arena, &column, sizeof column);
    if (kept) lav_map_put(arena, &files->by_name, lav_str(name), kept);
    LAV_PUSH(arena, &files->names, name);
    return column;
}

static LavStatus add_part(const LavTable *table, Files *files, Part part, LavError **err) {
    LavMonitor flagging;
    lav_monitor_with_flags(&flagging, table->monitor);
    LAV_TRY(lav_selection_complete(table, &flagging, &part.document, &part.selection, err));
    LAV_EACH (field, part.selection.fields)
        LAV_PUSH(table->arena, &part.columns, column_named(table->arena, files, field.path));
    LAV_PUSH(table->arena, &files->parts, part);
    files->bytes += part.document.size;
    return lav_arena_status(table->arena, err);
}

static bool are_rdf(LavArena *arena, LavDocuments documents, const char *format) {
    if (format) return lav_ascii_equal_in_any_case(lav_str(format), LAV_STR("rdf"));
    LAV_EACH (document, documents)
        if (!lav_names_rdf(lav_unpacked_name(arena, document.file))) return false;
    return true;
}

static LavStatus open_rdf(LavTable *table, LavDocuments documents, const LavSelection *selection, LavTableOptions opts,
                          LavError **err) {
    opts.format = opts.charset = opts.member = NULL;
    LAV_TRY(lav_refuse_file_options(&opts, "RDF", err));
    return lav_table_of_rdf(table, documents, selection, err);
}

static LavStatus open_files(LavTable *table, const char *location, const LavTableOptions *opts, LavError **err) {
    LavSelection selection;
    LavDocuments documents = {0};
    LAV_TRY(lav_selection_of_options(table->arena, opts, &selection, err));
    LAV_TRY(lav_table_documents(table, location, &selection, &documents, err));
    table->stamp = lav_stamp_documents(documents, &selection);
    if (are_rdf(table->arena, documents, opts->format)) return open_rdf(table, documents, &selection, *opts, err);
    Files *files = LAV_NEW(table->arena, Files);
    if (!files) return lav_fail_nomem(err);
    LAV_EACH (document, documents)
        LAV_TRY(add_part(table, files, (Part){.document = document, .selection = selection}, err));
    table->records = files->parts.count ? files->parts.items[0].selection.records : NULL;
    table->read = read_files;
    table->describe = describe;
    table->state = files;
    return LAV_OK;
}

LavStatus lav_table_of_location(LavTable *table, const char *location, const LavTableOptions *opts, LavError **err) {
    LavError *faults = NULL;
    LavStatus st = open_files(table, location, opts, &faults);
    lav_progress(table->monitor, NULL, 0, 0);
    return lav_with_flags(st, faults, err);
}

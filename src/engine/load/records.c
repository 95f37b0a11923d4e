#include "engine/load/records.h"

#include "engine/load/assign.h"
#include "engine/load/values.h"

enum { PROGRESS_BYTES = 1 << 18 };

typedef struct {
    LavRecordSink sink; /* first, so that a pointer to it is one to the whole */
    const LavRecordsJob *job;
    LavCellSink *out;
    LavConverter *converter;
    LavCell *cells;
    const char *task;
    uint64_t bytes_before, bytes_told, bytes;
    bool has_rows;
} Reading;

LavStatus lav_records_find(LavArena *arena, const LavRecordsJob *job, LavRecords *out, LavError **err) {
    const LavWrapper *wrapper = job->wrapper;
    LavAssignJob asking = {
        .model = job->model, .asked = {&wrapper, 1, 1}, .monitor = job->monitor, .fetched = job->fetched};
    LavAssignment assignment;
    LAV_TRY(lav_assign(arena, &asking, &assignment, err));
    *out = (LavRecords){*job, assignment.documents[wrapper->index], assignment.strays[wrapper->index]};
    return LAV_OK;
}

static void tell_progress(Reading *reading, uint64_t done) {
    if (done - reading->bytes_told < PROGRESS_BYTES) return;
    reading->bytes_told = done;
    lav_progress(reading->job->monitor, reading->task, done, reading->bytes);
}

static LavStatus take_record(LavRecordSink *sink, const LavRecord *record, LavError **err) {
    Reading *reading = (Reading *)sink;
    LavValues *values;
    LAV_TRY(lav_convert(reading->converter, record, &values, err));
    /* An interrupted expression leaves its value out. */
    LAV_TRY(lav_check_interrupt(sink->monitor, err));
    tell_progress(reading, reading->bytes_before + record->offset);
    if (!values) return LAV_OK;

    LavArena *scratch = lav_converter_scratch(reading->converter);
    LAV_EACH (attribute, reading->job->wrapper->attributes)
        reading->cells[attribute_index] = lav_values_cell(scratch, attribute, values[attribute_index]);
    LAV_TRY(lav_arena_status(scratch, err));
    reading->has_rows = true;
    LavWhere where = {.file = record->document->location, .line = record->line};
    LAV_TRY(reading->out->take(reading->out, reading->cells, where, err));
    return reading->out->has_enough ? LAV_ERR_INTERRUPTED : LAV_OK;
}

static LavStatus read_document(LavArena *arena, Reading *reading, const LavDocument *document, LavUnreadables *all,
                               LavError **err) {
    lav_converter_start(reading->converter, document);
    LavStatus st = lav_source_read(document, &reading->job->wrapper->selection, &reading->sink, err);
    if (st != LAV_OK && !reading->out->has_enough) return st;
    LavUnreadables unreadable = {0};
    lav_converter_finish(reading->converter, arena, &unreadable);
    LAV_EACH (lost, unreadable) lav_unreadables_add(arena, all, lost);
    reading->bytes_before += document->size;
    return lav_arena_status(arena, err);
}

static LavStatus read_documents(LavArena *arena, const LavRecords *records, LavCellSink *sink, LavSnapshot *losses,
                                LavError **err) {
    const LavRecordsJob *job = &records->job;
    Reading reading = {.sink = {take_record, job->monitor},
                       .job = job,
                       .out = sink,
                       .converter = lav_converter_new(arena, job->wrapper, job->monitor),
                       .cells = LAV_NEW_ARRAY(arena, LavCell, job->wrapper->attributes.count),
                       .task = lav_format(arena, "reading %s", job->wrapper->id.name)};
    if (!reading.converter || lav_arena_failed(arena)) return lav_fail_nomem(err);
    lav_converter_give_all(reading.converter);
    LAV_EACH (document, records->documents) reading.bytes += document.size;

    for (size_t i = 0; i < records->documents.count && !sink->has_enough; i++)
        LAV_TRY(read_document(arena, &reading, &records->documents.items[i], &losses->unreadable, err));
    LAV_EACH (stray, records->strays)
        if (!stray.is_blank || !reading.has_rows) LAV_PUSH(arena, &losses->strays, stray);
    return lav_arena_status(arena, err);
}

LavStatus lav_records_read(const LavRecords *records, LavCellSink *sink, LavError **err) {
    const LavRecordsJob *job = &records->job;
    LavSnapshot losses = {.wrapper = job->wrapper};
    LavArena *arena = lav_arena_new();
    LavStatus st = arena ? read_documents(arena, records, sink, &losses, err) : lav_fail_nomem(err);
    if (st == LAV_OK) st = lav_snapshot_report(&losses, NULL, job->strict, job->monitor, err);
    lav_arena_free(arena);
    return st;
}

LavStatus lav_records_read_quietly(LavArena *arena, const LavRecords *records, LavCellSink *sink,
                                   LavUnreadables *unreadable, LavError **err) {
    LavSnapshot losses = {.wrapper = records->job.wrapper};
    LavStatus st = read_documents(arena, records, sink, &losses, err);
    *unreadable = losses.unreadable;
    return st;
}

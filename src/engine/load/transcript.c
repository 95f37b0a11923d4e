#include "engine/load/transcript.h"

#include "catalog/frozen.h"
#include "catalog/rdf/data.h"
#include "engine/format/writer.h"
#include "engine/load/records.h"
#include "engine/load/statements.h"
#include "source/reader.h"

enum { FLUSH_BYTES = 1 << 16 };

LavTranscript *lav_transcript_new(LavArena *arena, const LavWrapper *wrapper, LavCopy *copy,
                                  const LavMonitor *monitor) {
    LavTranscript *lines = LAV_NEW(arena, LavTranscript);
    if (!lines) return NULL;
    *lines = (LavTranscript){.wrapper = wrapper, .monitor = monitor, .copy = copy, .scratch = lav_inner_arena(arena)};
    return lines->scratch && lav_own_buf(arena, &lines->text) && lav_own_buf(arena, &lines->value) ? lines : NULL;
}

LavStatus lav_transcript_flush(LavTranscript *lines, LavError **err) {
    if (lines->text.failed || lines->value.failed || lav_arena_failed(lines->scratch)) return lav_fail_nomem(err);
    LAV_TRY(lav_check_interrupt(lines->monitor, err));
    LAV_TRY(lav_copy_write(lines->copy, lav_buf_str(&lines->text), err));
    lines->text.length = 0;
    return LAV_OK;
}

static LavStatus end_line(LavTranscript *lines, const char *end, LavError **err) {
    lav_buf_puts(&lines->text, end);
    return lines->text.length < FLUSH_BYTES ? LAV_OK : lav_transcript_flush(lines, err);
}

/* Records */

static void add_value(LavTranscript *lines, LavTerm term, const char *separator) {
    if (separator && term.type != LAV_TYPE_NONE) {
        const char *qualifier = term.type == LAV_TYPE_LANG_STRING ? term.language : term.datatype;
        lines->value.length = 0;
        lav_buf_add(&lines->value, term.text);
        lav_buf_printf(&lines->value, "%s%s", separator, term.type == LAV_TYPE_STRING ? "" : qualifier);
        term = lav_string(lav_buf_str(&lines->value));
    }
    lav_write_plain_value(&lines->text, lines->scratch, term);
}

static void add_member(LavTranscript *lines, size_t *count, const char *name, LavCell cell, const char *separator) {
    if (!cell.values) return;
    if ((*count)++) lav_buf_putc(&lines->text, ',');
    add_value(lines, lav_string(lav_str(name)), NULL);
    lav_buf_puts(&lines->text, cell.list ? ":[" : ":");
    for (size_t i = 0; i < cell.count; i++) {
        if (i) lav_buf_putc(&lines->text, ',');
        add_value(lines, cell.values[i], separator);
    }
    if (cell.list) lav_buf_putc(&lines->text, ']');
}

LavStatus lav_transcribe_record(LavTranscript *lines, const LavCell *cells, LavCell blanks, LavError **err) {
    size_t count = 0;
    lav_buf_putc(&lines->text, '{');
    LAV_EACH (attribute, lines->wrapper->attributes)
        add_member(lines, &count, attribute->name, cells[attribute_index], lav_frozen_separator(attribute));
    add_member(lines, &count, "", blanks, NULL);
    return end_line(lines, "}\n", err);
}

LavStatus lav_transcribe_statement(LavTranscript *lines, const LavTerm *terms, LavError **err) {
    for (size_t i = 0; i < LAV_RDF_COLUMNS && terms[i].type != LAV_TYPE_NONE; i++) {
        lav_term_write(&lines->text, terms[i]);
        lav_buf_putc(&lines->text, ' ');
    }
    return end_line(lines, ".\n", err);
}

/* Documents */

typedef struct {
    LavCellSink sink; /* first, so that a pointer to it is one to the whole */
    LavTranscript *lines;
} RecordWriter;

static LavStatus take_record(LavCellSink *sink, const LavCell *cells, LavWhere where, LavError **err) {
    (void)where;
    return lav_transcribe_record(((RecordWriter *)sink)->lines, cells, (LavCell){0}, err);
}

static LavStatus write_records(LavTranscript *lines, LavDocument document, LavError **err) {
    LavWrapper unlinked = *lines->wrapper; /* links may be rejected later */
    unlinked.linking = NULL;
    LavRecords records = {.job = {.wrapper = &unlinked, .monitor = lines->monitor}, .documents = {&document, 1, 1}};
    return lav_records_read(&records, &(RecordWriter){{.take = take_record}, lines}.sink, err);
}

typedef struct {
    LavQuadSink sink; /* first, likewise */
    LavTranscript *lines;
    int64_t serial; /* keeps the document's blank nodes apart */
    LavBuf labels[LAV_RDF_COLUMNS];
    LavError **err;
} QuadWriter;

static LavStatus take_quad(LavQuadSink *sink, const LavRdfQuad *quad, uint64_t offset) {
    (void)offset;
    QuadWriter *writer = (QuadWriter *)sink;
    LavTerm terms[LAV_RDF_COLUMNS] = {quad->subject, quad->predicate, quad->object, quad->graph};
    for (size_t i = 0; i < LAV_RDF_COLUMNS; i++) {
        LavBuf *label = &writer->labels[i];
        label->length = 0;
        if (terms[i].type == LAV_TYPE_BLANK) terms[i].text = lav_own_label(label, writer->serial, terms[i].text);
        if (label->failed) return lav_fail_nomem(writer->err);
    }
    return lav_transcribe_statement(writer->lines, terms, writer->err);
}

static LavStatus write_statements(LavTranscript *lines, const LavDocument *document, LavError **err) {
    int64_t serial = (int64_t)(lav_hash(0, lav_str(document->location)) >> 16);
    QuadWriter writer = {.sink = {take_quad}, .lines = lines, .serial = serial, .err = err};
    LavStatus st = lav_rdf_document_read(document, &lines->wrapper->selection, lines->monitor, &writer.sink, err);
    for (size_t i = 0; i < LAV_RDF_COLUMNS; i++) lav_buf_free(&writer.labels[i]);
    return st;
}

LavStatus lav_transcribe_document(LavTranscript *lines, const LavDocument *document, LavError **err) {
    LAV_TRY(lines->wrapper->rdf ? write_statements(lines, document, err) : write_records(lines, *document, err));
    return lav_transcript_flush(lines, err);
}

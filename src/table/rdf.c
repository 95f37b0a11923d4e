#include "table/rdf.h"

#include "catalog/rdf/data.h"
#include "engine/load/statements.h"
#include "table/relay.h"

static const char *names[LAV_RDF_COLUMNS] = {"subject", "predicate", "object", "graph"};

typedef struct {
    LavDocuments documents;
    LavSelection selection;
} Files;

typedef struct {
    LavQuadSink sink; /* first, so that a pointer to it is one to the whole */
    LavCellSink *out;
    const LavDocument *document;
    size_t serial; /* no two documents share a blank node */
    LavBuf labels[LAV_RDF_COLUMNS];
    LavError **err;
} Reading;

static LavStatus take_quad(LavQuadSink *sink, const LavRdfQuad *quad, uint64_t offset) {
    (void)offset;
    Reading *reading = (Reading *)sink;
    LavTerm terms[LAV_RDF_COLUMNS] = {quad->subject, quad->predicate, quad->object, quad->graph};
    LavCell cells[LAV_RDF_COLUMNS];
    for (size_t i = 0; i < LAV_RDF_COLUMNS; i++) {
        cells[i] = (LavCell){.values = &terms[i], .count = 1};
        if (terms[i].type != LAV_TYPE_BLANK) continue;
        reading->labels[i].length = 0;
        terms[i].text = lav_own_label(&reading->labels[i], (int64_t)reading->serial, terms[i].text);
        if (reading->labels[i].failed) return lav_fail_nomem(reading->err);
    }
    LAV_TRY(reading->out->take(reading->out, cells, LAV_IN_FILE(reading->document->location), reading->err));
    return reading->out->has_enough ? LAV_ERR_INTERRUPTED : LAV_OK;
}

static LavStatus scan_statements(const LavTable *table, const LavMonitor *monitor, LavCellSink *sink, LavError **err) {
    const Files *files = table->state;
    Reading reading = {.sink = {take_quad}, .out = sink, .err = err};
    LavStatus st = LAV_OK;
    while (st == LAV_OK && reading.serial < files->documents.count) {
        reading.document = &files->documents.items[reading.serial++];
        st = lav_rdf_document_read(reading.document, &files->selection, monitor, &reading.sink, err);
    }
    for (size_t i = 0; i < LAV_RDF_COLUMNS; i++) lav_buf_free(&reading.labels[i]);
    return sink->has_enough ? LAV_OK : st;
}

static LavStatus read_statements(const LavTable *table, LavRows **out, LavError **err) {
    return lav_relay(table, (LavTexts){.items = names, .count = LAV_COUNT(names)}, scan_statements, out, err);
}

static LavStatus describe(const LavTable *table, LavArena *arena, LavTableColumns *out, LavError **err) {
    (void)table;
    for (size_t i = 0; i < LAV_COUNT(names); i++) LAV_PUSH(arena, out, (LavTableColumn){.name = names[i]});
    return lav_arena_status(arena, err);
}

LavStatus lav_table_of_rdf(LavTable *table, LavDocuments documents, const LavSelection *selection, LavError **err) {
    table->read = read_statements;
    table->describe = describe;
    table->has_statements = true;
    table->state = lav_memdup(table->arena, &(Files){documents, *selection}, sizeof(Files));
    return lav_arena_status(table->arena, err);
}

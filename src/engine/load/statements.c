#include "engine/load/statements.h"

#include <inttypes.h>

#include "catalog/links/linking.h"
#include "catalog/rdf/data.h"
#include "source/local.h"
#include "term/cursor.h"

typedef struct {
    LavQuadSink sink; /* first, so that a pointer to it is one to the whole */
    const LavStatementJob *job;
    LavBuf respelt, cells[LAV_RDF_COLUMNS];
    LavNamer namer;
    LavError **err;
} Loading;

LavStr lav_own_label(LavBuf *out, int64_t serial, LavStr label) {
    bool made_up = lav_take_char(&label, ' ');
    lav_buf_printf(out, "d%" PRId64 "%c", serial, made_up ? 'n' : '_');
    lav_write_in_label(out, label);
    return lav_buf_str(out);
}

static const char *plain_schema(Loading *l, const char *iri) {
    if (l->job->wrapper->rdf != LAV_RDF_SOURCE || !lav_starts_with(iri, LAV_SECURE_SCHEMA)) return iri;
    lav_buf_printf(&l->respelt, LAV_SCHEMA "%s", iri + strlen(LAV_SECURE_SCHEMA));
    return lav_buf_str(&l->respelt).data;
}

static LavTerm respell(Loading *l, LavTerm term) {
    l->respelt.length = 0;
    if (term.type == LAV_TYPE_BLANK) term.text = lav_own_label(&l->respelt, l->job->serial, term.text);
    if (term.type == LAV_TYPE_IRI) term.text = lav_str(plain_schema(l, term.text.data));
    const char *present = term.type == LAV_TYPE_IRI ? lav_map_get(&l->job->wrapper->renamed, term.text) : NULL;
    if (present) term.text = lav_str(present);
    if (term.type == LAV_TYPE_OTHER) term.datatype = plain_schema(l, term.datatype);
    return term;
}

static LavTerm through_links(Loading *l, LavTerm term) {
    if (!l->namer.linking || term.type != LAV_TYPE_IRI) return term;
    lav_arena_reset(l->namer.scratch);
    return lav_iri(lav_name_of(&l->namer, term.text));
}

static LavStatus take_quad(LavQuadSink *sink, const LavRdfQuad *quad, uint64_t offset) {
    Loading *l = (Loading *)sink;
    const LavTerm terms[LAV_RDF_COLUMNS] = {quad->subject, quad->predicate, quad->object, quad->graph};
    LavValue row[LAV_RDF_COLUMNS];
    for (size_t i = 0; i < LAV_RDF_COLUMNS; i++) {
        LavBuf *cell = &l->cells[i];
        cell->length = 0;
        LavTerm term = respell(l, terms[i]);
        lav_tagged_write(cell, i == LAV_RDF_SUBJECT || i == LAV_RDF_OBJECT ? through_links(l, term) : term);
        if (cell->failed || l->respelt.failed || lav_arena_failed(l->namer.scratch)) return lav_fail_nomem(l->err);
        row[i] = (LavValue){cell->length ? LAV_VALUE_BLOB : LAV_VALUE_NULL, .bytes = lav_buf_str(cell)};
    }
    lav_pipe_progress(l->job->pipe, l->job->bytes_before + offset);
    return l->job->rows.take(l->job->rows.context, row);
}

LavStatus lav_statements_load(const LavStatementJob *job, LavError **err) {
    const LavGivenRdf *given = job->wrapper->given;
    Loading l = {.sink = {take_quad},
                 .job = job,
                 .namer = {.linking = job->wrapper->linking, .scratch = lav_arena_new()},
                 .err = err};
    if (!l.namer.scratch) return lav_fail_nomem(err);
    LavStatus st = given ? lav_rdf_data_read(given, job->monitor, &l.sink, err)
                         : lav_rdf_document_read(job->document, &job->wrapper->selection, job->monitor, &l.sink, err);
    lav_buf_free(&l.respelt);
    lav_buf_free(&l.namer.text);
    lav_arena_free(l.namer.scratch);
    for (size_t i = 0; i < LAV_RDF_COLUMNS; i++) lav_buf_free(&l.cells[i]);
    return st == LAV_OK && !given && lav_local_changed(job->document) ? lav_fail_changed(job->document, err) : st;
}

#include "catalog/rdf/data.h"

#include "base/file.h"
#include "catalog/rdf/nquads.h"
#include "catalog/rdf/parse.h"
#include "catalog/rdf/turtle.h"
#include "source/local.h"
#include "source/pack/unpack.h"
#include "source/text/decode.h"
#include "term/cursor.h"
#include "term/iri.h"

enum { BLOCK_SIZE = 1 << 16 };

typedef struct {
    LavRaptorParse raptor; /* first, so that a pointer to it is one to the whole */
    LavTurtleSink pieces;
    const LavMonitor *monitor;
    LavQuadSink *sink;
    LavStatus status;  /* the sink's */
    LavArena *scratch; /* for one line */
    const char *name;  /* whose extension may tell the syntax */
    LavInput *input;   /* NULL if all the text was given */
    bool ended;
    LavBuf unread;
    bool has_links;
    LavSpots spots; /* in such a file's piece: raptor's own lines lag where a statement has no prefixed name */
    size_t spots_used;
    LavBuf piece; /* of such a file, after the built-in prefixes */
} Reading;

static LavStatus hand_over(const Reading *r, const LavRdfQuad *quad) {
    return r->sink->take(r->sink, quad, r->input ? lav_input_progress(r->input) : 0);
}

static void on_quad(LavRaptorParse *raptor, const LavRdfQuad *quad) {
    Reading *r = (Reading *)raptor;
    LavRdfQuad placed = *quad;
    if (r->spots_used < r->spots.count) placed.line = r->spots.items[r->spots_used++].line;
    if (r->status == LAV_OK) r->status = hand_over(r, &placed);
}

static LavStatus feed(Reading *r, LavStr text, bool last, LavError **err) {
    LAV_TRY(lav_check_interrupt(r->monitor, err));
    LAV_TRY(lav_raptor_feed(&r->raptor, text, last, err));
    return r->status;
}

static LavStatus read_block(Reading *r, LavError **err) {
    LAV_TRY(lav_input_want(r->input, BLOCK_SIZE, err));
    lav_buf_add(&r->unread, lav_input_window(r->input));
    r->input->next = r->input->end;
    r->ended = r->input->ended;
    return r->unread.failed ? lav_fail_nomem(err) : LAV_OK;
}

static void consume(Reading *r, size_t length) {
    if (length) memmove(r->unread.data, r->unread.data + length, r->unread.length -= length);
}

/* The syntaxes */

/* Raptor would take a server's error page for a graph without triples. */
static LavStatus read_xml(Reading *r, LavError **err) {
    if (!strstr(lav_buf_str(&r->unread).data, LAV_RDF))
        return lav_fail(err, LAV_ERR_SYNTAX, LAV_IN_FILE(r->raptor.path), "If it is a failed download, fetch it again.",
                        "this XML is not RDF: it does not declare RDF's namespace");
    while (!r->ended) {
        LAV_TRY(feed(r, lav_buf_str(&r->unread), false, err));
        r->unread.length = 0;
        LAV_TRY(read_block(r, err));
    }
    return feed(r, lav_buf_str(&r->unread), true, err);
}

static LavStr take_line(LavStr *text) {
    const char *feed = memchr(text->data, '\n', text->length);
    size_t length = feed ? (size_t)(feed - text->data) : text->length;
    const char *carriage = memchr(text->data, '\r', length);
    LavStr line = lav_take(text, carriage ? (size_t)(carriage - text->data) : length);
    lav_take_char(text, '\r');
    lav_take_char(text, '\n');
    return line;
}

static LavStatus read_line(Reading *r, LavStr line, LavError **err) {
    LavWhere where = {r->raptor.path, ++r->raptor.lines_before, 0};
    LavStr rest = line;
    LavRdfQuad quad;
    LAV_TRY(lav_rdf_check_encoding(line, where, err));
    lav_arena_reset(r->scratch);
    const char *expected = lav_nquads_line(r->scratch, &rest, &quad);
    LAV_TRY(lav_arena_status(r->scratch, err));
    if (!expected) return quad.subject.type ? hand_over(r, &quad) : LAV_OK;
    where.column = 1 + (unsigned)lav_count_characters((LavStr){line.data, (size_t)(rest.data - line.data)});
    return lav_fail(err, LAV_ERR_SYNTAX, where,
                    rest.length ? "Each line has full IRIs and ends in a dot. If this is Turtle, name the file .ttl."
                                : "The file may be cut short; fetch or save it again.",
                    "broken N-Triples or N-Quads: expected %s", expected);
}

/* What has been read of whole lines. None ends before `from`. */
static LavStr whole_lines(Reading *r, size_t from) {
    LavStr text = lav_buf_str(&r->unread);
    const char *end = memrchr(text.data + from, '\n', text.length - from);
    if (!r->ended) text.length = end ? (size_t)(end + 1 - text.data) : 0;
    return text;
}

static LavStatus read_lines(Reading *r, LavError **err) {
    for (size_t searched = 0;;) {
        LavStr lines = whole_lines(r, searched);
        for (LavStr rest = lines; rest.length;) LAV_TRY(read_line(r, take_line(&rest), err));
        if (r->ended) return LAV_OK;
        consume(r, lines.length);
        searched = r->unread.length;
        LAV_TRY(read_block(r, err));
    }
}

static LavStatus take_piece(LavTurtleSink *pieces, LavStr piece, unsigned first_line, LavError **err) {
    Reading *r = (Reading *)((char *)pieces - offsetof(Reading, pieces));
    r->raptor.lines_before = first_line - 1;
    if (!r->has_links) return feed(r, piece, true, err);
    lav_progress(r->monitor, "reading links", first_line, r->raptor.last_line);
    r->piece.length = r->spots_used = 0;
    lav_write_built_in_prefixes(&r->piece);
    lav_buf_add(&r->piece, piece);
    return r->piece.failed ? lav_fail_nomem(err) : feed(r, lav_buf_str(&r->piece), true, err);
}

static LavStatus read_turtle(Reading *r, LavError **err) {
    while (!r->ended) LAV_TRY(read_block(r, err));
    LavStr text = lav_buf_str(&r->unread);
    LAV_TRY(lav_rdf_check_encoding(text, (LavWhere){r->raptor.path, 1, 0}, err));
    r->raptor.last_line = lav_last_line(text);
    return lav_turtle_split(r->raptor.arena, r->raptor.path, text, &r->pieces, err);
}

/* Telling them apart */

/* Of all that TriG is taken for, only N-Quads is not TriG. */
static bool begins_with_quads(Reading *r) {
    for (LavStr rest = whole_lines(r, 0); rest.length;) {
        LavStr line = take_line(&rest);
        LavRdfQuad quad;
        if (lav_nquads_line(r->scratch, &line, &quad)) return false;
        if (quad.graph.type) return true;
    }
    return false;
}

static LavStatus read_text(Reading *r, LavError **err) {
    if (lav_has_extension(r->name, ".jsonld") || lav_has_extension(r->name, ".json"))
        return lav_fail(err, LAV_ERR_UNSUPPORTED, LAV_IN_FILE(r->raptor.path), "Convert it to Turtle or N-Quads.",
                        "JSON-LD is not supported");
    if (!r->raptor.base) r->raptor.base = lav_file_url(r->raptor.arena, r->raptor.path);
    const char *start = lav_buf_str(&r->unread).data;
    if (!r->raptor.base || r->unread.failed) return lav_fail_nomem(err);
    LavRdfSyntax syntax = r->raptor.syntax = lav_rdf_syntax_of(r->name, start);
    if (syntax == LAV_RDF_NQUADS || (syntax == LAV_RDF_TRIG && begins_with_quads(r))) return read_lines(r, err);
    LAV_TRY(lav_raptor_begin(&r->raptor, err));
    LavStatus st = syntax == LAV_RDF_XML ? read_xml(r, err) : read_turtle(r, err);
    lav_raptor_end(&r->raptor);
    return st;
}

/* Documents */

static LavStatus read_document(Reading *r, const LavDocument *document, const LavSelection *selection, LavError **err) {
    LavArena *arena = r->raptor.arena;
    LavContent content;
    LAV_TRY(lav_unpack(arena, document, selection->member, r->monitor, &content, err));
    if (content.is_workbook)
        return lav_fail(err, LAV_ERR_SOURCE, LAV_IN_FILE(document->location), NULL, "this is a workbook, not RDF");
    /* They would share their blank nodes. */
    if (content.several.count)
        return lav_fail(err, LAV_ERR_UNSUPPORTED, LAV_IN_FILE(document->location), "Undo the outer packing.",
                        "lav:member picks several RDF files of an archive that is itself packed");
    r->raptor.path = content.document->location;
    r->name = content.name;
    LAV_TRY(lav_decode(arena, content.document, selection->charset, content.bytes, &r->input, err));
    LAV_TRY(read_block(r, err));
    return read_text(r, err);
}

static LavStatus read_given(Reading *r, const LavGivenRdf *given, LavError **err) {
    r->has_links = given->has_links;
    if (r->has_links) r->pieces.spots = &r->spots;
    r->raptor.base = given->has_links ? LAV_BASE_IRI : given->base;
    if (given->text.data) {
        r->name = r->raptor.path = given->path;
        r->ended = true;
        lav_buf_add(&r->unread, given->text);
        return read_text(r, err);
    }
    LavDocument document;
    LAV_TRY(lav_local_take(r->raptor.arena, given->path, r->monitor, &document, err));
    return read_document(r, &document, &(LavSelection){0}, err);
}

/* False if there is no memory. */
static bool begin(Reading *r, const LavMonitor *monitor, LavQuadSink *sink) {
    *r = (Reading){.raptor = {.arena = lav_arena_new(), .on_quad = on_quad},
                   .pieces = {take_piece},
                   .scratch = lav_arena_new(),
                   .monitor = monitor,
                   .sink = sink};
    return r->raptor.arena && r->scratch;
}

static LavStatus end(Reading *r, LavStatus outcome) {
    lav_buf_free(&r->unread);
    lav_buf_free(&r->piece);
    lav_arena_free(r->scratch);
    lav_arena_free(r->raptor.arena);
    return outcome;
}

LavStatus lav_rdf_data_read(const LavGivenRdf *given, const LavMonitor *monitor, LavQuadSink *sink, LavError **err) {
    Reading r;
    return end(&r, begin(&r, monitor, sink) ? read_given(&r, given, err) : lav_fail_nomem(err));
}

LavStatus lav_rdf_document_read(const LavDocument *document, const LavSelection *selection, const LavMonitor *monitor,
                                LavQuadSink *sink, LavError **err) {
    Reading r;
    return end(&r, begin(&r, monitor, sink) ? read_document(&r, document, selection, err) : lav_fail_nomem(err));
}

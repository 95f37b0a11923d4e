#include "catalog/rdf/data.h"

#include "base/file.h"
#include "catalog/rdf/nquads.h"
#include "catalog/rdf/turtle.h"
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
    FILE *file;
    LavBuf unread;
    uint64_t offset;
} Reading;

static void on_quad(LavRaptorParse *raptor, const LavRdfQuad *quad) {
    Reading *r = (Reading *)raptor;
    if (r->status == LAV_OK) r->status = r->sink->take(r->sink, quad, r->offset);
}

static LavStatus feed(Reading *r, LavStr text, bool last, LavError **err) {
    LAV_TRY(lav_check_interrupt(r->monitor, err));
    LAV_TRY(lav_raptor_feed(&r->raptor, text, last, err));
    r->offset += text.length;
    return r->status;
}

static LavStatus read_block(Reading *r, LavError **err) {
    char block[BLOCK_SIZE];
    lav_buf_add(&r->unread, (LavStr){block, fread(block, 1, sizeof block, r->file)});
    LAV_TRY(lav_check_interrupt(r->monitor, err));
    if (ferror(r->file)) return lav_fail_errno(err, "read it", r->raptor.path);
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
    while (!feof(r->file)) {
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
    r->offset += line.length + 1;
    if (!expected) return quad.subject.type ? r->sink->take(r->sink, &quad, r->offset) : LAV_OK;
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
    if (!feof(r->file)) text.length = end ? (size_t)(end + 1 - text.data) : 0;
    return text;
}

static LavStatus read_lines(Reading *r, LavError **err) {
    for (size_t searched = 0;;) {
        LavStr lines = whole_lines(r, searched);
        for (LavStr rest = lines; rest.length;) LAV_TRY(read_line(r, take_line(&rest), err));
        if (feof(r->file)) return LAV_OK;
        consume(r, lines.length);
        searched = r->unread.length;
        LAV_TRY(read_block(r, err));
    }
}

static LavStatus take_piece(LavTurtleSink *pieces, LavStr piece, unsigned first_line, LavError **err) {
    Reading *r = (Reading *)((char *)pieces - offsetof(Reading, pieces));
    r->raptor.lines_before = first_line - 1;
    return feed(r, piece, true, err);
}

static LavStatus read_turtle(Reading *r, LavError **err) {
    while (!feof(r->file)) LAV_TRY(read_block(r, err));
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

static LavStatus refuse_other_formats(const char *path, const char *start, LavError **err) {
    if (lav_starts_with(start, "\x1F\x8B") || lav_starts_with(start, "\x28\xB5\x2F\xFD") ||
        lav_starts_with(start, "PK\x03\x04") || lav_starts_with(start, "BZh9"))
        return lav_fail(err, LAV_ERR_UNSUPPORTED, LAV_IN_FILE(path), "Unpack it first.",
                        "compressed files are not supported yet");
    if (lav_has_extension(path, ".jsonld") || lav_has_extension(path, ".json"))
        return lav_fail(err, LAV_ERR_UNSUPPORTED, LAV_IN_FILE(path), "Convert it to Turtle or N-Quads.",
                        "JSON-LD is not supported");
    return LAV_OK;
}

static LavStatus read_file(Reading *r, LavError **err) {
    LAV_TRY(read_block(r, err));
    if (lav_starts_with(lav_buf_str(&r->unread).data, "\xEF\xBB\xBF")) consume(r, 3);
    const char *start = lav_buf_str(&r->unread).data;
    LAV_TRY(refuse_other_formats(r->raptor.path, start, err));
    LavRdfSyntax syntax = r->raptor.syntax = lav_rdf_syntax_of(r->raptor.path, start);
    if (syntax == LAV_RDF_NQUADS || (syntax == LAV_RDF_TRIG && begins_with_quads(r))) return read_lines(r, err);
    LAV_TRY(lav_raptor_begin(&r->raptor, err));
    LavStatus st = syntax == LAV_RDF_XML ? read_xml(r, err) : read_turtle(r, err);
    lav_raptor_end(&r->raptor);
    return st;
}

LavStatus lav_rdf_data_read(const LavGivenRdf *document, const LavMonitor *monitor, LavQuadSink *sink, LavError **err) {
    LavArena *arena = lav_arena_new();
    Reading r = {.raptor = {.arena = arena, .path = document->path, .base = document->base, .on_quad = on_quad},
                 .pieces = {take_piece},
                 .scratch = lav_arena_new(),
                 .monitor = monitor,
                 .sink = sink};
    LavStr text = document->text;
    r.file = text.data ? fmemopen((void *)text.data, text.length, "r") : fopen(document->path, "re");
    LavStatus st = r.file ? LAV_OK : lav_fail_errno(err, "read it", document->path);
    if (st == LAV_OK && arena && !r.raptor.base) r.raptor.base = lav_file_url(arena, document->path);
    if (st == LAV_OK) st = arena && r.scratch && r.raptor.base ? read_file(&r, err) : lav_fail_nomem(err);
    if (r.file) fclose(r.file);
    lav_buf_free(&r.unread);
    lav_arena_free(r.scratch);
    lav_arena_free(arena);
    return st;
}

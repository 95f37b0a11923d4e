#include "catalog/rdf/data.h"

#include "catalog/rdf/turtle.h"
#include "term/iri.h"

enum { BLOCK_SIZE = 1 << 16 };

typedef struct {
    LavRaptorParse raptor; /* first, so that a pointer to it is one to the whole */
    LavTurtleSink pieces;
    const LavMonitor *monitor;
    LavQuadSink *sink;
    LavStatus status; /* the sink's */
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

static LavStatus read_xml(Reading *r, LavError **err) {
    while (!feof(r->file)) {
        LAV_TRY(feed(r, lav_buf_str(&r->unread), false, err));
        r->unread.length = 0;
        LAV_TRY(read_block(r, err));
    }
    return feed(r, lav_buf_str(&r->unread), true, err);
}

/* Raptor lets a statement go without its dot, but a last one may then have lost its language or its graph too. */
static LavStatus check_last_line(const Reading *r, LavStr text, LavError **err) {
    const char *end = text.data + text.length - 1, *line = memrchr(text.data, '\n', text.length - 1);
    line = line ? line + 1 : text.data;
    for (const char *at = line; at <= end; at++) {
        if (at != line && at[-1] != '.') continue;
        const char *next = at + strspn(at, " \t\r");
        if (next == end || *next == '#') return LAV_OK;
    }
    LavWhere where = {r->raptor.path, r->raptor.lines_before + lav_line_at(text, text.length - 1), 0};
    return lav_fail(err, LAV_ERR_SYNTAX, where, "The file may be cut short; fetch or save it again.",
                    "the last statement has no dot");
}

/* Whole lines at a time, so that no character is cut in two where the encoding is checked. */
static LavStatus read_lines(Reading *r, LavError **err) {
    for (size_t searched = 0;;) {
        if (feof(r->file)) lav_buf_putc(&r->unread, '\n');
        if (r->unread.failed) return lav_fail_nomem(err);
        LavStr text = lav_buf_str(&r->unread);
        const char *end = memrchr(text.data + searched, '\n', text.length - searched);
        text.length = end ? (size_t)(end + 1 - text.data) : 0;
        LAV_TRY(lav_rdf_check_encoding(text, (LavWhere){r->raptor.path, r->raptor.lines_before + 1, 0}, err));
        if (text.length) LAV_TRY(feed(r, text, true, err));
        if (feof(r->file)) return check_last_line(r, text, err);
        r->raptor.lines_before += lav_line_at(text, text.length) - 1;
        consume(r, text.length);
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
    LavStr text = lav_buf_str(&r->unread), content = lav_str_trim(text);
    LAV_TRY(lav_rdf_check_encoding(text, (LavWhere){r->raptor.path, 1, 0}, err));
    r->raptor.last_line = lav_line_at(text, (size_t)(content.data - text.data) + content.length);
    return lav_turtle_split(r->raptor.arena, r->raptor.path, text, &r->pieces, err);
}

static LavStatus read_file(Reading *r, LavError **err) {
    static LavStatus (*const readers[])(Reading *, LavError **) = {
        [LAV_RDF_TRIG] = read_turtle, [LAV_RDF_NQUADS] = read_lines, [LAV_RDF_XML] = read_xml};
    LAV_TRY(read_block(r, err));
    if (lav_starts_with(lav_buf_str(&r->unread).data, "\xEF\xBB\xBF")) consume(r, 3);
    r->raptor.syntax = lav_rdf_syntax_of(r->raptor.path, lav_buf_str(&r->unread).data);
    LAV_TRY(lav_raptor_begin(&r->raptor, err));
    LavStatus st = readers[r->raptor.syntax](r, err);
    lav_raptor_end(&r->raptor);
    return st;
}

LavStatus lav_rdf_data_read(const LavGivenRdf *document, const LavMonitor *monitor, LavQuadSink *sink, LavError **err) {
    LavArena *arena = lav_arena_new();
    Reading r = {.raptor = {.arena = arena, .path = document->path, .base = document->base, .on_quad = on_quad},
                 .pieces = {take_piece},
                 .monitor = monitor,
                 .sink = sink};
    LavStr text = document->text;
    r.file = text.data ? fmemopen((void *)text.data, text.length, "r") : fopen(document->path, "re");
    LavStatus st = r.file ? LAV_OK : lav_fail_errno(err, "read it", document->path);
    if (st == LAV_OK && arena && !r.raptor.base) r.raptor.base = lav_file_url(arena, document->path);
    if (st == LAV_OK) st = arena && r.raptor.base ? read_file(&r, err) : lav_fail_nomem(err);
    if (r.file) fclose(r.file);
    lav_buf_free(&r.unread);
    lav_arena_free(arena);
    return st;
}

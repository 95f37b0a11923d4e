/* An excerpt is written in pieces, so that several can grow in one copy, and so that each has one header. A piece is
 * two parts: its text, and then its origins. */
#include "source/stream/excerpt.h"

#include "source/local.h"

enum { PIECE_SIZE = 16 << 20 };

/* From this line of a piece on, the stream's lines are `shift` further. */
typedef struct {
    uint64_t line, shift;
} Origin;

uint64_t lav_count_lines(LavStr text) {
    uint64_t count = 0;
    for (const char *at = text.data, *end = at + text.length; (at = memchr(at, '\n', (size_t)(end - at))); at++)
        count++;
    return count;
}

/* Writing */

void lav_record_write(LavBuf *out, LavStr header, const LavEvent *record) {
    lav_buf_add(out, header);
    if (header.length) lav_buf_putc(out, '\n');
    lav_buf_add(out, record->text);
    lav_buf_putc(out, '\n');
}

static LavStatus add_part(const LavSheaf *sheaf, LavBuf *bytes, LavError **err) {
    if (bytes->failed) return lav_fail_nomem(err);
    LAV_TRY(lav_copy_write(sheaf->copy, lav_buf_str(bytes), err));
    bytes->length = 0;
    return lav_copy_add(sheaf->copy, (LavPart){{.location = "", .file = ""}, .request = sheaf->number}, err);
}

LavStatus lav_sheaf_flush(LavSheaf *sheaf, LavError **err) {
    if (!sheaf->lines) return LAV_OK;
    sheaf->lines = sheaf->shift = 0;
    LAV_TRY(add_part(sheaf, &sheaf->text, err));
    return add_part(sheaf, &sheaf->origins, err);
}

LavStatus lav_sheaf_add(LavSheaf *sheaf, uint64_t section, LavStr header, const LavEvent *record, LavError **err) {
    if (section != sheaf->section || sheaf->text.length >= PIECE_SIZE) LAV_TRY(lav_sheaf_flush(sheaf, err));
    sheaf->section = section;
    lav_record_write(&sheaf->text, sheaf->lines ? LAV_STR("") : header, record);
    if (!sheaf->lines && header.length) sheaf->lines = lav_count_lines(header) + 1;
    Origin origin = {sheaf->lines + 1, record->line - (sheaf->lines + 1)};
    if (origin.shift != sheaf->shift) lav_buf_add(&sheaf->origins, (LavStr){(const char *)&origin, sizeof origin});
    sheaf->shift = origin.shift;
    sheaf->lines += lav_count_lines(record->text) + 1;
    return LAV_OK;
}

void lav_sheaf_free(LavSheaf *sheaf) {
    lav_buf_free(&sheaf->text);
    lav_buf_free(&sheaf->origins);
}

/* As a document */

static LavDocument piece_at(const LavCopy *copy, size_t part, const LavDocument *stream, LavStreamDialect dialect) {
    LavDocument piece = copy->parts.items[part]->document;
    LavExcerpt excerpt = {dialect, &copy->parts.items[part + 1]->document};
    piece.location = stream->location;
    piece.file = stream->file;
    piece.stamp = lav_hash_number(piece.stamp, excerpt.origins->stamp);
    piece.excerpt = lav_memdup(copy->arena, &excerpt, sizeof excerpt);
    return piece;
}

LavDocument lav_excerpt_in(const LavCopy *copy, uint64_t number, const LavDocument *stream, LavStreamDialect dialect) {
    LavDocuments pieces = {0};
    LavDocument whole = {stream->location, .file = stream->file};
    for (size_t i = 0; i + 1 < copy->parts.count; i += 2)
        if (copy->parts.items[i]->request == number) LAV_PUSH(copy->arena, &pieces, piece_at(copy, i, stream, dialect));
    if (pieces.count < 2) return pieces.count ? pieces.items[0] : (LavDocument){0};
    LAV_EACH (piece, pieces) {
        whole.size += piece.size;
        whole.stamp = lav_hash_number(whole.stamp, piece.stamp);
    }
    whole.parts = lav_memdup(copy->arena, &pieces, sizeof pieces);
    whole.excerpt = pieces.items[0].excerpt;
    return whole;
}

/* Reading */

typedef struct {
    LavRecordSink sink; /* first, so that a pointer to it is one to the whole */
    LavRecordSink *outer;
    const Origin *next, *end;
    uint64_t shift;
} Restorer;

static LavStatus restore_line(LavRecordSink *sink, const LavRecord *record, LavError **err) {
    Restorer *restorer = (Restorer *)sink;
    LavRecord restored = *record;
    for (; restorer->next < restorer->end && restorer->next->line <= record->line; restorer->next++)
        restorer->shift = restorer->next->shift;
    restored.line = lav_stream_place(NULL, record->line + restorer->shift).line;
    return restorer->outer->take(restorer->outer, &restored, err);
}

static LavStatus add_restorer(LavScan *scan, const LavDocument *origins, LavError **err) {
    size_t count = (size_t)origins->size / sizeof(Origin), got;
    Restorer *restorer = LAV_NEW(scan->arena, Restorer);
    Origin *all = LAV_NEW_ARRAY(scan->arena, Origin, count);
    if (!restorer || !all) return lav_fail_nomem(err);
    *restorer = (Restorer){{restore_line, scan->sink->monitor}, scan->sink, all, all + count, 0};
    scan->sink = &restorer->sink;
    return lav_local_read_at(origins, 0, (char *)all, count * sizeof *all, &got, err);
}

LavStatus lav_excerpt_prepare(LavScan *scan, LavError **err) {
    const LavExcerpt *excerpt = scan->document->excerpt;
    LavSelection *selection = lav_memdup(scan->arena, scan->selection, sizeof *selection);
    if (!selection) return lav_fail_nomem(err);
    scan->selection = selection;
    selection->format = excerpt->dialect.is_table ? "csv" : "jsonl";
    selection->charset = "UTF-8";
    selection->member = NULL;
    if (excerpt->dialect.is_table) {
        selection->separator = excerpt->dialect.separator;
        selection->lacks_header = excerpt->dialect.lacks_header;
        selection->header_row = selection->lacks_header ? 0 : 1;
        selection->has_footer_rows = true;
        selection->footer_rows = 0;
    }
    return scan->sink && excerpt->origins ? add_restorer(scan, excerpt->origins, err) : LAV_OK;
}

#include "source/stream/cutter.h"

#include "base/file.h"
#include "base/heap.h"
#include "source/column.h"
#include "source/pack/unpack.h"
#include "source/text/decode.h"
#include "term/cursor.h"

/* Opening */

static LavStatus refuse(const LavDocument *document, LavError **err) {
    return lav_fail(err, LAV_ERR_UNSUPPORTED, LAV_IN_FILE(document->location),
                    "Read it as a document, without lav:stream. Or make JSON Lines of it in a lav:command.",
                    "a stream is JSON Lines or CSV, with a record on each line, and this is neither");
}

/* No encoding is told from the content: a damaged record would then decide for all the others. */
static LavStatus open_text(LavArena *arena, LavCutter *cutter, const LavSelection *selection, const LavMonitor *monitor,
                           const char **name, LavError **err) {
    const LavDocument *document = cutter->document;
    LavContent content;
    if (document->parts) return refuse(document, err);
    LAV_TRY(lav_unpack(arena, document, selection->member, monitor, &content, err));
    if (!(cutter->input = content.bytes)) return refuse(document, err);
    *name = content.name;
    cutter->may_grow = !document->extent && !lav_content_is_packed(&content);
    if (!selection->charset && !lav_starts_as_utf16(lav_input_window(content.bytes))) return LAV_OK;
    return lav_decode(arena, content.document, selection->charset, content.bytes, &cutter->input, err);
}

static LavStatus choose_dialect(LavCutter *cutter, const LavSelection *selection, const char *name, LavError **err) {
    const char *extension = lav_path_extension(name);
    LavStr format = lav_str(selection->format ? selection->format : extension + (*extension == '.'));
    LavStr start = lav_has_messages(cutter->document) ? LAV_STR("{}") : lav_input_window(cutter->input);
    lav_take_text(&start, LAV_STR(LAV_BYTE_ORDER_MARK));
    start = lav_str_trim(start);
    bool is_json = lav_names_json_lines(format), is_table = lav_names_delimited(format);
    if (lav_starts_as_document(start) || (selection->format && !is_json && !is_table))
        return refuse(cutter->document, err);
    cutter->dialect = (LavStreamDialect){is_table || (!is_json && !lav_starts_as_json(start)), selection->separator,
                                         selection->lacks_header};
    return LAV_OK;
}

LavStatus lav_cutter_open(LavArena *arena, const LavDocument *document, const LavSelection *selection, LavTexts paths,
                          const LavMonitor *monitor, LavCutter **out, LavError **err) {
    LavCutter *cutter = *out = LAV_NEW(arena, LavCutter);
    const char *name = "";
    if (!cutter) return lav_fail_nomem(err);
    *cutter = (LavCutter){.parser.scratch = lav_inner_arena(arena),
                          .header = LAV_STR(""),
                          .document = document,
                          .allows_short_rows = selection->short_rows,
                          .message.data = LAV_STR(""),
                          .line = 1,
                          .header_arena = lav_inner_arena(arena)};
    LAV_OWN_HEAP(arena, &cutter->parser.tokens);
    LAV_OWN_HEAP(arena, &cutter->parser.event.fields);
    LAV_EACH (path, paths) LAV_PUSH(arena, &cutter->path_keys, lav_column_key(lav_str(path)));
    LAV_TRY(lav_arena_status(arena, err));
    LAV_TRY(lav_has_messages(document) ? lav_kept_messages_open(arena, document, monitor, &cutter->input, err)
                                       : open_text(arena, cutter, selection, monitor, &name, err));
    return choose_dialect(cutter, selection, name, err);
}

/* Tables */

static bool is_header(const LavCutter *cutter) {
    const LavEvent *row = &cutter->parser.event;
    if (cutter->dialect.lacks_header) return false;
    if (!cutter->columns.count) return true;
    if (row->fields.count < 2) return false;
    return lav_str_equal(row->text, cutter->header) || lav_is_later_header(row, cutter->known);
}

/* Without a header, the columns are [1], [2] and so on. */
static LavStatus take_columns(LavCutter *cutter, LavError **err) {
    const LavEvent *row = &cutter->parser.event;
    LavArena *arena = cutter->header_arena;
    bool has_names = !cutter->dialect.lacks_header;
    if (has_names && lav_str_equal(row->text, cutter->header)) return LAV_OK;
    lav_arena_reset(arena);
    cutter->section++;
    cutter->columns = (LavFieldNames){0};
    cutter->known = (LavColumnKeys){0};
    LAV_EACH (key, cutter->path_keys) LAV_PUSH(arena, &cutter->known, key);
    if (has_names) cutter->header = lav_str_copy(arena, row->text);
    LAV_EACH (cell, row->fields) {
        LavStr name = has_names ? lav_str_copy(arena, cell.text) : lav_str(lav_format(arena, "[%zu]", cell_index + 1));
        LAV_PUSH(arena, &cutter->columns, name);
        LAV_PUSH(arena, &cutter->known, lav_column_key(name));
    }
    return lav_arena_status(arena, err);
}

static bool has_values(const LavEvent *row) {
    LAV_EACH (cell, row->fields)
        if (cell.text.data) return true;
    return false;
}

static size_t cut_row(LavCutter *cutter, LavStr window, bool is_whole) {
    LavRecordParser *parser = &cutter->parser;
    LavStr rest = window;
    parser->separator = cutter->dialect.separator;
    if (!parser->separator) parser->separator = lav_guess_separator(lav_take_until(&rest, "\r\n"));
    size_t length = lav_parse_csv_record(parser, window, is_whole, 0);
    size_t cells = parser->event.fields.count, width = cutter->columns.count;
    if (!length) return 0;
    cutter->dialect.separator = parser->separator;
    bool fits = cells == width || cutter->dialect.lacks_header || (cells < width && cutter->allows_short_rows);
    if (fits || parser->fault || !has_values(&parser->event) || is_header(cutter)) return length;
    return lav_parse_csv_record(parser, window, is_whole, width);
}

/* A header and a row of empty cells are no records. */
static LavStatus take_row(LavCutter *cutter, bool *is_record, LavError **err) {
    LavEvent *row = &cutter->parser.event;
    if (cutter->parser.fault && !cutter->columns.count && !cutter->dialect.lacks_header)
        return lav_fail(err, LAV_ERR_SOURCE, lav_stream_place(cutter->document->location, row->line),
                        "Mend it, or name the text's encoding with lav:charset.", "cannot read the header: %s",
                        cutter->parser.fault);
    if (cutter->parser.fault) return LAV_OK;
    if (!(*is_record = has_values(row))) return LAV_OK;
    *is_record = !is_header(cutter);
    if (!*is_record || (cutter->dialect.lacks_header && row->fields.count != cutter->columns.count))
        LAV_TRY(take_columns(cutter, err));
    for (size_t i = 0; i < row->fields.count && i < cutter->columns.count; i++)
        row->fields.items[i].name = cutter->columns.items[i];
    return LAV_OK;
}

/* The window: a message, or the text that has been read */

static LavStr window_of(const LavCutter *cutter) {
    return lav_has_messages(cutter->document) ? cutter->message.data : lav_input_window(cutter->input);
}

static void pass(LavCutter *cutter, size_t length) {
    if (lav_has_messages(cutter->document)) {
        lav_take(&cutter->message.data, length);
        return;
    }
    cutter->line += lav_count_lines((LavStr){cutter->input->next, length});
    cutter->input->next += length;
}

static LavStatus widen(LavCutter *cutter, bool *has_more, LavError **err) {
    const char *location = cutter->document->location;
    size_t held = window_of(cutter).length;
    if (lav_has_messages(cutter->document)) {
        LAV_TRY(lav_kept_messages_next(cutter->input, location, &cutter->message, err));
        cutter->line = cutter->message.sequence;
        *has_more = cutter->message.sequence > 0;
        return LAV_OK;
    }
    if (held > LAV_LONGEST_TEXT)
        return lav_fail(err, LAV_ERR_SOURCE, lav_stream_place(location, cutter->line), "Put each on a line of its own.",
                        "a record is longer than %d MB", LAV_LONGEST_TEXT_MB);
    if (!(*has_more = !cutter->input->ended) && held) cutter->unended = cutter->line;
    return lav_input_want(cutter->input, 2 * held + 1, err);
}

/* Zero if more must come first. At the end of a file that grows, only JSON shows that a record without a line end is
 * whole. */
static size_t cut(LavCutter *cutter, LavStr window, bool is_last) {
    LavRecordParser *parser = &cutter->parser;
    bool is_whole = is_last && !cutter->may_grow;
    lav_arena_reset(parser->scratch);
    if (cutter->dialect.is_table) return cut_row(cutter, window, is_whole);
    size_t length = lav_parse_json_record(parser, window, is_last, lav_has_messages(cutter->document));
    if (!length || !parser->fault || is_whole) return length;
    return memchr(window.data, '\n', length) || memchr(window.data, '\r', length) ? length : 0;
}

LavStatus lav_cutter_next(LavCutter *cutter, bool *has_record, LavError **err) {
    LavEvent *event = &cutter->parser.event;
    *has_record = false;
    for (bool has_more = true; has_more && !*has_record;) {
        bool is_last = lav_has_messages(cutter->document) || cutter->input->ended;
        pass(cutter, lav_gap_at(window_of(cutter), is_last));
        size_t length = window_of(cutter).length ? cut(cutter, window_of(cutter), is_last) : 0;
        LAV_TRY(lav_arena_status(cutter->parser.scratch, err));
        if (!length) {
            LAV_TRY(widen(cutter, &has_more, err));
            continue;
        }
        event->line = cutter->line;
        event->time = cutter->message.time;
        event->is_csv = cutter->dialect.is_table;
        pass(cutter, length);
        *has_record = true;
        if (event->is_csv) LAV_TRY(take_row(cutter, has_record, err));
    }
    return LAV_OK;
}

#include "stream/feed/inlet.h"

#include "base/file.h"
#include "base/heap.h"
#include "base/map.h"
#include "source/column.h"
#include "source/input.h"
#include "source/stream/excerpt.h"
#include "term/cursor.h"

/* Opening */

static void code_inlet(LavCoder *coder, LavInlet *inlet, LavTapMark *mark) {
    mark->place.unit = lav_code_word(coder, mark->place.unit);
    mark->place.offset = lav_code_word(coder, mark->place.offset);
    mark->origin = lav_code_bytes(coder, mark->origin);
    inlet->format = (LavInletFormat)lav_code_word(coder, inlet->format);
    inlet->parser.separator = (char)lav_code_word(coder, (unsigned char)inlet->parser.separator);
    inlet->unit = lav_code_word(coder, inlet->unit);
    inlet->line = lav_code_word(coder, inlet->line);
    inlet->count = lav_code_word(coder, inlet->count);
    inlet->is_skipping = lav_code_word(coder, inlet->is_skipping);
    LAV_CODE_EACH (coder, column, inlet->columns) *column = lav_code_bytes(coder, *column);
}

void lav_inlet_save(LavInlet *inlet, LavCoder *coder) {
    const LavTap *tap = inlet->tap;
    LavTapMark mark = tap->mark;
    /* A message that has been read to its end may expire. */
    if (tap->has_messages && tap->arrival && !tap->window.length) mark.place = (LavEventPlace){mark.place.unit + 1, 0};
    code_inlet(coder, inlet, &mark);
}

static LavStatus choose_format(LavInlet *inlet, const char *location, const LavStreamOptions *opts, LavError **err) {
    const char *usual = opts->header || opts->separator ? ".csv" : ".jsonl";
    const char *extension = lav_is_nats(location) ? usual : lav_path_extension(location);
    LavStr name = lav_str(opts->input_format ? opts->input_format : extension + (*extension == '.'));
    LavStr separator = lav_same_text(opts->separator, "\\t") ? LAV_STR("\t") : lav_str(opts->separator);
    if (lav_names_json_lines(name)) inlet->format = LAV_INLET_JSON;
    if (lav_names_delimited(name)) inlet->format = LAV_INLET_CSV;
    if (opts->input_format && !inlet->format)
        return lav_fail(err, LAV_ERR_USAGE, LAV_NOWHERE, "Give jsonl, csv or tsv.", "a stream has no format \"%s\"",
                        opts->input_format);
    if (separator.data && !lav_is_separator(separator))
        return lav_fail(err, LAV_ERR_USAGE, LAV_NOWHERE, "Give one ASCII character, or \\t for a tab.",
                        "--separator cannot be \"%s\"", opts->separator);
    if (lav_str_is(name, "tsv")) inlet->parser.separator = '\t';
    if (separator.data) inlet->parser.separator = *separator.data;
    return LAV_OK;
}

static LavStatus open_tap(LavArena *arena, LavInlet *inlet, const char *location, const LavStreamOptions *opts,
                          LavTapMark from, const LavMonitor *monitor, LavError **err) {
    if (!lav_is_nats(location)) {
        const char *path = lav_same_text(location, "-") ? NULL : location;
        inlet->shown = path ? path : "standard input";
        return lav_tap_file(arena, path, opts->follow, from, monitor, &inlet->tap, err);
    }
    LavNatsAddress address;
    LAV_TRY(lav_nats_address(arena, location, &address, err));
    inlet->shown = address.shown;
#ifdef NATS_LIBRARY
    return lav_tap_subject(arena, &address, opts->drain, from, monitor, &inlet->tap, err);
#else
    return LAV_OK;
#endif
}

LavStatus lav_inlet_open(LavArena *arena, const char *location, const LavStreamOptions *opts, LavCoder *saved,
                         const LavMonitor *monitor, LavInlet *out, LavError **err) {
    *out = (LavInlet){.monitor = monitor,
                      .parser.scratch = lav_inner_arena(arena),
                      .header_arena = lav_inner_arena(arena),
                      .line = 1};
    LAV_OWN_HEAP(arena, &out->parser.tokens);
    LAV_OWN_HEAP(arena, &out->parser.event.fields);
    LavTapMark from = {0};
    if (saved) code_inlet(saved, out, &from);
    LAV_TRY(lav_arena_status(arena, err));
    LAV_TRY(choose_format(out, location, opts, err));
    out->may_grow = opts->checkpoint && !lav_is_nats(location);
    out->has_given_columns = opts->header != NULL;
    if (opts->header) LAV_TRY(lav_field_names(arena, "--header", opts->header, &out->columns, err));
    return open_tap(arena, out, location, opts, from, monitor, err);
}

/* Reading */

static void pass_over(LavInlet *inlet, size_t length) {
    if (length) inlet->line += lav_count_lines((LavStr){inlet->tap->window.data, length});
    lav_tap_take(inlet->tap, length);
}

void lav_inlet_pass(LavInlet *inlet) {
    inlet->is_skipping = inlet->held > LAV_LONGEST_TEXT && inlet->tap->window.data[inlet->held - 1] != '\n';
    pass_over(inlet, inlet->held);
    inlet->held = 0;
    inlet->count++;
}

static void pass_gap(LavInlet *inlet) {
    const LavTap *tap = inlet->tap;
    if (inlet->is_skipping) {
        const char *end = memchr(tap->window.data, '\n', tap->window.length);
        pass_over(inlet, end ? (size_t)(end - tap->window.data) : tap->window.length);
        inlet->is_skipping = !end;
    }
    pass_over(inlet, lav_gap_at(tap->window, tap->is_whole));
}

/* What only a reader of whole documents can make sense of. */
static const char *foreign_kind(LavStr start) {
    if (lav_starts_as_utf16(start)) return "UTF-16";
    if (lav_take_text(&start, LAV_STR("\x1F\x8B")) || lav_take_text(&start, LAV_STR("\x28\xB5\x2F\xFD")) ||
        lav_take_text(&start, LAV_STR("PK\x03\x04")))
        return "packed";
    return lav_starts_as_document(start) ? "one document" : NULL;
}

/* The window has a whole line. */
static LavStatus look_at_start(LavInlet *inlet, LavError **err) {
    LavStr start = lav_str_trim(inlet->tap->window);
    const char *kind = inlet->tap->has_messages ? NULL : foreign_kind(start);
    if (kind)
        return lav_fail(err, LAV_ERR_SOURCE, LAV_IN_FILE(inlet->shown),
                        "Pipe it in as JSON Lines: `lavish cat FILE --format jsonl` writes those.",
                        "this is %s, not JSON Lines or CSV in UTF-8", kind);
    if (!inlet->format) inlet->format = lav_starts_as_json(start) ? LAV_INLET_JSON : LAV_INLET_CSV;
    if (inlet->format == LAV_INLET_CSV && !inlet->parser.separator)
        inlet->parser.separator = lav_guess_separator(lav_take_until(&start, "\r\n"));
    return LAV_OK;
}

static LavStatus know_columns(LavInlet *inlet, LavError **err) {
    inlet->known = (LavColumnKeys){0};
    LAV_EACH (name, inlet->columns) LAV_PUSH(inlet->header_arena, &inlet->known, lav_column_key(name));
    return lav_arena_status(inlet->header_arena, err);
}

static LavStatus take_header(LavInlet *inlet, LavError **err) {
    const LavRecordParser *parser = &inlet->parser;
    LavArena *arena = inlet->header_arena;
    if (parser->fault)
        return lav_fail(err, LAV_ERR_SOURCE, ((LavWhere){inlet->shown, (unsigned)inlet->line, 0}),
                        "Mend it, or name the columns with --header.", "cannot read the header: %s", parser->fault);
    if (inlet->columns.count)
        lav_warn(inlet->monitor, LAV_OK,
                 ((LavWhere){inlet->shown, inlet->tap->has_messages ? 0 : (unsigned)inlet->line, 0}),
                 "If it is a record, name the columns with --header.", "taken as a new header: %.*s",
                 LAV_STR_ARGS(parser->event.text));
    lav_arena_reset(arena);
    inlet->columns = (LavFieldNames){0};
    LavMap taken = {0};
    LAV_EACH (cell, parser->event.fields) {
        const char *name = cell.text.data ? LAV_PHRASE(arena, "%.*s", LAV_STR_ARGS(lav_str_trim(cell.text)))
                                          : LAV_PHRASE(arena, "[%zu]", cell_index + 1);
        LAV_PUSH(arena, &inlet->columns, lav_str(lav_or_empty(lav_unique_name(arena, &taken, name))));
    }
    return know_columns(inlet, err);
}

static bool is_whole(const LavInlet *inlet) {
    return inlet->tap->is_whole && !(inlet->may_grow && inlet->tap->has_ended);
}

/* An object shows by itself that it is whole. */
static size_t cut_object(LavInlet *inlet) {
    const LavTap *tap = inlet->tap;
    size_t length = lav_parse_json_record(&inlet->parser, tap->window, tap->is_whole, tap->has_messages);
    bool is_unended = length && tap->window.data[length - 1] != '\n';
    return is_unended && inlet->parser.fault && !is_whole(inlet) ? 0 : length;
}

static bool repeats_header(const LavInlet *inlet) {
    const LavEvent *row = &inlet->parser.event;
    if (row->fields.count != inlet->columns.count || row->fields.count < 2) return false;
    LAV_EACH (cell, row->fields)
        if (!lav_str_equal(cell.text, inlet->columns.items[cell_index])) return false;
    return true;
}

/* Takes a row of CSV as a header, or else gives its cells their names. */
static LavStatus cut_row(LavInlet *inlet, size_t *length, bool *is_header, LavError **err) {
    LavRecordParser *parser = &inlet->parser;
    const LavTap *tap = inlet->tap;
    size_t width = inlet->columns.count;
    if (!(*length = lav_parse_csv_record(parser, tap->window, is_whole(inlet), 0))) return LAV_OK;
    if (width && !inlet->known.count) LAV_TRY(know_columns(inlet, err));
    if ((*is_header = !parser->fault && repeats_header(inlet))) return LAV_OK;
    *is_header =
        !width || (!parser->fault && !inlet->has_given_columns && lav_is_later_header(&parser->event, inlet->known));
    if (*is_header) return take_header(inlet, err);
    if (parser->event.fields.count != width)
        *length = lav_parse_csv_record(parser, tap->window, is_whole(inlet), width);
    for (size_t i = 0; *length && !parser->fault && i < width; i++)
        parser->event.fields.items[i].name = inlet->columns.items[i];
    return LAV_OK;
}

/* Holds the record at the start of the window, or passes over a header. Neither happens while more must come. */
static LavStatus cut(LavInlet *inlet, bool *has_moved, LavError **err) {
    LavRecordParser *parser = &inlet->parser;
    const LavTap *tap = inlet->tap;
    lav_arena_reset(parser->scratch);
    if (!inlet->count && (!inlet->columns.count || !parser->separator)) {
        LavStr rest = tap->window, line = lav_take_until(&rest, "\r\n");
        if (!rest.length && !tap->is_whole && line.length <= LAV_LONGEST_TEXT) return LAV_OK;
        LAV_TRY(look_at_start(inlet, err));
    }
    bool is_csv = inlet->format == LAV_INLET_CSV, is_header = false;
    size_t length = is_csv ? 0 : cut_object(inlet);
    if (is_csv) LAV_TRY(cut_row(inlet, &length, &is_header, err));
    LAV_TRY(lav_arena_status(parser->scratch, err));
    if (!length && tap->window.length > LAV_LONGEST_TEXT) {
        parser->event.text = tap->window;
        parser->fault = "it has over 32 MiB, and only its start is kept";
        length = tap->window.length;
    }
    if (!(*has_moved = length > 0)) return LAV_OK;
    if (is_header) {
        pass_over(inlet, length);
        return LAV_OK;
    }
    inlet->held = length;
    parser->event.is_csv = is_csv;
    parser->event.number = inlet->count + 1;
    parser->event.place = tap->mark.place;
    parser->event.line = tap->has_messages ? tap->mark.place.unit : inlet->line;
    return LAV_OK;
}

/* A file that starts anew has a header again. */
static void notice_restart(LavInlet *inlet) {
    if (inlet->tap->has_messages || inlet->unit == inlet->tap->mark.place.unit) return;
    inlet->unit = inlet->tap->mark.place.unit;
    inlet->line = 1;
    inlet->is_skipping = false;
    if (!inlet->has_given_columns) inlet->columns = (LavFieldNames){0};
}

LavStatus lav_inlet_fill(LavInlet *inlet, LavError **err) {
    LavTap *tap = inlet->tap;
    while (!inlet->held && !inlet->is_left) {
        bool has_moved = false;
        pass_gap(inlet);
        if (tap->window.length) LAV_TRY(cut(inlet, &has_moved, err));
        if (has_moved) continue;
        if ((inlet->is_left = tap->has_ended && tap->window.length))
            lav_warn(inlet->monitor, LAV_ERR_SOURCE, ((LavWhere){inlet->shown, (unsigned)inlet->line, 0}),
                     "If it is whole, end its line.", "the last record is left for when the job resumes");
        if (tap->has_ended) break;
        LAV_TRY(tap->draw(tap, &has_moved, err));
        notice_restart(inlet);
        if (!has_moved) break;
    }
    return LAV_OK;
}

/* Reading and writing stencils. */
#include "repair/stencil.h"

#include "term/cursor.h"

static const char *const hole_names[] = {
    [LAV_HOLE_TEXT] = "text",     [LAV_HOLE_UPPER] = "upper",   [LAV_HOLE_LOWER] = "lower", [LAV_HOLE_WORD] = "word",
    [LAV_HOLE_DIGITS] = "digits", [LAV_HOLE_NUMBER] = "number", [LAV_HOLE_UNIT] = "unit"};

#define ABOUT_PATTERNS                                                                                                 \
    "Write {text}, {upper}, {lower}, {word}, {digits}, {4 digits}, {number} or {unit}; {{ is a brace."
#define ABOUT_TEMPLATES "Write {1} for what filled the first hole, or with a filter {1:lower}; {{ is a brace."
#define ABOUT_FILTERS "The filters are lower, upper, title, trim, plain, short, comma, month, 2 digits, *1000 and /100."

/* 0 unless one or two digits come next. */
static int take_count(LavStr *rest) {
    int count = 0;
    if (!lav_take_number(rest, 2, &count)) lav_take_number(rest, 1, &count);
    return count;
}

static bool read_hole(LavStr name, LavStencilPiece *out) {
    LavStr rest = name;
    if ((out->number = take_count(&rest))) {
        out->hole = LAV_HOLE_DIGITS;
        return lav_str_is(rest, " digits");
    }
    for (out->hole = LAV_HOLE_TEXT; out->hole < LAV_HOLE_PART; out->hole++)
        if (lav_str_is(name, hole_names[out->hole])) return true;
    return false;
}

static LavStatus read_part(LavStr name, size_t holes, LavWhere where, LavStencilPiece *out, LavError **err) {
    LavStr rest = name;
    *out = (LavStencilPiece){.hole = LAV_HOLE_PART, .number = take_count(&rest)};
    bool has_filter = lav_take_char(&rest, ':');
    if (!out->number || (size_t)out->number > holes || (rest.length && !has_filter))
        return lav_fail(err, LAV_ERR_SYNTAX, where, ABOUT_TEMPLATES, "the pattern has no hole {%.*s}",
                        LAV_STR_ARGS(name));
    if (has_filter && !lav_filter_read(lav_str_trim(rest), &out->filter))
        return lav_fail(err, LAV_ERR_SYNTAX, where, ABOUT_FILTERS, "there is no filter \"%.*s\"", LAV_STR_ARGS(rest));
    return LAV_OK;
}

/* `pattern` is NULL if this is one. */
static LavStatus read_piece(LavStr *rest, const LavTextStencil *pattern, LavWhere where, LavStencilPiece *out,
                            LavError **err) {
    *out = (LavStencilPiece){.text = lav_take_until(rest, "{")};
    if (out->text.length) return LAV_OK;
    LavStr brace = lav_take(rest, 1);
    if (lav_take_char(rest, '{')) {
        out->text = brace;
        return LAV_OK;
    }
    LavStr name = lav_take_until(rest, "}");
    if (!lav_take_char(rest, '}'))
        return lav_fail(err, LAV_ERR_SYNTAX, where, "Write {{ for a brace itself.", "a brace is not closed");
    if (pattern) return read_part(name, lav_stencil_holes(*pattern), where, out, err);
    if (read_hole(name, out)) return LAV_OK;
    return lav_fail(err, LAV_ERR_SYNTAX, where, ABOUT_PATTERNS, "there is no kind of hole {%.*s}", LAV_STR_ARGS(name));
}

static LavStatus read_pieces(LavArena *arena, LavStr rest, const LavTextStencil *pattern, LavWhere where,
                             LavTextStencil *out, LavError **err) {
    while (rest.length) {
        LavStencilPiece piece;
        LAV_TRY(read_piece(&rest, pattern, where, &piece, err));
        LAV_PUSH(arena, out, piece);
    }
    return lav_arena_status(arena, err);
}

LavStatus lav_stencil_read_pattern(LavArena *arena, LavStr text, LavWhere where, LavTextStencil *out, LavError **err) {
    LAV_TRY(read_pieces(arena, text, NULL, where, out, err));
    if (lav_stencil_holes(*out) <= LAV_MOST_HOLES) return LAV_OK;
    return lav_fail(err, LAV_ERR_SYNTAX, where, "Let {text} stand for several.", "the pattern has more than %d holes",
                    LAV_MOST_HOLES);
}

LavStatus lav_stencil_read_template(LavArena *arena, LavStr text, LavTextStencil pattern, LavWhere where,
                                    LavTextStencil *out, LavError **err) {
    return read_pieces(arena, text, &pattern, where, out, err);
}

static void write_hole(LavBuf *out, LavStencilPiece piece) {
    lav_buf_putc(out, '{');
    if (piece.number) lav_buf_printf(out, piece.hole == LAV_HOLE_PART ? "%d" : "%d ", piece.number);
    if (piece.hole != LAV_HOLE_PART) lav_buf_puts(out, hole_names[piece.hole]);
    if (piece.filter.kind) lav_buf_putc(out, ':');
    lav_filter_write(out, piece.filter);
    lav_buf_putc(out, '}');
}

void lav_stencil_write(LavBuf *out, LavTextStencil stencil) {
    LAV_EACH (piece, stencil) {
        if (piece.hole) write_hole(out, piece);
        for (size_t i = 0; i < piece.text.length; i++) {
            if (piece.text.data[i] == '{') lav_buf_putc(out, '{');
            lav_buf_putc(out, piece.text.data[i]);
        }
    }
}

size_t lav_stencil_holes(LavTextStencil stencil) {
    size_t count = 0;
    LAV_EACH (piece, stencil) count += piece.hole != LAV_HOLE_NONE;
    return count;
}

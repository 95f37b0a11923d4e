/* Taking a value apart with a pattern, and filling a template. */
#include "repair/letters.h"
#include "repair/stencil.h"

/* Many holes of any length could otherwise be tried for ever. */
enum { MOST_TRIES = 100000, GROUP_OF_DIGITS = 3 };

typedef struct {
    LavTextStencil pattern;
    LavStencilMatch *match;
    int tries;
} Matching;

static bool is_no_digit(int32_t code) {
    return !lav_code_is_digit(code);
}

static bool is_not_small(int32_t code) {
    return !utf8proc_islower(code);
}

static bool is_no_capital(int32_t code) {
    return !utf8proc_isupper(code);
}

/* A space or an apostrophe separates only thousands. */
static bool take_more_digits(LavStr *rest) {
    LavStr after = *rest;
    int32_t mark = after.length ? lav_take_code(&after) : 0;
    size_t digits = lav_take_while(&after, lav_ascii_is_digit).length;
    bool goes_on = mark == '.' || mark == ',' ? digits > 0
                                              : (mark == '\'' || lav_code_is_space(mark)) && digits == GROUP_OF_DIGITS;
    if (goes_on) *rest = after;
    return goes_on;
}

size_t lav_figure_span(LavStr text) {
    LavStr rest = text;
    lav_take_char(&rest, '-');
    lav_take_char(&rest, '.');
    if (!lav_take_while(&rest, lav_ascii_is_digit).length) return 0;
    while (take_more_digits(&rest)) continue;
    return text.length - rest.length;
}

/* It leaves a number its sign and its point. */
static size_t unit_span(LavStr text) {
    size_t length = lav_codes_span(text, is_no_digit);
    if (length == text.length) return length;
    if (length && text.data[length - 1] == '.' && !(length > 1 && lav_ascii_is_letter(text.data[length - 2]))) length--;
    return length - (length && text.data[length - 1] == '-');
}

static size_t longest_filling(LavStencilPiece piece, LavStr text) {
    size_t digits = piece.hole == LAV_HOLE_DIGITS ? lav_codes_span(text, lav_code_is_digit) : 0;
    switch (piece.hole) {
    case LAV_HOLE_UPPER: return lav_codes_span(text, is_not_small);
    case LAV_HOLE_LOWER: return lav_codes_span(text, is_no_capital);
    case LAV_HOLE_WORD: return lav_codes_span(text, lav_code_is_letter);
    case LAV_HOLE_DIGITS: return !piece.number ? digits : digits >= (size_t)piece.number ? (size_t)piece.number : 0;
    case LAV_HOLE_NUMBER: return lav_figure_span(text);
    case LAV_HOLE_UNIT: return unit_span(text);
    default: return text.length;
    }
}

/* A word or a number is never split. */
static size_t shortest_filling(LavHole hole, size_t longest) {
    if (hole == LAV_HOLE_UNIT) return 0;
    return hole >= LAV_HOLE_WORD && longest ? longest : 1;
}

static bool match_from(Matching *m, size_t at, size_t hole, LavStr rest) {
    for (; at < m->pattern.count && !m->pattern.items[at].hole; at++)
        if (!lav_take_text(&rest, m->pattern.items[at].text)) return false;
    if (at == m->pattern.count) return !rest.length && (!m->match->accepts || m->match->accepts(m->match));
    LavStencilPiece piece = m->pattern.items[at];
    size_t longest = longest_filling(piece, rest), shortest = shortest_filling(piece.hole, longest);
    for (size_t length = longest + 1; length-- > shortest && m->tries++ < MOST_TRIES;) {
        if (length < rest.length && lav_is_continuation(rest.data[length])) continue;
        LavStr after = rest;
        m->match->parts[hole] = lav_take(&after, length);
        if (match_from(m, at + 1, hole + 1, after)) return true;
    }
    return false;
}

bool lav_stencil_match(LavTextStencil pattern, LavStr text, LavStencilMatch *match) {
    return match_from(&(Matching){pattern, match, 0}, 0, 0, text);
}

bool lav_stencil_fill(LavBuf *out, LavTextStencil template, const LavStencilMatch *match) {
    LAV_EACH (piece, template) {
        lav_buf_add(out, piece.text);
        if (piece.hole && !lav_filter_apply(out, piece.filter, match->parts[piece.number - 1])) return false;
    }
    return true;
}

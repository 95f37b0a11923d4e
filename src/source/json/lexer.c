/* Loading spends more time here than anywhere else. The window's end has line feeds, which stop every scan. */
#include "source/json/lexer.h"

#include <utf8proc.h>

#include "base/block.h"
#include "term/cursor.h"

enum { ENOUGH_TOKENS = LAV_JSON_BATCH / 4, MOST_BYTES = 16 << 10 };

/* The work on one batch. Its address never leaves what is inlined, so it lives in registers. */
typedef struct {
    LavJsonLexer *lexer;
    char *at;
    const char *end;
    bool ended;
    LavJsonToken *queue, *next, *full;
    uint64_t dropped; /* the tokens before the queue */
    unsigned expected, line, depth, least_depth;
} Batch;

/* Strings */

LAV_INLINE LavMarks ends_text(LavBlock block) {
    return (block == '"') | (block == '\\') | (block < ' ');
}

LAV_INLINE char *pass_text(char *at) {
    return at + lav_distance_to(at, ends_text);
}

int32_t lav_json_take_escape(LavStr *rest) {
    enum { HIGH = 0xD800, LOW = 0xDC00, PAST = 0xE000 };
    static const char letters[] = "nrtbf/\\", meanings[] = "\n\r\t\b\f/\\";
    uint32_t unit, low;
    if (!lav_take_char(rest, 'u')) {
        for (size_t i = 0; letters[i]; i++)
            if (lav_take_char(rest, letters[i])) return meanings[i];
        return LAV_JSON_NO_ESCAPE;
    }
    if (!lav_take_hex(rest, 4, &unit)) return LAV_JSON_NO_ESCAPE;
    if (unit < HIGH || unit >= PAST) return (int32_t)unit;
    LavStr after = *rest;
    if (unit >= LOW || !lav_take_text(&after, LAV_STR("\\u")) || !lav_take_hex(&after, 4, &low) || low < LOW ||
        low >= PAST)
        return LAV_JSON_HALF_A_PAIR;
    *rest = after;
    return (int32_t)(0x10000 + ((unit - HIGH) << 10) + (low - LOW));
}

/* In place, since no escape is shorter than its character. NULL if one is bad; else the new end. */
static char *unescape(char *out, const char *end) {
    for (LavStr rest = {out, (size_t)(end - out)}; rest.length;) {
        char c = *lav_take(&rest, 1).data;
        if (c != '\\') {
            *out++ = c;
            continue;
        }
        int32_t code = lav_take_char(&rest, '"') ? '"' : lav_json_take_escape(&rest);
        if (code == LAV_JSON_NO_ESCAPE) return NULL;
        out += utf8proc_encode_char(code == LAV_JSON_HALF_A_PAIR ? '?' : code, (utf8proc_uint8_t *)out);
    }
    return out;
}

typedef struct {
    LavJsonOutcome outcome;
    char *text_end, *quote;
} StringEnd;

/* From a string's first backslash or control character. Nothing is changed until its end is in sight. */
__attribute__((noinline)) static StringEnd finish_string(char *first, const char *end) {
    char *at = first;
    while (*at == '\\') at = at + 1 == end ? at + 1 : pass_text(at + 2);
    if (*at != '"') return (StringEnd){.outcome = at == end ? LAV_JSON_UNFINISHED : LAV_JSON_BAD_CONTROL};
    char *text_end = unescape(first, at);
    return (StringEnd){text_end ? LAV_JSON_SOUND : LAV_JSON_BAD_ESCAPE, text_end, at};
}

/* Tokens */

LAV_INLINE LavJsonToken *add(Batch *b, LavJsonKind kind, LavStr text) {
    *b->next = (LavJsonToken){.kind = kind, .line = b->line, .text = text};
    return b->next++;
}

LAV_INLINE void take_comma(Batch *b) {
    b->at++;
    b->expected = b->lexer->open[b->depth].is_object ? LAV_JSON_A_KEY : LAV_JSON_A_VALUE;
}

LAV_INLINE void take_colon(Batch *b) {
    b->at++;
    b->expected = LAV_JSON_A_VALUE;
}

LAV_INLINE LavJsonOutcome end_value(Batch *b, char *after) {
    b->at = after;
    b->expected = b->depth ? LAV_JSON_A_COMMA | LAV_JSON_A_CLOSE : LAV_JSON_A_VALUE;
    if (*after == ',' && b->depth) take_comma(b);
    return LAV_JSON_SOUND;
}

LAV_INLINE LavJsonOutcome take_string(Batch *b, LavJsonKind kind) {
    char *text = b->at + 1, *quote = pass_text(text), *text_end = quote;
    if (*quote != '"') {
        StringEnd rest = finish_string(quote, b->end);
        if (rest.outcome != LAV_JSON_SOUND) return rest.outcome;
        quote = rest.quote, text_end = rest.text_end;
    }
    add(b, kind, (LavStr){text, (size_t)(text_end - text)});
    if (kind == LAV_JSON_STRING) return end_value(b, quote + 1);
    b->at = quote + 1;
    b->expected = LAV_JSON_A_COLON;
    if (*b->at == ':') take_colon(b);
    return LAV_JSON_SOUND;
}

LAV_INLINE LavMarks is_no_digit(LavBlock block) {
    return block - '0' > 9;
}

/* False if there are none. */
LAV_INLINE bool pass_digits(char **at) {
    size_t count = lav_distance_to(*at, is_no_digit);
    *at += count;
    return count > 0;
}

/* Between documents no comma would be missed, so 007 and 1-2 must not pass for several numbers. */
LAV_INLINE bool ends_word(char c) {
    return c == ',' || c == '}' || c == ']' || lav_ascii_is_space(c);
}

LAV_INLINE LavJsonOutcome take_number(Batch *b) {
    char *digits = b->at + (*b->at == '-'), *at = digits;
    bool is_sound = pass_digits(&at) && (*digits != '0' || at == digits + 1);
    const char *point = at;
    if (*at == '.') at++, is_sound &= pass_digits(&at);
    if (*at == 'e' || *at == 'E') at += 1 + (at[1] == '+' || at[1] == '-'), is_sound &= pass_digits(&at);
    if (at == b->end && (!b->ended || b->depth)) return LAV_JSON_UNFINISHED;
    if (!is_sound || !ends_word(*at)) return LAV_JSON_BAD_NUMBER;
    add(b, LAV_JSON_NUMBER, (LavStr){b->at, (size_t)(at - b->at)})->is_integral = at == point;
    return end_value(b, at);
}

/* LAV_JSON_SOUND if the window starts with `word`. */
LAV_INLINE LavJsonOutcome compare(const Batch *b, LavStr word) {
    size_t left = (size_t)(b->end - b->at);
    if (left > word.length || (left == word.length && b->ended))
        return memcmp(b->at, word.data, word.length) == 0 ? LAV_JSON_SOUND : LAV_JSON_UNEXPECTED;
    return memcmp(b->at, word.data, left) == 0 ? LAV_JSON_UNFINISHED : LAV_JSON_UNEXPECTED;
}

LAV_INLINE LavJsonOutcome take_word(Batch *b, LavJsonKind kind, LavStr word) {
    LavJsonOutcome outcome = compare(b, word);
    if (outcome != LAV_JSON_SOUND) return outcome;
    if (!ends_word(b->at[word.length])) return LAV_JSON_UNEXPECTED;
    add(b, kind, kind == LAV_JSON_NULL ? (LavStr){0} : word);
    return end_value(b, b->at + word.length);
}

LAV_INLINE uint64_t count_of(const Batch *b) {
    return b->dropped + (uint64_t)(b->next - b->queue);
}

LAV_INLINE LavJsonOutcome take_opening(Batch *b, LavJsonKind kind) {
    if (b->depth == LAV_JSON_DEEPEST) return LAV_JSON_TOO_DEEP;
    b->lexer->open[++b->depth] = (struct LavJsonOpening){count_of(b), kind == LAV_JSON_OBJECT};
    add(b, kind, (LavStr){0});
    b->at++;
    b->expected = LAV_JSON_A_CLOSE | (kind == LAV_JSON_OBJECT ? LAV_JSON_A_KEY : LAV_JSON_A_VALUE);
    return LAV_JSON_SOUND;
}

/* A batch ends where it is least deep, if it can. That is between records, which are then whole in the queue. */
LAV_INLINE LavJsonOutcome take_close(Batch *b) {
    struct LavJsonOpening opening = b->lexer->open[b->depth];
    if (!(b->expected & LAV_JSON_A_CLOSE) || opening.is_object != (*b->at == '}')) return LAV_JSON_UNEXPECTED;
    if (opening.count >= b->dropped)
        b->queue[opening.count - b->dropped].span = (uint32_t)(count_of(b) - opening.count);
    add(b, LAV_JSON_CLOSE, (LavStr){0});
    if (--b->depth <= b->least_depth) {
        b->least_depth = b->depth;
        if (b->full - b->next <= LAV_JSON_BATCH - ENOUGH_TOKENS) b->full = b->next;
    }
    return end_value(b, b->at + 1);
}

/* Files that were joined have their byte-order marks between values. RFC 7464 puts a record separator there. */
LAV_INLINE LavJsonOutcome pass_mark(Batch *b) {
    LavStr mark = *b->at == '\x1E' ? LAV_STR("\x1E") : LAV_STR(LAV_BYTE_ORDER_MARK);
    LavJsonOutcome outcome = b->depth ? LAV_JSON_UNEXPECTED : compare(b, mark);
    if (outcome == LAV_JSON_SOUND) b->at += mark.length;
    return outcome;
}

LAV_INLINE LavJsonOutcome take_value(Batch *b) {
    if (!(b->expected & LAV_JSON_A_VALUE)) return LAV_JSON_UNEXPECTED;
    if (*b->at == '"') return take_string(b, LAV_JSON_STRING);
    if (lav_ascii_is_digit(*b->at) || *b->at == '-') return take_number(b);
    switch (*b->at) {
    case '{': return take_opening(b, LAV_JSON_OBJECT);
    case '[': return take_opening(b, LAV_JSON_ARRAY);
    case 't': return take_word(b, LAV_JSON_BOOLEAN, LAV_STR("true"));
    case 'f': return take_word(b, LAV_JSON_BOOLEAN, LAV_STR("false"));
    case 'n': return take_word(b, LAV_JSON_NULL, LAV_STR("null"));
    default: return pass_mark(b);
    }
}

LAV_INLINE LavMarks is_no_indent(LavBlock block) {
    return (block != ' ') & (block != '\t');
}

LAV_INLINE LavJsonOutcome pass_space(Batch *b) {
    if (*b->at == ' ' || *b->at == '\t') {
        if (*++b->at <= ' ') b->at += lav_distance_to(b->at, is_no_indent);
        return LAV_JSON_SOUND;
    }
    if (b->at == b->end || (*b->at == '\r' && b->at + 1 == b->end && !b->ended)) return LAV_JSON_UNFINISHED;
    b->line += lav_ends_line(b->at++, b->end);
    return LAV_JSON_SOUND;
}

LAV_INLINE LavJsonOutcome step(Batch *b) {
    char c = *b->at;
    if (c == '"') return b->expected & LAV_JSON_A_KEY ? take_string(b, LAV_JSON_KEY) : take_value(b);
    if (lav_ascii_is_space(c)) return pass_space(b);
    if (c == '}' || c == ']') return take_close(b);
    if (c != ',' && c != ':') return take_value(b);
    if (!(b->expected & (c == ',' ? LAV_JSON_A_COMMA : LAV_JSON_A_COLON))) return LAV_JSON_UNEXPECTED;
    c == ',' ? take_comma(b) : take_colon(b);
    return LAV_JSON_SOUND;
}

LavJsonOutcome lav_json_lex(LavJsonLexer *lexer, LavInput *input, LavJsonToken *queue, size_t *count) {
    Batch b = {.lexer = lexer,
               .at = input->next,
               .end = input->end,
               .ended = input->ended,
               .queue = queue,
               .next = queue + *count,
               .full = queue + *count + LAV_JSON_BATCH,
               .dropped = lexer->count - *count,
               .expected = lexer->expected,
               .line = lexer->line,
               .depth = lexer->depth,
               .least_depth = lexer->depth};
    LavJsonOutcome outcome;
    do {
        outcome = step(&b);
    } while (outcome == LAV_JSON_SOUND && b.next < b.full && b.at - input->next < MOST_BYTES);
    input->next = b.at;
    *count = (size_t)(b.next - queue);
    lexer->count = count_of(&b);
    lexer->expected = b.expected;
    lexer->line = b.line;
    lexer->depth = b.depth;
    return outcome;
}

#include "rewrite/walk/scan.h"

#include <utf8proc.h>

#include "base/ascii.h"
#include "sparql/chars.h"
#include "term/cursor.h"

static bool begins(const char *at, const char *end, const char *text) {
    size_t length = strlen(text);
    return (size_t)(end - at) >= length && memcmp(at, text, length) == 0;
}

static const char *past_run(const char *at, const char *end, bool (*belongs)(int32_t code)) {
    for (LavChar c = lav_char_raw(at, end); belongs(c.code); c = lav_char_raw(at, end)) at += c.size;
    return at;
}

/* Text copied from a web page has no-break spaces. */
static bool is_space(int32_t code) {
    return code == '\t' || (code > 0 && utf8proc_category(code) == UTF8PROC_CATEGORY_ZS);
}

static const char *past_blanks(const char *at, const char *end) {
    at = past_run(at, end, is_space);
    if (at < end && *at == '#')
        while (at < end && !lav_ends_line(at, end)) at++;
    return begins(at, end, "\r\n") ? at + 1 : at;
}

static bool is_name_char(int32_t code) {
    return lav_char_continues_var(code) || code == ':';
}

static const char *past_name(const char *at, const char *end) {
    while ((at = past_run(at, end, is_name_char)) + 1 < end) {
        if (*at == '\\' && lav_ascii_is_one_of(at[1], "_~.-!$&'()*+,;=/?#@%")) {
            at += 2;
        } else if (lav_ascii_is_one_of(*at, "-.%") && lav_char_continues_var(lav_char_raw(at + 1, end).code)) {
            at++;
        } else {
            break;
        }
    }
    return at;
}

/* NULL if it is not closed. */
static const char *past_string(const char *at, const char *end) {
    char quotes[] = {*at, *at, *at, '\0'};
    if (!begins(at, end, quotes)) quotes[1] = '\0';
    for (at += strlen(quotes); at < end && (quotes[1] || !lav_ends_line(at, end)); at++) {
        if (begins(at, end, quotes)) return at + strlen(quotes);
        if (*at == '\\' && at + 1 < end) at++;
    }
    return NULL;
}

/* NULL if the "<" is an operator or begins an arrow. */
static const char *past_iri(const char *at, const char *end) {
    if (begins(at, end, "<-")) return NULL;
    for (at++; at < end && (unsigned char)*at > ' ' && !lav_ascii_is_one_of(*at, "<\"{}|^`"); at++)
        if (*at == '>') return at + 1;
    return NULL;
}

static LavPieceKind classify(const char *at, const char *end, const char **past) {
    *past = at;
    if (at == end) return LAV_PIECE_END;
    LavChar first = lav_char_raw(at, end);
    *past = at + first.size;
    if (lav_ends_line(at, end)) return LAV_PIECE_NEWLINE;
    if (lav_char_is_digit(first.code)) {
        *past = past_run(at, end, lav_char_is_digit);
        return LAV_PIECE_DIGITS;
    }
    if (is_name_char(first.code)) {
        *past = past_name(at, end);
        return LAV_PIECE_NAME;
    }
    if (lav_ascii_is_one_of(*at, "?$")) {
        *past = past_run(at + 1, end, lav_char_continues_var);
        return *past > at + 1 ? LAV_PIECE_VARIABLE : LAV_PIECE_MARK;
    }
    bool quoted = lav_ascii_is_one_of(*at, "\"'");
    const char *closed = quoted ? past_string(at, end) : *at == '<' ? past_iri(at, end) : NULL;
    if (!closed) return quoted ? LAV_PIECE_UNCLOSED_STRING : LAV_PIECE_MARK;
    *past = closed;
    return quoted ? LAV_PIECE_STRING : LAV_PIECE_IRI;
}

static LavWhere advance(LavWhere where, const char *from, const char *to, const char *end) {
    for (; from < to; from++) {
        if (lav_ends_line(from, end)) {
            where.line++;
            where.column = 1;
        } else if (!lav_is_continuation(*from)) {
            where.column++;
        }
    }
    return where;
}

void lav_scan(LavScanner *scanner) {
    LavPiece *piece = &scanner->piece;
    const char *at = past_blanks(piece->text.data + piece->text.length, scanner->end), *past = NULL;
    piece->where = advance(piece->where, piece->text.data, at, scanner->end);
    piece->kind = classify(at, scanner->end, &past);
    piece->text = (LavStr){at, (size_t)(past - at)};
}

LavScanner lav_scanner(LavStr text, LavWhere start) {
    const char *data = text.data ? text.data : "";
    LavScanner scanner = {.piece = {.text = {data, 0}, .where = start}, .end = data + text.length};
    lav_scan(&scanner);
    return scanner;
}

bool lav_scanner_at_word(const LavScanner *scanner, const char *word) {
    return lav_ascii_equal_in_any_case(scanner->piece.text, lav_str(word));
}

bool lav_scanner_at(const LavScanner *scanner, const char *marks) {
    return begins(scanner->piece.text.data, scanner->end, marks);
}

LavStr lav_piece_prefix(LavPiece piece) {
    const char *colon = piece.kind == LAV_PIECE_NAME ? memchr(piece.text.data, ':', piece.text.length) : NULL;
    return colon ? (LavStr){piece.text.data, (size_t)(colon - piece.text.data)} : (LavStr){0};
}

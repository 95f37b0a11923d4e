#include "rewrite/walk/scan.h"

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static bool is_one_of(char c, const char *set) {
    return c && strchr(set, c);
}

static int lower(char c) {
    return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c;
}

bool lav_is_name_byte(char c) {
    return (lower(c) >= 'a' && lower(c) <= 'z') || is_digit(c) || c == '_' || (unsigned char)c >= 0x80;
}

static bool begins(const char *at, const char *end, const char *text) {
    size_t length = strlen(text);
    return (size_t)(end - at) >= length && memcmp(at, text, length) == 0;
}

static const char *past_run(const char *at, const char *end, bool (*belongs)(char)) {
    while (at < end && belongs(*at)) at++;
    return at;
}

static const char *past_blanks(const char *at, const char *end) {
    while (at < end && is_one_of(*at, " \t\r")) at++;
    if (at == end || *at != '#') return at;
    const char *newline = memchr(at, '\n', (size_t)(end - at));
    return newline ? newline : end;
}

static const char *past_name(const char *at, const char *end) {
    while (at < end) {
        bool has_next = at + 1 < end;
        if (lav_is_name_byte(*at) || *at == ':') {
            at++;
        } else if (has_next && (*at == '\\' ? is_one_of(at[1], "_~.-!$&'()*+,;=/?#@%")
                                            : is_one_of(*at, "-.%") && lav_is_name_byte(at[1]))) {
            at += 2;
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
    for (at += strlen(quotes); at < end && (quotes[1] || *at != '\n'); at++) {
        if (begins(at, end, quotes)) return at + strlen(quotes);
        if (*at == '\\' && at + 1 < end) at++;
    }
    return NULL;
}

/* NULL if the "<" is an operator or begins an arrow. */
static const char *past_iri(const char *at, const char *end) {
    if (begins(at, end, "<-")) return NULL;
    for (at++; at < end && (unsigned char)*at > ' ' && !is_one_of(*at, "<\"{}|^`"); at++)
        if (*at == '>') return at + 1;
    return NULL;
}

static LavPieceKind classify(const char *at, const char *end, const char **past) {
    *past = at;
    if (at == end) return LAV_PIECE_END;
    *past = at + 1;
    if (*at == '\n') return LAV_PIECE_NEWLINE;
    if (is_digit(*at)) {
        *past = past_run(at, end, is_digit);
        return LAV_PIECE_DIGITS;
    }
    if (lav_is_name_byte(*at) || *at == ':') {
        *past = past_name(at, end);
        return LAV_PIECE_NAME;
    }
    if (is_one_of(*at, "?$")) {
        *past = past_run(at + 1, end, lav_is_name_byte);
        return *past > at + 1 ? LAV_PIECE_VARIABLE : LAV_PIECE_MARK;
    }
    bool quoted = is_one_of(*at, "\"'");
    const char *closed = quoted ? past_string(at, end) : *at == '<' ? past_iri(at, end) : NULL;
    if (!closed) return quoted ? LAV_PIECE_UNCLOSED_STRING : LAV_PIECE_MARK;
    *past = closed;
    return quoted ? LAV_PIECE_STRING : LAV_PIECE_IRI;
}

static LavWhere advance(LavWhere where, const char *from, const char *to) {
    for (; from < to; from++) {
        if (*from == '\n') {
            where.line++;
            where.column = 1;
        } else if (((unsigned char)*from & 0xC0) != 0x80) {
            where.column++;
        }
    }
    return where;
}

void lav_scan(LavScanner *scanner) {
    LavPiece *piece = &scanner->piece;
    const char *at = past_blanks(piece->text.data + piece->text.length, scanner->end), *past = NULL;
    piece->where = advance(piece->where, piece->text.data, at);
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
    LavStr text = scanner->piece.text;
    if (text.length != strlen(word)) return false;
    for (size_t i = 0; i < text.length; i++)
        if (lower(text.data[i]) != word[i]) return false;
    return true;
}

bool lav_scanner_at(const LavScanner *scanner, const char *marks) {
    return begins(scanner->piece.text.data, scanner->end, marks);
}

LavStr lav_piece_prefix(LavPiece piece) {
    const char *colon = piece.kind == LAV_PIECE_NAME ? memchr(piece.text.data, ':', piece.text.length) : NULL;
    return colon ? (LavStr){piece.text.data, (size_t)(colon - piece.text.data)} : (LavStr){0};
}

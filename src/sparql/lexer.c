#include "sparql/lexer.h"

#include "base/ascii.h"
#include "sparql/chars.h"
#include "term/iri.h"

typedef bool CharClass(int32_t code);

static LavChar current(const LavLexer *lexer) {
    return lav_char_read(lexer->at, lexer->end);
}

static int32_t peek(const LavLexer *lexer) {
    return current(lexer).code;
}

static void pass(LavLexer *lexer, LavChar c) {
    lexer->at += c.size;
    lexer->where.column += c.escaped ? c.size : 1;
    bool lone_return = c.code == '\r' && (lexer->at == lexer->end || *lexer->at != '\n');
    if (c.escaped || (c.code != '\n' && !lone_return)) return;
    lexer->where.line++;
    lexer->where.column = 1;
}

static bool take_if(LavLexer *lexer, CharClass *belongs) {
    LavChar c = current(lexer);
    if (!belongs(c.code)) return false;
    pass(lexer, c);
    return true;
}

static bool take_run(LavLexer *lexer, CharClass *belongs) {
    const char *start = lexer->at;
    while (take_if(lexer, belongs)) continue;
    return lexer->at != start;
}

static bool take_one_of(LavLexer *lexer, const char *choices) {
    LavChar c = current(lexer);
    if (!lav_char_among(c.code, choices)) return false;
    pass(lexer, c);
    return true;
}

/* All of `text`, or nothing. */
static bool take(LavLexer *lexer, const char *text) {
    LavLexer ahead = *lexer;
    for (; *text; text++) {
        LavChar c = current(&ahead);
        if (c.code != *text) return false;
        pass(&ahead, c);
    }
    *lexer = ahead;
    return true;
}

static LavToken token_from(LavTokenKind kind, const char *start, const LavLexer *lexer) {
    return (LavToken){.kind = kind, .where = lexer->where, .text = {start, (size_t)(lexer->at - start)}};
}

static LavToken fault(LavWhere where, const char *message, const char *hint) {
    return (LavToken){.kind = LAV_TOKEN_FAULT, .where = where, .fault = message, .hint = hint};
}

static LavToken invalid_escape(const LavLexer *lexer) {
    return fault(lexer->where, "this escape is not a valid character",
                 "NUL and surrogates are not allowed. Write a character beyond U+FFFF as \\UXXXXXXXX.");
}

LavLexer lav_lexer(LavStr text, LavWhere start) {
    LavLexer lexer = {.at = text.data ? text.data : "", .where = start};
    lexer.end = lexer.at + text.length;
    if (!start.line) lexer.where.line = 1;
    if (!start.column) lexer.where.column = 1;
    LavChar first = lav_char_raw(lexer.at, lexer.end);
    if (first.code == 0xFEFF) lexer.at += first.size;
    return lexer;
}

LavToken lav_lexer_check_encoding(LavLexer lexer) {
    LavChar c;
    while ((c = lav_char_raw(lexer.at, lexer.end)).code >= 0) pass(&lexer, c);
    if (c.code == LAV_CHAR_END) return token_from(LAV_TOKEN_END, lexer.at, &lexer);
    return fault(lexer.where, *lexer.at ? "the text is not valid UTF-8" : "the text has a NUL byte",
                 "Save it as UTF-8.");
}

static void skip_space(LavLexer *lexer) {
    do {
        if (!take(lexer, "#")) continue;
        while (lexer->at != lexer->end && !lav_char_among(*lexer->at, "\r\n"))
            pass(lexer, lav_char_raw(lexer->at, lexer->end));
    } while (take_one_of(lexer, " \t\r\n"));
}

/* Names */

static bool take_name_char(LavLexer *lexer) {
    return take_if(lexer, lav_char_continues_name);
}

/* PLX, or a colon. */
static bool take_local_extra(LavLexer *lexer) {
    LavLexer ahead = *lexer;
    bool taken = false;
    if (take(&ahead, "%"))
        for (int i = 0; i < 2 && (taken = take_if(&ahead, lav_char_is_hex)); i++) continue;
    else if (!current(&ahead).escaped && take(&ahead, "\\"))
        taken = !current(&ahead).escaped && take_one_of(&ahead, "_~.-!$&'()*+,;=/?#@%");
    else
        taken = take(&ahead, ":");
    if (taken) *lexer = ahead;
    return taken;
}

static bool take_local_char(LavLexer *lexer) {
    return take_name_char(lexer) || take_local_extra(lexer);
}

/* A name may contain dots, but not end in one. */
static void take_dotted(LavLexer *lexer, bool (*take_char)(LavLexer *)) {
    for (LavLexer ahead = *lexer;;) {
        if (take_char(&ahead))
            *lexer = ahead;
        else if (!take(&ahead, "."))
            return;
    }
}

static LavToken scan_name_or_word(LavLexer *lexer) {
    const LavLexer start = *lexer;
    take_dotted(lexer, take_name_char);
    if (take(lexer, ":")) {
        if (take_if(lexer, lav_char_starts_name) || take_local_extra(lexer)) take_dotted(lexer, take_local_char);
        return token_from(LAV_TOKEN_PREFIXED_NAME, start.at, lexer);
    }
    *lexer = start;
    take_run(lexer, lav_char_continues_var);
    return token_from(LAV_TOKEN_WORD, start.at, lexer);
}

static LavToken scan_blank_label(LavLexer *lexer) {
    const char *start = lexer->at;
    if (!take_if(lexer, lav_char_starts_name))
        return fault(lexer->where, "expected a label after \"_:\"", "Write a blank node as _:name or [].");
    take_dotted(lexer, take_name_char);
    return token_from(LAV_TOKEN_BLANK, start, lexer);
}

static bool take_var(LavLexer *lexer, LavToken *out) {
    LavLexer ahead = *lexer;
    if (!take_one_of(&ahead, "?$") || !lav_char_starts_name(peek(&ahead))) return false;
    const char *start = ahead.at;
    take_run(&ahead, lav_char_continues_var);
    *lexer = ahead;
    *out = token_from(LAV_TOKEN_VAR, start, lexer);
    return true;
}

static bool is_iri_char(int32_t code) {
    return code >= 0x80 || (code > 0 && !lav_iri_is_forbidden((char)code));
}

static bool take_iri(LavLexer *lexer, LavToken *out) {
    LavLexer ahead = *lexer;
    if (!take(&ahead, "<")) return false;
    const char *start = ahead.at;
    take_run(&ahead, is_iri_char);
    *out = token_from(LAV_TOKEN_IRI, start, &ahead);
    if (!take(&ahead, ">")) return false;
    *lexer = ahead;
    return true;
}

/* Literals */

static bool take_exponent(LavLexer *lexer) {
    LavLexer ahead = *lexer;
    if (!take_one_of(&ahead, "eE")) return false;
    take_one_of(&ahead, "+-");
    if (!take_run(&ahead, lav_char_is_digit)) return false;
    *lexer = ahead;
    return true;
}

static bool take_number(LavLexer *lexer, LavToken *out) {
    LavLexer whole = *lexer;
    take_one_of(&whole, "+-");
    bool has_whole = take_run(&whole, lav_char_is_digit);
    LavLexer all = whole;
    bool has_fraction = take(&all, ".") && take_run(&all, lav_char_is_digit);
    if (!has_whole && !has_fraction) return false;
    LavTokenKind kind = take_exponent(&all) ? LAV_TOKEN_DOUBLE : has_fraction ? LAV_TOKEN_DECIMAL : LAV_TOKEN_INTEGER;
    const char *start = lexer->at;
    *lexer = kind == LAV_TOKEN_INTEGER ? whole : all;
    *out = token_from(kind, start, lexer);
    return true;
}

/* Within a string an escaped character is always content, so \u0022 does not end it. */
static LavToken scan_string(LavLexer *lexer, LavWhere opened, const char *quotes) {
    const char *start = lexer->at;
    size_t quote_count = strlen(quotes);
    while ((size_t)(lexer->end - lexer->at) < quote_count || memcmp(lexer->at, quotes, quote_count) != 0) {
        LavChar c = current(lexer);
        if (c.code == LAV_CHAR_END || (quote_count == 1 && lav_char_among(*lexer->at, "\r\n")))
            return fault(opened, "this string is not closed",
                         "Add the closing quote. A string of several lines needs three quotes at each end.");
        if (c.code == LAV_CHAR_INVALID) return invalid_escape(lexer);
        if (c.code == '\\' && !c.escaped) {
            if (lexer->end - lexer->at < 2 || !lav_char_among(lexer->at[1], "tbnrf\"'\\"))
                return fault(lexer->where, "unknown escape in a string",
                             "Write a backslash as \\\\, in regular expressions too.");
            pass(lexer, c);
            c = lav_char_raw(lexer->at, lexer->end);
        }
        pass(lexer, c);
    }
    LavToken token = token_from(LAV_TOKEN_STRING, start, lexer);
    take(lexer, quotes);
    return token;
}

static bool is_alphanumeric(int32_t code) {
    return lav_char_is_letter(code) || lav_char_is_digit(code);
}

static LavToken scan_language(LavLexer *lexer, LavWhere sign) {
    const char *start = lexer->at;
    if (!take_run(lexer, lav_char_is_letter))
        return fault(sign, "expected a language tag after \"@\"", "Write it as in \"colour\"@en-GB.");
    for (LavLexer ahead = *lexer; take(&ahead, "-") && take_run(&ahead, is_alphanumeric);) *lexer = ahead;
    return token_from(LAV_TOKEN_LANGUAGE, start, lexer);
}

/* A character that SPARQL has no use for is a symbol too, so that the parser can say what it expected instead. */
static LavToken scan_symbol(LavLexer *lexer) {
    static const char *const pairs[] = {"^^", "||", "&&", "!=", "<=", ">="};
    const char *start = lexer->at;
    for (size_t i = 0; i < LAV_COUNT(pairs); i++)
        if (take(lexer, pairs[i])) return token_from(LAV_TOKEN_SYMBOL, start, lexer);
    pass(lexer, current(lexer));
    return token_from(LAV_TOKEN_SYMBOL, start, lexer);
}

static LavToken scan(LavLexer *lexer) {
    static const char *const quotes[] = {"\"\"\"", "'''", "\"", "'"};
    const LavWhere start = lexer->where;
    LavChar first = current(lexer);
    LavToken token;
    if (first.code == LAV_CHAR_END) return token_from(LAV_TOKEN_END, lexer->at, lexer);
    if (first.code == LAV_CHAR_INVALID) return invalid_escape(lexer);
    if (first.code == ':' || lav_char_starts_prefix(first.code)) return scan_name_or_word(lexer);
    if (take_var(lexer, &token) || take_iri(lexer, &token) || take_number(lexer, &token)) return token;
    if (take(lexer, "_:")) return scan_blank_label(lexer);
    if (take(lexer, "@")) return scan_language(lexer, start);
    for (size_t i = 0; i < LAV_COUNT(quotes); i++)
        if (take(lexer, quotes[i])) return scan_string(lexer, start, quotes[i]);
    return scan_symbol(lexer);
}

LavToken lav_lexer_next(LavLexer *lexer) {
    LavWhere after_last = lexer->where; /* where something is missing, if the text ends too soon */
    skip_space(lexer);
    const LavLexer start = *lexer;
    LavToken token = scan(lexer);
    if (token.kind != LAV_TOKEN_FAULT) token.where = token.kind == LAV_TOKEN_END ? after_last : start.where;
    token.source = (LavStr){start.at, (size_t)(lexer->at - start.at)};
    return token;
}

static int32_t after_backslash(char letter) {
    switch (letter) {
    case 't': return '\t';
    case 'b': return '\b';
    case 'n': return '\n';
    case 'r': return '\r';
    case 'f': return '\f';
    default: return (unsigned char)letter;
    }
}

bool lav_token_unescape(LavArena *arena, LavToken *token) {
    if (!token->text.length || !memchr(token->text.data, '\\', token->text.length)) return true;
    LavBuf text = {0};
    for (const char *at = token->text.data, *end = at + token->text.length; at != end;) {
        LavChar c = lav_char_read(at, end);
        if (c.code == '\\' && !c.escaped && end - at >= 2) c = (LavChar){.code = after_backslash(at[1]), .size = 2};
        lav_buf_put_code(&text, c.code);
        at += c.size;
    }
    token->text = lav_str(lav_buf_finish(&text, arena));
    return token->text.data != NULL;
}

bool lav_token_is(const LavToken *token, const char *spelling) {
    return (token->kind == LAV_TOKEN_WORD || token->kind == LAV_TOKEN_SYMBOL) &&
           lav_ascii_equal_in_any_case(token->text, lav_str(spelling));
}

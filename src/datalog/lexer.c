#include "datalog/lexer.h"

#include "source/text/utf8.h"

LavDatalogLexer lav_datalog_lexer(LavStr text, const char *file) {
    lav_take_text(&text, LAV_STR(LAV_BYTE_ORDER_MARK));
    return (LavDatalogLexer){.rest = text, .where = {file, 1, 1}};
}

static void skip_blanks(LavDatalogLexer *lexer) {
    LavStr *rest = &lexer->rest;
    for (bool in_comment = false; rest->length; lav_take(rest, 1)) {
        char c = rest->data[0];
        if (lav_ends_line(rest->data, rest->data + rest->length)) {
            lexer->where.line++;
            lexer->where.column = 1;
            in_comment = false;
            continue;
        }
        in_comment = in_comment || c == '%' || c == '#';
        if (!in_comment && !lav_ascii_is_space(c)) return;
        lexer->where.column += !lav_is_continuation(c);
    }
}

/* Of a byte inside the token that is being read. */
static LavWhere place_of(const LavDatalogLexer *lexer, const char *at) {
    LavStr before = {lexer->token.spelling.data, (size_t)(at - lexer->token.spelling.data)};
    LavWhere where = lexer->where;
    where.column += (unsigned)lav_count_characters(before);
    return where;
}

static LavStatus refuse_encoding(const LavDatalogLexer *lexer, LavError **err) {
    return lav_fail(err, LAV_ERR_SYNTAX, place_of(lexer, lexer->rest.data), "Save the file as UTF-8.",
                    "the byte 0x%02X is not UTF-8", (unsigned char)lexer->rest.data[0]);
}

/* Quoted texts */

/* After a "\u". Beyond U+FFFF it takes two, as in JSON. */
static bool take_code_point(LavStr *rest, uint32_t *out) {
    uint32_t low;
    if (!lav_take_hex(rest, 4, out)) return false;
    if (*out < 0xD800 || *out > 0xDFFF) return true;
    if (*out > 0xDBFF || !lav_take_text(rest, LAV_STR("\\u")) || !lav_take_hex(rest, 4, &low)) return false;
    *out = 0x10000 + ((*out & 0x3FF) << 10) + (low & 0x3FF);
    return low >= 0xDC00 && low <= 0xDFFF;
}

static LavStatus take_escape(LavDatalogLexer *lexer, LavError **err) {
    LavStr *rest = &lexer->rest;
    const char *start = lav_take(rest, 1).data;
    for (size_t i = 0; LAV_DATALOG_ESCAPES[i]; i++) {
        if (!lav_take_char(rest, LAV_DATALOG_ESCAPES[i])) continue;
        lav_buf_putc(&lexer->text, LAV_DATALOG_ESCAPED[i]);
        return LAV_OK;
    }
    uint32_t code;
    if (!lav_take_char(rest, 'u') || !take_code_point(rest, &code))
        return lav_fail(err, LAV_ERR_SYNTAX, place_of(lexer, start),
                        "The escapes are \\\", \\\\, \\n, \\r, \\t and \\u with four hexadecimal digits.",
                        "this escape stands for no character");
    lav_buf_put_code(&lexer->text, (int32_t)code);
    return LAV_OK;
}

/* After the opening quote. */
static LavStatus take_quoted(LavDatalogLexer *lexer, LavError **err) {
    LavStr *rest = &lexer->rest;
    lexer->text.length = 0;
    for (;;) {
        LavStr ahead = *rest, plain = lav_take_until(&ahead, "\"\\\n\r");
        lav_buf_add(&lexer->text, lav_take(rest, lav_utf8_span(plain)));
        if (rest->length > ahead.length) return refuse_encoding(lexer, err);
        if (lav_take_char(rest, '"')) return lexer->text.failed ? lav_fail_nomem(err) : LAV_OK;
        if (!rest->length || rest->data[0] != '\\')
            return lav_fail(err, LAV_ERR_SYNTAX, lexer->where, "Close it on the same line; write a line end as \\n.",
                            "this text has no closing quote");
        LAV_TRY(take_escape(lexer, err));
    }
}

/* Other tokens */

static bool take_digits(LavStr *rest) {
    return lav_take_while(rest, lav_ascii_is_digit).length > 0;
}

static bool take_exponent(LavStr *rest) {
    if (!lav_take_word(rest, LAV_STR("e"))) return false;
    if (!lav_take_char(rest, '-')) lav_take_char(rest, '+');
    return take_digits(rest);
}

size_t lav_datalog_number_span(LavStr text) {
    LavStr rest = text;
    lav_take_char(&rest, '-');
    if (!take_digits(&rest)) return 0;
    LavStr ahead = rest;
    if (lav_take_char(&ahead, '.') && take_digits(&ahead)) rest = ahead;
    ahead = rest;
    return text.length - (take_exponent(&ahead) ? ahead : rest).length;
}

static bool is_of_word(char c) {
    return lav_ascii_is_alphanumeric(c) || c == '_';
}

static LavStatus take_word(LavDatalogLexer *lexer, LavError **err) {
    LavStr word = lav_take_while(&lexer->rest, is_of_word);
    bool is_variable = lav_ascii_upper(word.data[0]) == word.data[0];
    lexer->token.kind = is_variable ? LAV_DATALOG_VARIABLE : LAV_DATALOG_WORD;
    for (size_t i = 0; !is_variable && i < word.length; i++)
        if (lav_ascii_lower(word.data[i]) != word.data[i])
            return lav_fail(err, LAV_ERR_SYNTAX, lexer->where,
                            "Write a name in lower case, and put other text in double quotes.",
                            "the word %.*s has a capital in it", LAV_STR_ARGS(word));
    return LAV_OK;
}

static bool take_sign(LavStr *rest) {
    static const char *const signs[] = {"(", ")", ",", ".", ":-", "=", "!=", "<=", ">=", "<", ">"};
    for (size_t i = 0; i < LAV_COUNT(signs); i++)
        if (lav_take_text(rest, lav_str(signs[i]))) return true;
    return false;
}

static LavStatus refuse_character(const LavDatalogLexer *lexer, LavError **err) {
    unsigned char first = (unsigned char)lexer->rest.data[0];
    LavStr character = {lexer->rest.data, first < 0x80 ? 1 : lav_utf8_sequence(lexer->rest)};
    if (!character.length) return refuse_encoding(lexer, err);
    if (first < ' ' || first == 0x7F)
        return lav_fail(err, LAV_ERR_SYNTAX, lexer->where, "Remove it.", "unexpected control character U+%04X", first);
    const char *hint = lav_ascii_is_one_of((char)first, "+-*/") ? "There is no arithmetic. Put text in double quotes."
                       : lav_ascii_is_one_of((char)first, "!~\\")
                           ? "Negation is written \"not\", and inequality \"!=\"."
                       : first == ';' ? "Write a rule for each alternative."
                                      : "Put text in double quotes.";
    return lav_fail(err, LAV_ERR_SYNTAX, lexer->where, hint, "unexpected character %.*s", LAV_STR_ARGS(character));
}

static LavStatus take_token(LavDatalogLexer *lexer, LavError **err) {
    LavStr *rest = &lexer->rest;
    if (lav_take(rest, lav_datalog_number_span(*rest)).length) {
        lexer->token.kind = LAV_DATALOG_NUMBER;
        return LAV_OK;
    }
    if (lav_take_char(rest, '"')) {
        lexer->token.kind = LAV_DATALOG_TEXT;
        return take_quoted(lexer, err);
    }
    if (is_of_word(rest->data[0])) return take_word(lexer, err);
    lexer->token.kind = LAV_DATALOG_SIGN;
    return take_sign(rest) ? LAV_OK : refuse_character(lexer, err);
}

LavStatus lav_datalog_next_token(LavDatalogLexer *lexer, LavError **err) {
    LavWhere after_last = lexer->where; /* what is missing at the end belongs here, and not after blank lines */
    skip_blanks(lexer);
    LavStr start = lexer->rest;
    lexer->token = (LavDatalogToken){LAV_DATALOG_END, start, after_last};
    if (!start.length) return LAV_OK;
    lexer->token.where = lexer->where;
    LAV_TRY(take_token(lexer, err));
    lexer->token.spelling.length -= lexer->rest.length;
    lexer->where = place_of(lexer, lexer->rest.data);
    return LAV_OK;
}

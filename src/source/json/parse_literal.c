/* JSONPath's strings and numbers, and the place of a fault. */
#include "base/buf.h"
#include "source/json/parser.h"

void lav_json_report(const LavJsonParser *parser, LavStatus status, const char *at, const char *cause,
                     const char *hint) {
    LavStr text = parser->path->text;
    size_t column = 1 + lav_count_characters((LavStr){text.data, (size_t)(at - text.data)});
    lav_error_add(parser->err, status, parser->where, hint, "the JSONPath \"%.*s\" %s at column %zu",
                  LAV_STR_ARGS(text), cause, column);
}

bool lav_json_accept(LavJsonParser *parser, const char *sign) {
    LavStr rest = parser->rest;
    lav_take_while(&rest, lav_ascii_is_space);
    if (!lav_take_text(&rest, lav_str(sign))) return false;
    parser->rest = rest;
    lav_json_skip_spaces(parser);
    return true;
}

/* Strings, 2.3.1.1 */

static LavStatus unquote(LavJsonParser *parser, LavBuf *out) {
    const char *opening = lav_take(&parser->rest, 1).data;
    while (!lav_take_char(&parser->rest, *opening)) {
        if (!parser->rest.length)
            return lav_json_fail_at(parser, opening, "has a quote that is not closed", "End it with the same quote.");
        const char *at = lav_take(&parser->rest, 1).data;
        if ((unsigned char)*at < ' ')
            return lav_json_fail_at(parser, at, "has a control character", "Write it as an escape: \\n or \\u001F.");
        if (*at != '\\') {
            lav_buf_putc(out, *at);
            continue;
        }
        int32_t code = lav_take_char(&parser->rest, *opening) ? *opening : lav_json_take_escape(&parser->rest);
        if (code < 0)
            return lav_json_fail_at(parser, at, "has a bad escape",
                                    "The escapes are JSON's, and one for the quote in use. A backslash is \\\\.");
        lav_buf_put_code(out, code);
    }
    return LAV_OK;
}

LavStatus lav_json_parse_string(LavJsonParser *parser, LavStr *out) {
    LavBuf text = {0};
    LavStatus status = unquote(parser, &text);
    out->length = text.length;
    out->data = lav_buf_finish(&text, parser->arena);
    return status == LAV_OK && !out->data ? lav_fail_nomem(parser->err) : status;
}

/* Numbers, 2.3.3.1 and 2.3.5.1 */

static bool take_digits(LavStr *rest) {
    return lav_take_while(rest, lav_ascii_is_digit).length > 0;
}

/* Empty if there are no digits, or a zero leads them. */
static LavStr take_whole_part(LavStr *rest) {
    LavStr digits = lav_take_while(rest, lav_ascii_is_digit);
    return digits.length > 1 && digits.data[0] == '0' ? (LavStr){0} : digits;
}

LavStatus lav_json_parse_integer(LavJsonParser *parser, int64_t *out) {
    const int64_t largest = (INT64_C(1) << 53) - 1;
    const char *start = parser->rest.data;
    bool negative = lav_take_char(&parser->rest, '-');
    LavStr digits = take_whole_part(&parser->rest);
    if (!digits.length || (negative && digits.data[0] == '0'))
        return lav_json_fail_at(parser, start, "has a malformed index", "Write 0, 12 or -1, without zeros in front.");
    *out = 0;
    for (size_t i = 0; i < digits.length && *out <= largest; i++) *out = *out * 10 + (digits.data[i] - '0');
    if (*out > largest) return lav_json_fail_at(parser, start, "has too large an index", "The largest is 2^53 - 1.");
    if (negative) *out = -*out;
    return LAV_OK;
}

static bool take_number(LavStr *rest) {
    lav_take_char(rest, '-');
    if (!take_whole_part(rest).length || (lav_take_char(rest, '.') && !take_digits(rest))) return false;
    if (!lav_take_word(rest, LAV_STR("e"))) return true;
    if (!lav_take_char(rest, '+')) lav_take_char(rest, '-');
    return take_digits(rest);
}

LavStatus lav_json_parse_number(LavJsonParser *parser, LavStr *out) {
    const char *start = parser->rest.data;
    if (!take_number(&parser->rest))
        return lav_json_fail_at(parser, start, "has a malformed number", "Write it as JSON does: 7, -0.5 or 1e3.");
    *out = (LavStr){start, (size_t)(parser->rest.data - start)};
    return LAV_OK;
}

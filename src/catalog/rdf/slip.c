#include "catalog/rdf/slip.h"

#include <utf8proc.h>

#include "base/ascii.h"
#include "catalog/rdf/escape.h"
#include "term/cursor.h"
#include "term/iri.h"

static LavStatus check_escapes(LavStr token, LavWhere where, LavError **err) {
    if (!memchr(token.data, '\\', token.length)) return LAV_OK;
    for (lav_take_until(&token, "\\"); token.length >= 2; lav_take_until(&token, "\\")) {
        int32_t code;
        if (!lav_ascii_is_one_of(token.data[1], "uU")) {
            lav_take(&token, 2);
        } else if (!lav_take_escaped_character(&token, &code)) {
            return lav_fail(err, LAV_ERR_SYNTAX, where, "Write the character itself, or \\\\ for a backslash.",
                            "broken Turtle: this has a \\%c escape that is no character", token.data[1]);
        } else if (code == 0) {
            return lav_fail(err, LAV_ERR_SYNTAX, where, "Remove it.", "broken Turtle: text can't hold U+0000");
        }
    }
    return LAV_OK;
}

static LavStatus check_string(LavStr token, LavWhere where, LavError **err) {
    const char *text = token.data, quotes[] = {*text, *text, *text};
    size_t width = token.length >= 3 && memcmp(text, quotes, 3) == 0 ? 3 : 1;
    for (size_t i = width; i + width <= token.length; i++) {
        if (memcmp(text + i, quotes, width) == 0) return check_escapes(token, where, err);
        if (width == 1 && lav_ascii_is_one_of(text[i], "\r\n")) break;
        if (text[i] != '\\' || ++i == token.length) continue;
        if (!lav_ascii_is_one_of(text[i], "tbnrf\"'\\uU"))
            return lav_fail(err, LAV_ERR_SYNTAX, where, "Write \\\\ for each backslash that is meant.",
                            "broken Turtle: this text has a backslash that begins no escape");
    }
    return lav_fail(err, LAV_ERR_SYNTAX, where, "Close it. Text of several lines goes between triple quotes.",
                    "broken Turtle: the quote that opens here is not closed");
}

static LavStatus check_iri(LavStr token, LavWhere where, LavError **err) {
    size_t end = 1;
    while (end < token.length && (token.data[end] == '\\' || !lav_iri_is_forbidden(token.data[end]))) end++;
    if (end < token.length && token.data[end] == '>') return check_escapes(token, where, err);
    return lav_fail(err, LAV_ERR_SYNTAX, where, "Close it with \">\", and write a space as %20.",
                    "broken Turtle: the IRI that begins %.*s is not valid", (int)end, token.data);
}

/* What word processors and web pages put in the place of a space or a quote, and what a terminal leaves behind. */
static bool is_stray(utf8proc_int32_t character) {
    enum { ZERO_WIDTH_SPACE = 0x200B, BYTE_ORDER_MARK = 0xFEFF };
    utf8proc_category_t kind = utf8proc_category(character);
    return kind == UTF8PROC_CATEGORY_ZS || kind == UTF8PROC_CATEGORY_PI || kind == UTF8PROC_CATEGORY_PF ||
           kind == UTF8PROC_CATEGORY_CC || character == ZERO_WIDTH_SPACE || character == BYTE_ORDER_MARK;
}

static LavStatus check_characters(LavStr token, LavWhere where, LavError **err) {
    const utf8proc_uint8_t *bytes = (const utf8proc_uint8_t *)token.data;
    for (size_t at = 0; at < token.length; at++) {
        utf8proc_int32_t character;
        if (bytes[at] >= ' ' && bytes[at] < 0x7F) continue;
        if (utf8proc_iterate(bytes + at, (utf8proc_ssize_t)(token.length - at), &character) > 0 && is_stray(character))
            return lav_fail(err, LAV_ERR_SYNTAX, where, "Remove it, or type a plain space or a straight quote there.",
                            "broken Turtle: stray character U+%04X", (unsigned)character);
    }
    return LAV_OK;
}

static LavStatus check_word(LavStr token, LavWhere where, LavError **err) {
    LAV_TRY(check_characters(token, where, err));
    bool is_bare = (lav_ascii_is_letter(*token.data) || *token.data & 0x80) && !memchr(token.data, ':', token.length);
    if (!is_bare || lav_str_is(token, "a") || lav_str_is(token, "true") || lav_str_is(token, "false")) return LAV_OK;
    return lav_fail(err, LAV_ERR_SYNTAX, where,
                    "Put text in quotes, give a name its prefix, and write true and false in lower case.",
                    "broken Turtle: stray word %.*s", LAV_STR_ARGS(token));
}

LavStatus lav_check_token(LavStr token, LavWhere where, LavError **err) {
    if (lav_ascii_is_one_of(*token.data, "\"'")) return check_string(token, where, err);
    return *token.data == '<' ? check_iri(token, where, err) : check_word(token, where, err);
}

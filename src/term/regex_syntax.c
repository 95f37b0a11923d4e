#include "term/regex_syntax.h"

#include "term/cursor.h"

#define NAME_START "\\p{L}_:"
#define NAME_CHAR NAME_START "\\p{Nd}\\p{Mn}.\\x{B7}\\-"

/* What follows a backslash. */
static void translate_escape(LavBuf *out, LavStr *rest, bool in_class) {
    if (lav_take_char(rest, 'i')) {
        lav_buf_puts(out, in_class ? NAME_START : "[" NAME_START "]");
    } else if (lav_take_char(rest, 'c')) {
        lav_buf_puts(out, in_class ? NAME_CHAR : "[" NAME_CHAR "]");
    } else if (!in_class && lav_take_char(rest, 'I')) {
        lav_buf_puts(out, "[^" NAME_START "]");
    } else if (!in_class && lav_take_char(rest, 'C')) {
        lav_buf_puts(out, "[^" NAME_CHAR "]");
    } else {
        lav_buf_putc(out, '\\');
        if (rest->length) lav_buf_add(out, lav_take(rest, 1));
    }
}

/* A class's members, after its "[". Returns whether a subtraction follows instead of the "]". */
static bool translate_members(LavBuf *out, LavStr *rest) {
    lav_buf_putc(out, '[');
    while (rest->length) {
        if (lav_take_text(rest, LAV_STR("-["))) return true;
        char c = *lav_take(rest, 1).data;
        if (c == '\\')
            translate_escape(out, rest, true);
        else
            lav_buf_putc(out, c);
        if (c == ']') break;
    }
    return false;
}

static bool has_subtraction(LavStr rest) {
    for (;;) {
        lav_take_until(&rest, "\\-]");
        if (lav_take_text(&rest, LAV_STR("-["))) return true;
        if (!rest.length || rest.data[0] == ']') return false;
        lav_take(&rest, rest.data[0] == '\\' && rest.length > 1 ? 2 : 1);
    }
}

/* [a-z-[aeiou]] becomes (?:[a-z](?<![aeiou])). */
static void translate_class(LavBuf *out, LavStr *rest) {
    bool grouped = has_subtraction(*rest);
    if (grouped) lav_buf_puts(out, "(?:");
    size_t open = 0;
    for (; translate_members(out, rest); open++) lav_buf_puts(out, "](?<!");
    for (; open && lav_take_char(rest, ']'); open--) lav_buf_putc(out, ')');
    if (grouped) lav_buf_putc(out, ')');
}

void lav_regex_translate(LavBuf *out, LavStr pattern, bool spaced) {
    while (pattern.length) {
        char c = *lav_take(&pattern, 1).data;
        if (c == '[') {
            translate_class(out, &pattern);
        } else if (c == '\\') {
            if (spaced) lav_take_while(&pattern, lav_ascii_is_space);
            translate_escape(out, &pattern, false);
        } else if (!spaced || !lav_ascii_is_space(c)) {
            lav_buf_putc(out, c);
        }
    }
}

#include "term/regex_syntax.h"

#include "term/cursor.h"
#include "term/regex_sets.h"

enum { LONGEST_RUN = 32, LAST_CHARACTER = 0x10FFFF, FIRST_SURROGATE = 0xD800, LAST_SURROGATE = 0xDFFF };

/* PCRE2 takes no surrogate as a bound, and no text has one. */
static void put_range(LavBuf *out, uint32_t first, uint32_t last) {
    if (first >= FIRST_SURROGATE && first <= LAST_SURROGATE) first = LAST_SURROGATE + 1;
    if (last >= FIRST_SURROGATE && last <= LAST_SURROGATE) last = FIRST_SURROGATE - 1;
    if (first <= last) lav_buf_printf(out, "\\x{%X}-\\x{%X}", (unsigned)first, (unsigned)last);
}

static void put_set(LavBuf *out, LavCharSet set, bool negated, bool in_class) {
    uint32_t next = 0;
    if (!in_class) lav_buf_putc(out, '[');
    for (const LavCharRange *range = set.ranges; range < set.ranges + set.count; next = range++->last + 1) {
        if (!negated) put_range(out, range->first, range->last);
        if (negated && range->first) put_range(out, next, range->first - 1);
    }
    if (negated) put_range(out, next, LAST_CHARACTER);
    if (!in_class) lav_buf_putc(out, ']');
}

/* Up to the first `close`, and that too. */
static LavStr take_through(LavStr *rest, LavStr close) {
    const char *found = memmem(rest->data, rest->length, close.data, close.length);
    return lav_take(rest, found ? (size_t)(found - rest->data) + close.length : rest->length);
}

/* The rest of an escape that begins with `letter`. */
static LavStr take_argument(LavStr *rest, char letter) {
    if (letter == 'Q') return take_through(rest, LAV_STR("\\E"));
    if (lav_ascii_is_digit(letter)) return lav_take_while(rest, lav_ascii_is_digit);
    if (!rest->length || !lav_ascii_is_one_of(letter, "pPxogk")) return LAV_STR("");
    if (*rest->data == '{') return take_through(rest, LAV_STR("}"));
    if (*rest->data == '<') return take_through(rest, LAV_STR(">"));
    LavStr ahead = *rest;
    size_t length = lav_take_while(&ahead, lav_ascii_is_alphanumeric).length;
    return lav_take(rest, length < 2 ? length : 2);
}

/* What follows a backslash. */
static void translate_escape(LavBuf *out, LavStr *rest, bool in_class) {
    LavStr letter = lav_take(rest, rest->length > 0);
    char c = *(letter.length ? letter.data : "\\");
    LavStr argument = take_argument(rest, c);
    LavCharSet set = lav_regex_set(lav_ascii_lower(c), argument);
    if (set.count) {
        put_set(out, set, c != lav_ascii_lower(c), in_class);
        return;
    }
    lav_buf_putc(out, '\\');
    lav_buf_add(out, letter);
    lav_buf_add(out, argument);
}

/* A class's members, after its "[". Returns whether a subtraction follows instead of the "]". */
static bool translate_members(LavBuf *out, LavStr *rest) {
    lav_buf_putc(out, '[');
    if (lav_take_char(rest, '^')) lav_buf_putc(out, '^');
    if (lav_take_char(rest, ']')) lav_buf_putc(out, ']');
    while (rest->length) {
        if (lav_take_text(rest, LAV_STR("-["))) return true;
        char c = *lav_take(rest, 1).data;
        if (c == '\\')
            translate_escape(out, rest, true);
        else
            lav_buf_putc(out, c);
        if (c == ']') break;
        if (c == '[' && rest->length && *rest->data == ':') lav_buf_add(out, take_through(rest, LAV_STR("]")));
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

typedef struct {
    LavBuf *out;
    LavStr rest;
    LavRegexStyle style;
    LavRegexCosts costs;
    size_t run;    /* items since the last callout */
    bool branched; /* these alternatives have a callout already */
} Translation;

static void put_callout(Translation *t) {
    lav_buf_puts(t->out, "(?C)");
    t->run = 0;
}

static void skip_spaces(Translation *t) {
    if (t->style == LAV_REGEX_SPACED) lav_take_while(&t->rest, lav_ascii_is_space);
}

static bool is_in_count(char c) {
    return lav_ascii_is_digit(c) || c == ',' || lav_ascii_is_space(c);
}

static bool copy_count(Translation *t) {
    LavStr ahead = t->rest;
    if (!lav_take_char(&ahead, '{') || !lav_take_while(&ahead, is_in_count).length || !lav_take_char(&ahead, '}'))
        return false;
    size_t least = strtoul(t->rest.data + 1, NULL, 10); /* it ends at the brace, if not before */
    if (least > t->costs.longest_count) t->costs.longest_count = least;
    for (; t->rest.data < ahead.data; skip_spaces(t)) lav_buf_add(t->out, lav_take(&t->rest, 1));
    return true;
}

static bool copy_one_of(Translation *t, const char *characters) {
    if (!t->rest.length || !lav_ascii_is_one_of(*t->rest.data, characters)) return false;
    lav_buf_add(t->out, lav_take(&t->rest, 1));
    skip_spaces(t);
    return true;
}

static bool copy_quantifier(Translation *t) {
    if (t->style == LAV_REGEX_QUOTED || (!copy_one_of(t, "*+?") && !copy_count(t))) return false;
    copy_one_of(t, "?+");
    return true;
}

/* What follows a "(" and is no part of the group's contents, as in (?:, (?i), (?<name> and (?#comment). */
static void copy_group_head(Translation *t) {
    if (lav_take_text(&t->rest, LAV_STR("?#"))) {
        lav_buf_puts(t->out, "?#");
        lav_buf_add(t->out, take_through(&t->rest, LAV_STR(")")));
    } else if (copy_one_of(t, "?*")) {
        lav_buf_add(t->out, lav_take_until(&t->rest, ":)>=!|("));
        copy_one_of(t, ":>=!|");
    }
}

static void translate_item(Translation *t) {
    char c = *lav_take(&t->rest, 1).data;
    if (t->style == LAV_REGEX_QUOTED) {
        if (lav_ascii_is_one_of(c, "\\^$.[]|()?*+{}")) lav_buf_putc(t->out, '\\');
        lav_buf_putc(t->out, c);
    } else if (c == '[') {
        translate_class(t->out, &t->rest);
    } else if (c == '\\') {
        skip_spaces(t);
        t->costs.refers_back |= t->rest.length && lav_ascii_is_one_of(*t->rest.data, "123456789gk");
        translate_escape(t->out, &t->rest, false);
    } else {
        lav_buf_putc(t->out, c);
        if (c == '(') copy_group_head(t);
        if (c == '|' && !t->branched) put_callout(t);
        if (lav_ascii_is_one_of(c, "()|")) t->branched = c == '|';
    }
}

/* Not inside a character, nor between a group's head and its end. */
static bool may_break_run(const Translation *t) {
    return t->rest.length && !lav_is_continuation(*t->rest.data) && *t->rest.data != ')';
}

LavRegexCosts lav_regex_translate(LavBuf *out, LavStr pattern, LavRegexStyle style) {
    Translation t = {.out = out, .rest = pattern, .style = style};
    put_callout(&t);
    for (skip_spaces(&t); t.rest.length;) {
        translate_item(&t);
        skip_spaces(&t);
        if (copy_quantifier(&t) || (++t.run > LONGEST_RUN && may_break_run(&t))) put_callout(&t);
    }
    return t.costs;
}

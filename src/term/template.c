#include "term/template.h"

#include "term/cursor.h"
#include "term/iri.h"

void lav_template_fill(LavBuf *out, const LavIriTemplate *template, const LavStr *values) {
    for (size_t i = 0; i < template->count; i++) {
        lav_buf_puts(out, template->texts[i]);
        lav_iri_encode(out, values[template->keys[i]]);
    }
    lav_buf_puts(out, template->texts[template->count]);
}

/* Whether it can be part of an encoded value. All other characters are delimiters. */
static bool is_value_char(char c) {
    return lav_iri_is_unreserved(c) || c == '%';
}

/* The length of a fixed text up to its first delimiter. */
static size_t lead_length(LavStr text) {
    return lav_take_while(&text, is_value_char).length;
}

bool lav_template_invertible(const LavIriTemplate *template) {
    for (size_t i = 1; i < template->count; i++) {
        LavStr between = lav_str(template->texts[i]);
        if (lead_length(between) == between.length) return false;
        for (size_t earlier = 0; earlier < i; earlier++)
            if (template->keys[earlier] == template->keys[i]) return false;
    }
    return true;
}

static int hex_value(char c) {
    if (lav_ascii_is_digit(c)) return c - '0';
    return c >= 'A' && c <= 'F' ? c - 'A' + 10 : -1;
}

/* Accepts only the spelling that lav_iri_encode() writes. */
static bool decode(LavArena *arena, LavStr encoded, LavStr *value) {
    char *text = lav_alloc_text(arena, encoded.length + 1);
    if (!text) return false;
    size_t length = 0;
    for (size_t i = 0; i < encoded.length; i++) {
        char c = encoded.data[i];
        if (c == '%') {
            if (encoded.length - i < 3) return false;
            int high = hex_value(encoded.data[++i]), low = hex_value(encoded.data[++i]);
            c = (char)(high * 16 + low);
            if (high < 0 || low < 0 || lav_iri_is_unreserved(c)) return false;
        }
        text[length++] = c;
    }
    text[length] = '\0';
    *value = (LavStr){text, length};
    return true;
}

bool lav_template_match(LavArena *arena, const LavIriTemplate *template, LavStr iri, LavStr *values) {
    if (!lav_take_text(&iri, lav_str(template->texts[0]))) return false;
    for (size_t i = 0; i < template->count; i++) {
        LavStr next = lav_str(template->texts[i + 1]);
        size_t run = lead_length(iri), lead = lead_length(next);
        if (run < lead || !decode(arena, lav_take(&iri, run - lead), &values[template->keys[i]])) return false;
        if (!lav_take_text(&iri, next)) return false;
    }
    return iri.length == 0;
}

/* Values hold no delimiters, so two equal IRIs have the same ones, and agree on each stretch between them. */
typedef struct {
    LavStr first, last; /* the fixed text before its first gap and after its last, or all of it */
    bool has_gap;
    char delimiter; /* that ends it; 0 for the last */
} Stretch;

typedef struct {
    const LavIriTemplate *template;
    size_t index;
    LavStr rest;
} Position;

static Stretch next_stretch(Position *at) {
    Stretch stretch = {.first = lav_take_while(&at->rest, is_value_char)};
    stretch.last = stretch.first;
    while (!at->rest.length && at->index < at->template->count) {
        at->rest = lav_str(at->template->texts[++at->index]);
        stretch.last = lav_take_while(&at->rest, is_value_char);
        stretch.has_gap = true;
    }
    if (at->rest.length) stretch.delimiter = *lav_take(&at->rest, 1).data;
    return stretch;
}

static bool start_alike(LavStr a, LavStr b) {
    return lav_take_text(&a, b) || lav_take_text(&b, a);
}

static bool end_alike(LavStr a, LavStr b) {
    if (a.length > b.length) lav_take(&a, a.length - b.length);
    lav_take(&b, b.length - a.length);
    return lav_str_equal(a, b);
}

static bool may_be_equal(const Stretch *a, const Stretch *b) {
    if (a->delimiter != b->delimiter) return false;
    if (!a->has_gap && !b->has_gap) return lav_str_equal(a->first, b->first);
    const Stretch *open = a->has_gap ? a : b, *other = a->has_gap ? b : a;
    if (!other->has_gap && other->first.length < open->first.length + open->last.length) return false;
    return start_alike(a->first, b->first) && end_alike(a->last, b->last);
}

bool lav_templates_overlap(const LavIriTemplate *a, const LavIriTemplate *b) {
    Position in_a = {a, 0, lav_str(a->texts[0])}, in_b = {b, 0, lav_str(b->texts[0])};
    for (;;) {
        Stretch of_a = next_stretch(&in_a), of_b = next_stretch(&in_b);
        if (!may_be_equal(&of_a, &of_b)) return false;
        if (!of_a.delimiter) return true;
    }
}

#include "term/template.h"

#include <utf8proc.h>

#include "term/cursor.h"
#include "term/iri.h"

static bool is_ascii(char c) {
    return (unsigned char)c < 0x80;
}

/* RFC 3987, section 2.2. */
static bool is_ucschar(int32_t code) {
    if (code >= 0x10000) return (code & 0xFFFF) <= 0xFFFD && (code < 0xE0000 || (code >= 0xE1000 && code < 0xF0000));
    return (code >= 0xA0 && code <= 0xD7FF) || (code >= 0xF900 && code <= 0xFDCF) || (code >= 0xFDF0 && code <= 0xFFEF);
}

static void write_iri_safe(LavBuf *out, LavStr text) {
    for (;;) {
        lav_iri_encode(out, lav_take_while(&text, is_ascii));
        if (!text.length) return;
        int32_t code = 0;
        utf8proc_ssize_t size = utf8proc_iterate((const uint8_t *)text.data, (utf8proc_ssize_t)text.length, &code);
        LavStr character = lav_take(&text, size > 0 ? (size_t)size : 1);
        (size > 0 && is_ucschar(code) ? lav_buf_add : lav_iri_encode)(out, character);
    }
}

void lav_template_encode(LavBuf *out, LavEncoding encoding, LavStr value) {
    switch (encoding) {
    case LAV_ENCODING_URI: lav_iri_encode(out, value); break;
    case LAV_ENCODING_IRI: write_iri_safe(out, value); break;
    case LAV_ENCODING_NONE:
    case LAV_ENCODING_BLANK: lav_buf_add(out, value); break;
    }
}

void lav_template_fill(LavBuf *out, const LavIriTemplate *template, const LavStr *values) {
    for (size_t i = 0; i < template->count; i++) {
        lav_buf_puts(out, template->texts[i]);
        lav_template_encode(out, template->encoding, values[template->keys[i]]);
    }
    lav_buf_puts(out, template->texts[template->count]);
}

/* Whether it can be part of a value in either encoding. All other characters are delimiters. */
static bool is_value_char(char c) {
    return lav_iri_is_unreserved(c) || c == '%' || !is_ascii(c);
}

/* The length of a fixed text up to its first delimiter. */
static size_t lead_length(LavStr text) {
    return lav_take_while(&text, is_value_char).length;
}

bool lav_template_invertible(const LavIriTemplate *template) {
    if (!lav_encodes(template->encoding)) return false;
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

static bool encodes_as(LavArena *arena, LavEncoding encoding, LavStr value, LavStr encoded) {
    LavBuf again = {0};
    lav_template_encode(&again, encoding, value);
    bool same = lav_str_equal(lav_buf_str(&again), encoded);
    if (again.failed) lav_arena_fail(arena);
    lav_buf_free(&again);
    return same;
}

size_t lav_template_longest_value(LavEncoding encoding, LavStr text) {
    return lav_encodes(encoding) ? lead_length(text) : text.length;
}

bool lav_template_decode(LavArena *arena, LavEncoding encoding, LavStr encoded, LavStr *value) {
    *value = encoded;
    if (!lav_encodes(encoding)) return true;
    char *text = lav_alloc_text(arena, encoded.length + 1);
    if (!text) return false;
    size_t length = 0;
    bool plain = true;
    for (size_t i = 0; i < encoded.length; i++) {
        char c = encoded.data[i];
        plain &= lav_iri_is_unreserved(c);
        if (c == '%') {
            if (encoded.length - i < 3) return false;
            int high = hex_value(encoded.data[++i]), low = hex_value(encoded.data[++i]);
            if (high < 0 || low < 0) return false;
            c = (char)(high * 16 + low);
        }
        text[length++] = c;
    }
    text[length] = '\0';
    *value = (LavStr){text, length};
    return plain || encodes_as(arena, encoding, *value, encoded);
}

bool lav_template_match(LavArena *arena, const LavIriTemplate *template, LavStr iri, LavStr *values) {
    if (!lav_take_text(&iri, lav_str(template->texts[0]))) return false;
    for (size_t i = 0; i < template->count; i++) {
        LavStr next = lav_str(template->texts[i + 1]);
        size_t run = lead_length(iri), lead = lead_length(next);
        if (run < lead) return false;
        if (!lav_template_decode(arena, template->encoding, lav_take(&iri, run - lead), &values[template->keys[i]]))
            return false;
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

const char *lav_template_start(const LavIriTemplate *template) {
    bool follows_base = template->encoding == LAV_ENCODING_NONE && !lav_iri_is_absolute(lav_str(template->texts[0]));
    return follows_base ? "" : template->texts[0];
}

bool lav_templates_overlap(const LavIriTemplate *a, const LavIriTemplate *b) {
    if ((a->encoding == LAV_ENCODING_BLANK) != (b->encoding == LAV_ENCODING_BLANK)) return false;
    if (!lav_encodes(a->encoding) || !lav_encodes(b->encoding))
        return start_alike(lav_str(lav_template_start(a)), lav_str(lav_template_start(b)));
    Position in_a = {a, 0, lav_str(a->texts[0])}, in_b = {b, 0, lav_str(b->texts[0])};
    for (;;) {
        Stretch of_a = next_stretch(&in_a), of_b = next_stretch(&in_b);
        if (!may_be_equal(&of_a, &of_b)) return false;
        if (!of_a.delimiter) return true;
    }
}

bool lav_is_iri_text(LavStr text) {
    for (size_t i = 0; i < text.length; i++) {
        if (lav_iri_is_forbidden(text.data[i])) return false;
        if (text.data[i] != '%') continue;
        for (size_t digit = i + 1; digit <= i + 2; digit++)
            if (digit == text.length || hex_value(lav_ascii_upper(text.data[digit])) < 0) return false;
    }
    return true;
}

bool lav_iri_from_data(LavArena *arena, const char *base, LavStr text, LavStr *iri) {
    if (!lav_is_iri_text(text)) return false;
    bool absolute = lav_iri_has_scheme(text);
    if (!absolute && !base) return false;
    *iri = absolute ? text : lav_str(lav_format(arena, "%s%.*s", base, LAV_STR_ARGS(text)));
    return iri->data != NULL;
}

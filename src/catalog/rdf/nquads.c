#include "catalog/rdf/nquads.h"

#include <utf8proc.h>

#include "catalog/rdf/escape.h"
#include "term/cursor.h"
#include "term/iri.h"

static bool is_space(char c) {
    return c == ' ' || c == '\t';
}

static bool at(LavStr *rest, char c) {
    lav_take_while(rest, is_space);
    return rest->length && rest->data[0] == c;
}

/* Returns how many bytes it wrote; none if there is no such escape. */
static size_t take_escape(LavStr *rest, bool in_iri, char *out) {
    static const char names[] = "tbnrf\"'\\", meanings[] = "\t\b\n\r\f\"'\\";
    int32_t code;
    LavStr after = *rest;
    if (lav_take_escaped_character(&after, &code)) {
        if (in_iri && code == 0) return 0;
        *rest = after;
        return (size_t)utf8proc_encode_char(code, (utf8proc_uint8_t *)out);
    }
    if (in_iri || rest->length < 2 || !lav_ascii_is_one_of(rest->data[1], names)) return 0;
    *out = meanings[strchr(names, lav_take(rest, 2).data[1]) - names];
    return 1;
}

/* `rest` begins with the opening mark. No escape is shorter than what it stands for. */
static const char *take_enclosed(LavArena *arena, LavStr *rest, char closing, LavStr *out) {
    bool is_iri = closing == '>';
    char *text = lav_alloc_text(arena, rest->length);
    if (!text) return "memory";
    size_t length = 0;
    for (lav_take(rest, 1); !lav_take_char(rest, closing);) {
        if (!rest->length) return is_iri ? "\">\"" : "a closing quote";
        if (rest->data[0] == '\\') {
            size_t size = take_escape(rest, is_iri, text + length);
            if (!size) return "a valid escape";
            length += size;
        } else if (is_iri && lav_iri_is_forbidden(rest->data[0])) {
            return "\">\" or a character that an IRI can have";
        } else {
            text[length++] = *lav_take(rest, 1).data;
        }
    }
    text[length] = '\0';
    *out = (LavStr){text, length};
    return NULL;
}

bool lav_nquads_string(LavArena *arena, LavStr *rest, LavStr *out) {
    return at(rest, '"') && !take_enclosed(arena, rest, '"', out);
}

static const char *take_iri(LavArena *arena, LavStr *rest, LavTerm *out) {
    if (!at(rest, '<')) return "an IRI between < and >";
    LavStr start = *rest, iri;
    const char *expected = take_enclosed(arena, rest, '>', &iri);
    if (expected) return expected;
    *out = lav_iri(iri);
    if (lav_iri_has_scheme(iri)) return NULL;
    *rest = start;
    return "an absolute IRI";
}

static bool is_label_char(char c) {
    return lav_ascii_is_alphanumeric(c) || (unsigned char)c >= 0x80 || lav_ascii_is_one_of(c, "_-.:");
}

static const char *take_node(LavArena *arena, LavStr *rest, LavTerm *out) {
    if (!at(rest, '_') || !lav_take_text(rest, LAV_STR("_:"))) return take_iri(arena, rest, out);
    LavStr after = *rest, label = lav_take_while(&after, is_label_char);
    while (label.length && label.data[label.length - 1] == '.') label.length--;
    *out = (LavTerm){.type = LAV_TYPE_BLANK, .text = lav_str_copy(arena, lav_take(rest, label.length))};
    return label.length ? NULL : "a label";
}

static bool is_tag_char(char c) {
    return lav_ascii_is_alphanumeric(c) || c == '-';
}

static const char *take_object(LavArena *arena, LavStr *rest, LavTerm *out) {
    if (!at(rest, '"')) return take_node(arena, rest, out);
    LavStr text;
    const char *expected = take_enclosed(arena, rest, '"', &text);
    if (expected) return expected;
    *out = lav_string(text);
    if (at(rest, '@')) {
        lav_take(rest, 1);
        LavStr tag = lav_take_while(rest, is_tag_char);
        *out = lav_lang_string(text, lav_str_copy(arena, tag).data);
        return lav_is_language_tag(tag) ? NULL : "a language tag";
    }
    if (!lav_take_text(rest, LAV_STR("^^"))) return NULL;
    LavTerm datatype;
    if (!(expected = take_iri(arena, rest, &datatype))) *out = lav_literal(text, lav_datatype(datatype.text.data));
    return expected;
}

static bool has_ended(LavStr *rest) {
    return at(rest, '#') || !rest->length;
}

const char *lav_nquads_line(LavArena *arena, LavStr *line, LavRdfQuad *out) {
    *out = (LavRdfQuad){0};
    if (has_ended(line)) return NULL;
    const char *expected = take_node(arena, line, &out->subject);
    if (!expected) expected = take_iri(arena, line, &out->predicate);
    if (!expected) expected = take_object(arena, line, &out->object);
    if (!expected && (at(line, '<') || at(line, '_'))) expected = take_node(arena, line, &out->graph);
    if (expected) return expected;
    if (!at(line, '.')) return "a dot";
    lav_take(line, 1);
    return has_ended(line) ? NULL : "the end of the line";
}

#include "rewrite/shape.h"

#include <inttypes.h>

#include "term/cursor.h"

LavShape lav_shape_literal(LavDatatype datatype) {
    bool regular = datatype.type == LAV_TYPE_STRING || datatype.type == LAV_TYPE_BOOLEAN;
    return (LavShape){.kind = LAV_SHAPE_LITERAL, .datatype = datatype, .regular = regular};
}

LavShape lav_shape_node(const LavSpace *space, bool blanks) {
    return (LavShape){.kind = LAV_SHAPE_NODE, .space = space, .blanks = blanks || space->key.count == 0};
}

LavType lav_shape_part_type(LavShape shape, size_t part) {
    if (shape.kind != LAV_SHAPE_NODE) return shape.datatype.type;
    return part < shape.space->key.count ? shape.space->key.items[part].datatype.type : LAV_TYPE_INTEGER;
}

const char *lav_shape_part_name(LavArena *arena, LavShape shape, size_t part, const char *name) {
    if (lav_shape_width(shape) == 1) return name;
    const char *suffix = part < shape.space->key.count ? shape.space->key.items[part].name : "blank";
    const char *joined = lav_format(arena, "%s_%s", name, suffix);
    return joined ? joined : name;
}

bool lav_shape_alike(LavShape a, LavShape b) {
    return a.kind == b.kind && a.space == b.space &&
           (a.kind != LAV_SHAPE_LITERAL || lav_datatype_equal(a.datatype, b.datatype));
}

bool lav_shapes_overlap(LavShape a, LavShape b) {
    return a.kind == LAV_SHAPE_TAGGED || b.kind == LAV_SHAPE_TAGGED || lav_shape_alike(a, b);
}

LavShape lav_shape_union(LavShape a, LavShape b) {
    if (!lav_shape_alike(a, b)) return LAV_TAGGED;
    a.regular &= b.regular;
    a.small &= b.small;
    a.resource &= b.resource;
    a.blanks |= b.blanks;
    return a;
}

static LavStr keep_scratch(LavArena *arena, LavBuf *scratch) {
    if (scratch->failed) lav_arena_fail(arena);
    LavStr text = lav_str_copy(arena, lav_buf_str(scratch));
    return text.data ? text : LAV_STR("");
}

/* A node of lav:blank is labelled with this and then its text. */
#define LABEL_START "k_"

static LavStr label_for(LavArena *arena, LavBuf *scratch, LavStr text) {
    lav_buf_puts(scratch, LABEL_START);
    lav_write_in_label(scratch, text);
    return keep_scratch(arena, scratch);
}

static bool encode_label(LavArena *arena, LavBuf *scratch, LavStr label, LavValue *parts) {
    if (!lav_take_text(&label, LAV_STR(LABEL_START))) return false;
    scratch->length = 0;
    while (label.length) {
        lav_buf_add(scratch, lav_take_until(&label, "_"));
        if (!lav_take_char(&label, '_')) continue;
        uint32_t byte;
        if (!lav_take_hex(&label, 2, &byte)) return false;
        lav_buf_putc(scratch, (char)byte);
    }
    parts[0] = (LavValue){LAV_VALUE_TEXT, .bytes = keep_scratch(arena, scratch)};
    return true;
}

static bool encode_iri(LavArena *arena, const LavSpace *space, LavStr iri, LavValue *parts) {
    if (space->key.count == 0) return false;
    if (!space->iri) {
        if (!lav_take_text(&iri, space->start)) return false;
        parts[0] = (LavValue){LAV_VALUE_TEXT, .bytes = iri};
        return true;
    }
    LavStr *texts = LAV_NEW_ARRAY(arena, LavStr, space->key.count);
    if (!texts || !lav_template_match(arena, space->iri, iri, texts)) return false;
    LAV_EACH (key, space->key) {
        LavTerm value = lav_literal(texts[key_index], key.datatype);
        if (!lav_native_from_term(arena, value, key.datatype, &parts[key_index])) return false;
    }
    return true;
}

static LavTerm decode_node(LavArena *arena, LavBuf *scratch, const LavShape *shape, const LavValue *parts) {
    const LavSpace *space = shape->space;
    scratch->length = 0;
    if (shape->blanks && parts[space->key.count].integer != 0) {
        lav_buf_printf(scratch, "b%" PRId64, parts[space->key.count].integer);
        return (LavTerm){.type = LAV_TYPE_BLANK, .text = keep_scratch(arena, scratch)};
    }
    if (space->is_blank) return (LavTerm){.type = LAV_TYPE_BLANK, .text = label_for(arena, scratch, parts[0].bytes)};
    if (!space->iri) {
        lav_buf_add(scratch, space->start);
        lav_buf_add(scratch, parts[0].bytes);
        return lav_iri(keep_scratch(arena, scratch));
    }
    LavStr *texts = LAV_NEW_ARRAY(arena, LavStr, space->key.count);
    if (!texts) return (LavTerm){0};
    LAV_EACH (key, space->key) texts[key_index] = lav_native_to_term(arena, parts[key_index], key.datatype).text;
    lav_template_fill(scratch, space->iri, texts);
    return lav_iri(keep_scratch(arena, scratch));
}

bool lav_shape_encode(LavArena *arena, LavBuf *scratch, LavShape shape, LavTerm term, LavValue *parts) {
    if (term.type == LAV_TYPE_NONE) return false;
    switch (shape.kind) {
    case LAV_SHAPE_LITERAL: return lav_native_from_term(arena, term, shape.datatype, parts);
    case LAV_SHAPE_NODE:
        if (shape.blanks) parts[shape.space->key.count] = (LavValue){LAV_VALUE_INTEGER, .integer = 0};
        if (shape.space->is_blank) return term.type == LAV_TYPE_BLANK && encode_label(arena, scratch, term.text, parts);
        return term.type == LAV_TYPE_IRI && encode_iri(arena, shape.space, term.text, parts);
    case LAV_SHAPE_TAGGED: break;
    }
    scratch->length = 0;
    lav_tagged_write(scratch, term);
    parts[0] = (LavValue){LAV_VALUE_BLOB, .bytes = keep_scratch(arena, scratch)};
    return !lav_arena_failed(arena);
}

LavTerm lav_shape_decode(LavArena *arena, LavBuf *scratch, const LavShape *shape, const LavValue *parts) {
    if (parts[lav_shape_witness(*shape)].kind == LAV_VALUE_NULL) return (LavTerm){0};
    switch (shape->kind) {
    case LAV_SHAPE_LITERAL: return lav_native_to_term(arena, parts[0], shape->datatype);
    case LAV_SHAPE_NODE: return decode_node(arena, scratch, shape, parts);
    case LAV_SHAPE_TAGGED: break;
    }
    return lav_tagged_read(parts[0].bytes);
}

int64_t lav_blank_number(LavTerm term) {
    uint64_t number = 0;
    if (term.type != LAV_TYPE_BLANK || !lav_take_char(&term.text, 'b')) return 0;
    LavStr digits = lav_take_while(&term.text, lav_ascii_is_digit);
    for (size_t i = 0; i < digits.length; i++) number = number * 10 + (uint64_t)(digits.data[i] - '0');
    return term.text.length ? 0 : (int64_t)number;
}

#include "import/draft/attributes.h"

static LavDraftAttribute *add(LavArena *arena, LavDraftWrapper *wrapper, LavDraftAttribute attribute) {
    lav_reserve_name(arena, &wrapper->names, "value"); /* an expression's own */
    attribute.name = lav_unique_name(arena, &wrapper->names, attribute.name);
    LavDraftAttribute *added = attribute.name ? lav_memdup(arena, &attribute, sizeof attribute) : NULL;
    return added && LAV_PUSH(arena, &wrapper->attributes, added) ? added : NULL;
}

static bool reads(const LavDraftAttribute *attribute, const LavReference *reference) {
    return attribute->reference && strcmp(attribute->reference->path, reference->path) == 0;
}

static LavDraftAttribute *reader_of(const LavDraftWrapper *wrapper, const LavReference *reference) {
    LAV_EACH (attribute, wrapper->attributes)
        if (reads(attribute, reference)) return attribute;
    return NULL;
}

static LavDraftAttribute *add_reader(LavArena *arena, LavDraftWrapper *wrapper, const LavReference *reference,
                                     const char *name) {
    const char *own = lav_reference_name(arena, reference);
    if (!name || !(reader_of(wrapper, reference) || strcmp(own, "value") == 0)) name = own;
    return add(arena, wrapper, (LavDraftAttribute){.name = name, .where = reference->where, .reference = reference});
}

LavDraftAttribute *lav_attribute_of_reference(LavArena *arena, LavDraftWrapper *wrapper, const LavReference *reference,
                                              const char *name) {
    LAV_EACH (attribute, wrapper->attributes)
        if (reads(attribute, reference) && !attribute->feature && !attribute->is_text) return attribute;
    return add_reader(arena, wrapper, reference, name);
}

LavDraftAttribute *lav_attribute_of_expr(LavArena *arena, LavDraftWrapper *wrapper, const char *expr, const char *name,
                                         LavWhere where) {
    return expr ? add(arena, wrapper, (LavDraftAttribute){.name = name, .where = where, .expr = expr}) : NULL;
}

/* Expressions */

/* In single quotes, which need no escapes inside Turtle's double ones. */
static void write_string(LavBuf *out, const char *text) {
    lav_buf_putc(out, '\'');
    for (; *text; text++) {
        if (strchr("'\\\n\r", *text)) lav_buf_putc(out, '\\');
        lav_buf_putc(out, (char)(*text == '\n' ? 'n' : *text == '\r' ? 'r' : *text));
    }
    lav_buf_putc(out, '\'');
}

/* An expression sees every attribute as text, whatever its feature. A list that it has twice needs two attributes, to
 * combine with itself. */
static void write_variable(LavArena *arena, LavBuf *out, LavDraftWrapper *wrapper, LavReferences references,
                           size_t index, LavEscape escape) {
    const LavReference *reference = references.items[index];
    bool is_repeated = lav_source_is_tree(&wrapper->map->source) && LAV_INDEX_OF(references, reference) < index;
    const LavDraftAttribute *attribute = is_repeated ? NULL : reader_of(wrapper, reference);
    if (!attribute) attribute = add_reader(arena, wrapper, reference, NULL);
    if (attribute) lav_buf_printf(out, escape == LAV_ESCAPE_NONE ? "?%s" : "ENCODE_FOR_URI(?%s)", attribute->name);
}

static const char *expression(LavArena *arena, LavDraftWrapper *wrapper, const LavStencil *stencil, LavEscape escape) {
    LavBuf out = {0};
    if (lav_stencil_is_constant(stencil)) {
        write_string(&out, stencil->texts.items[0]);
        return lav_buf_finish(&out, arena);
    }
    lav_buf_puts(&out, "CONCAT(");
    LAV_EACH (text, stencil->texts) {
        if (*text && text_index) lav_buf_puts(&out, ", ");
        if (*text) write_string(&out, text);
        if (text_index == stencil->references.count) break;
        if (*text || text_index) lav_buf_puts(&out, ", ");
        write_variable(arena, &out, wrapper, stencil->references, text_index, escape);
    }
    lav_buf_putc(&out, ')');
    return lav_buf_finish(&out, arena);
}

static const LavReference *bare_reference(const LavStencil *stencil, LavEscape escape) {
    return lav_stencil_is_bare(stencil) && escape == LAV_ESCAPE_NONE ? stencil->references.items[0] : NULL;
}

LavDraftAttribute *lav_attribute_to_fill(LavArena *arena, LavDraftWrapper *wrapper, const LavStencil *stencil,
                                         LavEscape escape, const char *name, LavWhere where) {
    const LavReference *reference = bare_reference(stencil, escape);
    if (reference) return lav_attribute_of_reference(arena, wrapper, reference, name);
    return lav_attribute_of_expr(arena, wrapper, expression(arena, wrapper, stencil, escape), name, where);
}

static bool gives_plain_text(const LavDraftAttribute *attribute) {
    return !attribute->feature ||
           (!attribute->feature->range && !attribute->via.count && !attribute->language && !attribute->datatype);
}

const char *lav_attribute_as_text(LavArena *arena, LavDraftWrapper *wrapper, const LavStencil *stencil,
                                  LavEscape escape, const char *name, LavWhere where) {
    const LavReference *reference = bare_reference(stencil, escape);
    LavDraftAttribute *found = NULL;
    LAV_EACH (attribute, wrapper->attributes)
        if (!found && reference && reads(attribute, reference) && gives_plain_text(attribute)) found = attribute;
    if (!found) found = lav_attribute_to_fill(arena, wrapper, stencil, escape, name, where);
    if (found) found->is_text = true;
    return found ? found->name : NULL;
}

const char *lav_attribute_to_join(LavArena *arena, LavDraftWrapper *wrapper, const LavStencil *stencil,
                                  bool is_repeated, const char *name, LavWhere where) {
    const LavReference *reference = bare_reference(stencil, LAV_ESCAPE_NONE);
    if (!reference || !lav_source_is_tree(&wrapper->map->source))
        return lav_attribute_as_text(arena, wrapper, stencil, LAV_ESCAPE_NONE, name, where);
    LAV_EACH (attribute, wrapper->attributes)
        if (!is_repeated && reads(attribute, reference) && !attribute->feature) return attribute->name;
    const LavDraftAttribute *added =
        add_reader(arena, wrapper, reference, lav_format(arena, "by_%s", lav_reference_name(arena, reference)));
    return added ? added->name : NULL;
}

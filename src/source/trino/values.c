#include "source/trino/values.h"

#include "base/base64.h"
#include "base/json.h"
#include "source/natural.h"

static bool is(const LavTrinoType *type, const char *name) {
    return lav_same_text(type->name, name);
}

/* The dimensions of an array are run together. */
static const LavTrinoType *element_of(const LavTrinoType *type) {
    while (is(type, "array")) type = type->parts.items[0];
    return type;
}

LavPgColumn lav_trino_copied_column(const LavTrinoColumn *column) {
    const LavTrinoType *element = element_of(column->type);
    bool is_text = lav_natural_of_sql(element->name) <= LAV_NATURAL_STRING;
    return (LavPgColumn){.name = column->name,
                         .type = is(element, "char") ? "bpchar"
                                 : is_text           ? NULL
                                                     : element->name,
                         .is_array = element != column->type};
}

#define IN_UTC "at_timezone(%s, 'UTC')"
#define SECOND_OF(moment) "second(CAST(" moment " AS TIMESTAMP(12)))"

/* The protocol names a zone such as Europe/Paris, where XSD needs its offset. That can't have seconds, as some had
 * until 1972; such a time is given in UTC. */
bool lav_trino_needs_converting(const LavTrinoType *type) {
    return is(element_of(type), "timestamp with time zone");
}

void lav_trino_write_converted(LavBuf *out, const LavTrinoType *type, const char *operand) {
    if (!lav_trino_needs_converting(type)) {
        lav_buf_puts(out, operand);
    } else if (is(type, "array")) {
        lav_buf_printf(out, "transform(%s, e -> ", operand);
        lav_trino_write_converted(out, type->parts.items[0], "e");
        lav_buf_putc(out, ')');
    } else {
        lav_buf_printf(out, "to_iso8601(IF(" SECOND_OF("%s") " = " SECOND_OF(IN_UTC) ", %s, " IN_UTC "))", operand,
                       operand, operand, operand);
    }
}

/* A map or a row becomes JSON. */

/* NULL where the type doesn't tell. */
static const LavTrinoType *member_type(const LavTrinoType *type, size_t index) {
    if (!type || !type->parts.count) return NULL;
    if (!is(type, "row")) return type->parts.items[type->parts.count - 1];
    return index < type->parts.count ? type->parts.items[index] : NULL;
}

static void put_json(LavArena *arena, LavJsonPen *pen, const char *name, const LavTrinoType *type,
                     const LavJsonToken *value) {
    if (!lav_json_is_container(value->kind)) {
        LavStr text = lav_str_copy(arena, value->text);
        value->kind == LAV_JSON_STRING ? lav_json_put_str(pen, name, text) : lav_json_put_raw(pen, name, text.data);
        return;
    }
    const LavTrinoType *first = member_type(type, 0);
    bool has_names = value->kind == LAV_JSON_OBJECT || (first && first->field);
    lav_json_begin(pen, name, has_names ? '{' : '[');
    const LavJsonToken *member = value + 1;
    for (size_t i = 0; member->kind != LAV_JSON_CLOSE; i++, member = lav_trino_after(member)) {
        const LavTrinoType *part = member_type(type, i);
        const char *key = part ? part->field : NULL;
        if (member->kind == LAV_JSON_KEY) key = lav_str_copy(arena, member++->text).data;
        put_json(arena, pen, has_names ? lav_or_empty(key) : NULL, part, member);
    }
    lav_json_end(pen, has_names ? '}' : ']');
}

static LavStr finish(LavBuf *text, LavArena *arena) {
    size_t length = text->length;
    const char *data = lav_buf_finish(text, arena);
    return (LavStr){data, data ? length : 0};
}

static LavStr single_text(LavArena *arena, const LavTrinoType *type, const LavJsonToken *value) {
    LavBuf text = {0};
    if (value->kind == LAV_JSON_BOOLEAN) return (LavStr){value->text.data, 1};
    if (lav_json_is_container(value->kind)) {
        put_json(arena, &(LavJsonPen){.out = &text}, NULL, type, value);
    } else if (value->kind == LAV_JSON_STRING && is(type, "varbinary")) {
        LavStr bytes = lav_base64_decode(arena, value->text);
        for (size_t i = 0; i < bytes.length; i++) lav_buf_printf(&text, "%02x", (unsigned char)bytes.data[i]);
    } else {
        return value->text;
    }
    return finish(&text, arena);
}

static void add_elements(LavArena *arena, LavBuf *out, const LavTrinoType *type, const LavJsonToken *value) {
    if (is(type, "array") && value->kind == LAV_JSON_ARRAY) {
        for (const LavJsonToken *member = value + 1; member->kind != LAV_JSON_CLOSE; member = lav_trino_after(member))
            add_elements(arena, out, type->parts.items[0], member);
        return;
    }
    LavStr text = single_text(arena, type, value);
    if (!text.data) {
        lav_buf_puts(out, "NULL,");
        return;
    }
    lav_buf_putc(out, '"');
    for (size_t i = 0; i < text.length; i++) {
        if (text.data[i] == '"' || text.data[i] == '\\') lav_buf_putc(out, '\\');
        lav_buf_putc(out, text.data[i]);
    }
    lav_buf_puts(out, "\",");
}

LavStr lav_trino_cell(LavArena *arena, const LavTrinoType *type, const LavJsonToken *value) {
    if (value->kind != LAV_JSON_ARRAY || !is(type, "array")) return single_text(arena, type, value);
    LavBuf text = {0};
    lav_buf_putc(&text, '{');
    add_elements(arena, &text, type, value);
    lav_buf_putc(&text, '}');
    return finish(&text, arena);
}

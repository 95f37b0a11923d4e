/* The SPARQL 1.1 Query Results JSON Format, and rows as plain objects: in an array, or one a line. */
#include "base/block.h"
#include "engine/format/writer.h"
#include "term/cursor.h"

/* clang-format off */
static LavEscapes escapes = {
    "\\u0000", "\\u0001", "\\u0002", "\\u0003", "\\u0004", "\\u0005", "\\u0006", "\\u0007",
    "\\b",     "\\t",     "\\n",     "\\u000b", "\\f",     "\\r",     "\\u000e", "\\u000f",
    "\\u0010", "\\u0011", "\\u0012", "\\u0013", "\\u0014", "\\u0015", "\\u0016", "\\u0017",
    "\\u0018", "\\u0019", "\\u001a", "\\u001b", "\\u001c", "\\u001d", "\\u001e", "\\u001f",
    ['"'] = "\\\"", ['\\'] = "\\\\",
};
/* clang-format on */

static inline LavMarks is_escaped(LavBlock block) {
    return (block < ' ') | (block == '"') | (block == '\\');
}

/* The inside of a string. */
static inline void add_text(LavBuf *out, LavStr text) {
    if (lav_unmarked_span(text, is_escaped) < text.length) {
        lav_add_escaped(out, text, escapes);
    } else {
        lav_buf_add(out, text);
    }
}

static void add_string(LavBuf *out, const char *before, LavStr text) {
    lav_buf_puts(out, before);
    lav_buf_putc(out, '"');
    add_text(out, text);
    lav_buf_putc(out, '"');
}

/* The writer's state is each column's name as a key, with its colon. */
static void spell_keys(LavOutput *output) {
    LavStr *keys = output->state = LAV_NEW_ARRAY(output->arena, LavStr, output->rows->width);
    for (size_t i = 0; keys && i < output->rows->width; i++) {
        LavBuf key = {0};
        add_string(&key, "", lav_str(output->rows->names[i]));
        lav_buf_putc(&key, ':');
        keys[i] = lav_str(lav_buf_finish(&key, output->arena));
    }
}

static void add_key(LavOutput *output, size_t column, bool is_first) {
    if (!is_first) lav_buf_putc(&output->text, ',');
    lav_buf_add(&output->text, ((const LavStr *)output->state)[column]);
}

static void begin_element(LavOutput *output) {
    lav_buf_puts(&output->text, output->count ? ",\n" : "\n");
}

/* The W3C format */

static void add_term(LavBuf *out, const LavTerm *term) {
    if (lav_type_is_literal(term->type))
        lav_buf_puts(out, "{\"type\":\"literal\",\"value\":\"");
    else if (term->type == LAV_TYPE_IRI)
        lav_buf_puts(out, "{\"type\":\"uri\",\"value\":\"");
    else
        lav_buf_puts(out, "{\"type\":\"bnode\",\"value\":\"");
    add_text(out, term->text);
    if (term->type == LAV_TYPE_LANG_STRING) {
        lav_buf_puts(out, "\",\"xml:lang\":\"");
        add_text(out, lav_str(term->language));
    } else if (lav_type_is_literal(term->type) && term->type != LAV_TYPE_STRING) {
        lav_buf_puts(out, "\",\"datatype\":\"");
        add_text(out, lav_str(term->datatype));
    }
    lav_buf_puts(out, "\"}");
}

static void begin_solutions(LavOutput *output) {
    spell_keys(output);
    lav_buf_puts(&output->text, "{\"head\":{\"vars\":[");
    for (size_t i = 0; i < output->rows->width; i++)
        add_string(&output->text, i ? "," : "", lav_str(output->rows->names[i]));
    lav_buf_puts(&output->text, "]},\"results\":{\"bindings\":[");
}

static LavStatus solution(LavOutput *output, LavError **err) {
    (void)err;
    const LavRows *rows = output->rows;
    LavBuf *out = &output->text;
    begin_element(output);
    lav_buf_putc(out, '{');
    for (size_t i = 0, bound = 0; i < rows->width; i++) {
        if (rows->cells[i].type == LAV_TYPE_NONE) continue;
        add_key(output, i, !bound++);
        add_term(out, &rows->cells[i]);
    }
    lav_buf_putc(out, '}');
    return LAV_OK;
}

static void end_solutions(LavOutput *output) {
    lav_buf_puts(&output->text, output->count ? "\n]}}\n" : "]}}\n");
}

const LavWriter lav_writer_json = {
    .begin = begin_solutions, .row = solution, .end = end_solutions, .has_independent_rows = true};

static LavStatus boolean(LavOutput *output, LavError **err) {
    (void)err;
    lav_buf_printf(&output->text, "{\"head\":{},\"boolean\":%.*s}\n", LAV_STR_ARGS(output->rows->cells[0].text));
    return LAV_OK;
}

const LavWriter lav_writer_json_boolean = {.row = boolean};

/* Plain objects */

static bool take_digits(LavStr *rest) {
    return lav_take_while(rest, lav_ascii_is_digit).length > 0;
}

/* RFC 8259, section 6. */
bool lav_is_json_number(LavStr rest) {
    lav_take_char(&rest, '-');
    if (!lav_take_char(&rest, '0') && !take_digits(&rest)) return false;
    if (lav_take_char(&rest, '.') && !take_digits(&rest)) return false;
    if (lav_take_char(&rest, 'e') || lav_take_char(&rest, 'E')) {
        if (!lav_take_char(&rest, '+')) lav_take_char(&rest, '-');
        if (!take_digits(&rest)) return false;
    }
    return !rest.length;
}

static bool is_json_value(LavTerm term) {
    if (term.type == LAV_TYPE_BOOLEAN) return lav_str_is(term.text, "true") || lav_str_is(term.text, "false");
    return lav_is_json_number(term.text);
}

/* False for what JSON can only quote, NaN and INF among it. */
static bool add_unquoted(LavBuf *out, LavArena *scratch, LavTerm term) {
    if (term.type != LAV_TYPE_BOOLEAN && !lav_type_is_numeric(term.type)) return false;
    if (!is_json_value(term)) {
        lav_arena_reset(scratch);
        term = lav_term_canonical(scratch, term);
        if (!is_json_value(term)) return false;
    }
    lav_buf_add(out, term.text);
    return true;
}

void lav_write_plain_value(LavBuf *out, LavArena *scratch, LavTerm term) {
    if (term.type == LAV_TYPE_NONE) {
        lav_buf_puts(out, "null");
    } else if (!add_unquoted(out, scratch, term)) {
        lav_buf_puts(out, term.type == LAV_TYPE_BLANK ? "\"_:" : "\"");
        add_text(out, term.text);
        lav_buf_putc(out, '"');
    }
}

void lav_write_list(LavBuf *out, LavArena *scratch, LavCell list) {
    lav_buf_putc(out, '[');
    for (size_t i = 0; i < list.count; i++) {
        if (i) lav_buf_putc(out, ',');
        lav_write_plain_value(out, scratch, list.values[i]);
    }
    lav_buf_putc(out, ']');
}

static void add_plain_object(LavOutput *output) {
    lav_buf_putc(&output->text, '{');
    for (size_t i = 0; i < output->rows->width; i++) {
        add_key(output, i, i == 0);
        if (lav_rows_is_list(output->rows, i)) {
            lav_write_list(&output->text, output->scratch, output->rows->whole[i]);
        } else {
            lav_write_plain_value(&output->text, output->scratch, output->rows->cells[i]);
        }
    }
    lav_buf_putc(&output->text, '}');
}

static void begin_array(LavOutput *output) {
    spell_keys(output);
    lav_buf_putc(&output->text, '[');
}

static LavStatus element(LavOutput *output, LavError **err) {
    (void)err;
    begin_element(output);
    add_plain_object(output);
    return LAV_OK;
}

static void end_array(LavOutput *output) {
    lav_buf_puts(&output->text, output->count ? "\n]\n" : "]\n");
}

const LavWriter lav_writer_plain_json = {.begin = begin_array, .row = element, .end = end_array};

static LavStatus line(LavOutput *output, LavError **err) {
    (void)err;
    add_plain_object(output);
    lav_buf_putc(&output->text, '\n');
    return LAV_OK;
}

const LavWriter lav_writer_jsonl = {.begin = spell_keys, .row = line, .has_independent_rows = true};

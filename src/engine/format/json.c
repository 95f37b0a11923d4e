/* The SPARQL 1.1 Query Results JSON Format, and rows as plain objects: in an array, or one a line. */
#include "engine/format/writer.h"

/* clang-format off */
static LavEscapes escapes = {
    "\\u0000", "\\u0001", "\\u0002", "\\u0003", "\\u0004", "\\u0005", "\\u0006", "\\u0007",
    "\\b",     "\\t",     "\\n",     "\\u000b", "\\f",     "\\r",     "\\u000e", "\\u000f",
    "\\u0010", "\\u0011", "\\u0012", "\\u0013", "\\u0014", "\\u0015", "\\u0016", "\\u0017",
    "\\u0018", "\\u0019", "\\u001a", "\\u001b", "\\u001c", "\\u001d", "\\u001e", "\\u001f",
    ['"'] = "\\\"", ['\\'] = "\\\\",
};
/* clang-format on */

/* `before`, and then `text` as a string. */
static inline void add_string(LavBuf *out, const char *before, LavStr text) {
    lav_buf_puts(out, before);
    lav_buf_putc(out, '"');
    lav_add_escaped(out, text, escapes);
    lav_buf_putc(out, '"');
}

static void begin_element(LavOutput *output) {
    lav_buf_puts(&output->text, output->count ? ",\n" : "\n");
}

/* The W3C format */

static void add_term(LavBuf *out, LavTerm term) {
    lav_buf_puts(out, "{\"type\":\"");
    lav_buf_puts(out, term.type == LAV_TYPE_IRI ? "uri" : term.type == LAV_TYPE_BLANK ? "bnode" : "literal");
    add_string(out, "\",\"value\":", term.text);
    if (term.type == LAV_TYPE_LANG_STRING) {
        add_string(out, ",\"xml:lang\":", lav_str(term.language));
    } else if (lav_type_is_literal(term.type) && term.type != LAV_TYPE_STRING) {
        add_string(out, ",\"datatype\":", lav_str(term.datatype));
    }
    lav_buf_putc(out, '}');
}

static void begin_solutions(LavOutput *output) {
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
        add_string(out, bound++ ? "," : "", lav_str(rows->names[i]));
        lav_buf_putc(out, ':');
        add_term(out, rows->cells[i]);
    }
    lav_buf_putc(out, '}');
    return LAV_OK;
}

static void end_solutions(LavOutput *output) {
    lav_buf_puts(&output->text, output->count ? "\n]}}\n" : "]}}\n");
}

const LavWriter lav_writer_json = {.begin = begin_solutions, .row = solution, .end = end_solutions};

static LavStatus boolean(LavOutput *output, LavError **err) {
    (void)err;
    lav_buf_printf(&output->text, "{\"head\":{},\"boolean\":%.*s}\n", LAV_STR_ARGS(output->rows->cells[0].text));
    return LAV_OK;
}

const LavWriter lav_writer_json_boolean = {.row = boolean};

/* Plain objects */

static bool skip_one_of(LavStr text, size_t *at, const char *choices) {
    bool found = *at < text.length && text.data[*at] && strchr(choices, text.data[*at]);
    *at += found;
    return found;
}

static bool skip_digits(LavStr text, size_t *at) {
    size_t start = *at;
    while (*at < text.length && text.data[*at] >= '0' && text.data[*at] <= '9') ++*at;
    return *at > start;
}

/* RFC 8259, section 6. */
static bool is_json_number(LavStr text) {
    size_t at = 0;
    skip_one_of(text, &at, "-");
    if (!skip_one_of(text, &at, "0") && !skip_digits(text, &at)) return false;
    if (skip_one_of(text, &at, ".") && !skip_digits(text, &at)) return false;
    if (skip_one_of(text, &at, "eE")) {
        skip_one_of(text, &at, "+-");
        if (!skip_digits(text, &at)) return false;
    }
    return at == text.length;
}

static bool is_json_value(LavTerm term) {
    if (term.type == LAV_TYPE_BOOLEAN) return lav_str_is(term.text, "true") || lav_str_is(term.text, "false");
    return is_json_number(term.text);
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
        lav_add_escaped(out, term.text, escapes);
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
        add_string(&output->text, i ? "," : "", lav_str(output->rows->names[i]));
        lav_buf_putc(&output->text, ':');
        if (lav_rows_is_list(output->rows, i)) {
            lav_write_list(&output->text, output->scratch, output->rows->whole[i]);
        } else {
            lav_write_plain_value(&output->text, output->scratch, output->rows->cells[i]);
        }
    }
    lav_buf_putc(&output->text, '}');
}

static void begin_array(LavOutput *output) {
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

const LavWriter lav_writer_jsonl = {.row = line};

/* CSV for a spreadsheet. That guesses what each cell is, quoted or not, so text that it would guess wrong is written as
 * a formula that is only that text: ="007". */
#include <inttypes.h>

#include "engine/format/lookalike.h"
#include "engine/format/writer.h"
#include "term/cursor.h"
#include "term/real.h"

/* From Microsoft's "Excel specifications and limits". Lengths are in UTF-16 units. */
enum {
    MOST_ROWS = 1048576,
    MOST_COLUMNS = 16384,
    LONGEST_CELL = 32767,
    LONGEST_CONSTANT = 255, /* of text in a formula */
    LARGEST_EXPONENT = 307
};

static size_t utf16_length(LavStr text) {
    size_t length = 0;
    for (size_t i = 0; i < text.length; i++) {
        unsigned char byte = (unsigned char)text.data[i];
        length += (byte & 0xC0) == 0x80 ? 0 : byte < 0xF0 ? 1 : 2;
    }
    return length;
}

/* A cell of several lines is not read as a formula everywhere. */
static bool fits_in_formula(LavStr text) {
    return utf16_length(text) <= LONGEST_CONSTANT && !memchr(text.data, '\n', text.length) &&
           !memchr(text.data, '\r', text.length);
}

/* Always in quotes, since a spreadsheet may be set to split at semicolons, tabs or spaces too. */
static void add_text(LavBuf *out, const char *before, LavStr text) {
    static LavEscapes in_cell = {['"'] = "\"\""}, in_formula = {['"'] = "\"\"\"\""};
    bool is_safe = *before || !lav_looks_like_more_than_text(text), is_formula = !is_safe && fits_in_formula(text);
    lav_buf_putc(out, '"');
    lav_buf_puts(out, is_safe ? before : is_formula ? "=\"\"" : "'");
    lav_add_escaped(out, text, is_formula ? in_formula : in_cell);
    lav_buf_puts(out, is_formula ? "\"\"\"" : "\"");
}

/* A spreadsheet's numbers are doubles. They may round a fraction, but not the last digits of an identifier. */
static bool add_number(LavBuf *out, LavTerm term) {
    LavNumeral numeral;
    if (!lav_numeral_read(term.text, &numeral)) return false;
    bool is_real = term.type == LAV_TYPE_DOUBLE || term.type == LAV_TYPE_FLOAT;
    if (numeral.point > (is_real ? LARGEST_EXPONENT : LAV_DOUBLE_DIGITS) || numeral.point < -LARGEST_EXPONENT)
        return false;
    lav_take_char(&term.text, '+');
    lav_buf_add(out, term.text);
    return true;
}

/* Such as 12 and -0.50, but not 007, +44 or 1E5. */
static bool is_plain_number(LavStr text) {
    lav_take_char(&text, '-');
    LavStr whole = lav_take_while(&text, lav_ascii_is_digit);
    if (!whole.length || (whole.length > 1 && *whole.data == '0')) return false;
    return !text.length ||
           (lav_take_char(&text, '.') && lav_take_while(&text, lav_ascii_is_digit).length && !text.length);
}

/* In `shape`, 0 is any digit. */
static bool take_shape(LavStr *rest, const char *shape) {
    size_t length = strlen(shape);
    if (rest->length < length) return false;
    for (size_t i = 0; i < length; i++)
        if (shape[i] == '0' ? !lav_ascii_is_digit(rest->data[i]) : rest->data[i] != shape[i]) return false;
    lav_take(rest, length);
    return true;
}

static bool is_clock_time(LavStr text) {
    if (!take_shape(&text, "00:00:00")) return false;
    if (take_shape(&text, ".0")) lav_take_while(&text, lav_ascii_is_digit);
    return !text.length;
}

/* A spreadsheet has no time zones, and Excel reads no T. */
static bool add_moment(LavBuf *out, LavStr text) {
    LavStr time = text;
    if (!take_shape(&time, "0000-00-00")) return false;
    LavStr date = {text.data, text.length - time.length};
    if (time.length && !((lav_take_char(&time, 'T') || lav_take_char(&time, ' ')) && is_clock_time(time))) return false;
    lav_buf_printf(out, "%.*s%s%.*s", LAV_STR_ARGS(date), time.length ? " " : "", LAV_STR_ARGS(time));
    return true;
}

static bool add_truth(LavBuf *out, LavStr text) {
    bool is_true = lav_str_is(text, "true") || lav_str_is(text, "1");
    if (!is_true && !lav_str_is(text, "false") && !lav_str_is(text, "0")) return false;
    lav_buf_puts(out, is_true ? "TRUE" : "FALSE");
    return true;
}

static bool add_untyped(LavBuf *out, LavStr text) {
    if (is_plain_number(text)) return add_number(out, lav_literal_of(LAV_TYPE_DECIMAL, text));
    if (!is_clock_time(text)) return add_moment(out, text);
    lav_buf_add(out, text);
    return true;
}

/* False if it has to be text. */
static bool add_value(LavBuf *out, LavTerm term, LavTyping typing) {
    if (lav_type_is_numeric(term.type)) return add_number(out, term);
    if (term.type == LAV_TYPE_BOOLEAN) return add_truth(out, term.text);
    if (typing == LAV_TYPING_NONE || lav_same_text(term.datatype, LAV_XSD "time") ||
        lav_same_text(term.datatype, LAV_XSD "gYear"))
        return add_untyped(out, term.text);
    bool may_be_date = term.type == LAV_TYPE_DATE || term.type == LAV_TYPE_DATE_TIME || typing == LAV_TYPING_NO_DATES;
    return may_be_date && add_moment(out, term.text);
}

static void begin(LavOutput *output) {
    lav_buf_puts(&output->text, LAV_BYTE_ORDER_MARK);
    for (size_t i = 0; i < output->rows->width; i++) {
        if (i) lav_buf_putc(&output->text, ',');
        add_text(&output->text, "", lav_str(output->rows->names[i]));
    }
    lav_buf_puts(&output->text, "\r\n");
}

/* A spreadsheet would drop the rest, or take the rest of a cell for new ones. An apostrophe may be added to that. */
static LavStatus check_limits(const LavOutput *output, LavError **err) {
    const LavRows *rows = output->rows;
    const char *hint = "Ask for less, or leave out --excel.";
    if (output->count + 1 == MOST_ROWS)
        return lav_fail(err, LAV_ERR_UNSUPPORTED, LAV_NOWHERE, hint,
                        "a spreadsheet holds only %d rows below its header", MOST_ROWS - 1);
    if (rows->width > MOST_COLUMNS)
        return lav_fail(err, LAV_ERR_UNSUPPORTED, LAV_NOWHERE, hint, "a spreadsheet holds only %d columns",
                        MOST_COLUMNS);
    for (size_t i = 0; i < rows->width; i++)
        if (rows->cells[i].text.length >= LONGEST_CELL && utf16_length(rows->cells[i].text) >= LONGEST_CELL)
            return lav_fail(err, LAV_ERR_UNSUPPORTED, LAV_NOWHERE, hint,
                            "%s in row %" PRIu64 " is too long: a spreadsheet's cell holds under %d characters",
                            rows->names[i], output->count + 1, LONGEST_CELL);
    return LAV_OK;
}

static LavStatus row(LavOutput *output, LavError **err) {
    LAV_TRY(check_limits(output, err));
    const LavRows *rows = output->rows;
    LavBuf *out = &output->text;
    for (size_t i = 0; i < rows->width; i++) {
        LavTerm term = rows->cells[i];
        if (i) lav_buf_putc(out, ',');
        if (term.type == LAV_TYPE_NONE) {
            if (rows->width == 1) lav_buf_puts(out, "\"\""); /* readers skip a blank line */
        } else if (!add_value(out, term, rows->whole ? rows->whole[i].typing : LAV_TYPING_FULL)) {
            add_text(out, term.type == LAV_TYPE_BLANK ? "_:" : "", term.text);
        }
    }
    lav_buf_puts(out, "\r\n");
    return LAV_OK;
}

const LavWriter lav_writer_excel = {.begin = begin, .row = row};

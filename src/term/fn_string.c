/* The functions on strings of section 17.4.3, but for those with regular expressions. */
#include <utf8proc.h>

#include "term/cursor.h"
#include "term/evaluator.h"
#include "term/iri.h"
#include "term/number.h"

enum { CAPITAL_I_WITH_DOT = 0x130, DOT_ABOVE = 0x307, CAPITAL_SIGMA = 0x3A3, FINAL_SIGMA = 0x3C2, LONGEST_FOLD = 3 };

static LavTerm string_length(const LavCall *call) {
    LavStr text = call->args[0].text;
    if (!lav_term_is_text(call->args[0])) return (LavTerm){0};
    return lav_integer(call->arena, (int64_t)lav_count_characters(text));
}

static LavStr take_characters(LavStr *rest, int64_t count) {
    const char *start = rest->data;
    for (; count > 0 && rest->length; count--) {
        lav_take(rest, 1);
        lav_take_while(rest, lav_is_continuation);
    }
    return (LavStr){start, (size_t)(rest->data - start)};
}

/* Clamped, far beyond any text, so that two can be added. */
static bool read_position(LavTerm term, int64_t *out) {
    const int64_t far = INT64_MAX / 4;
    LavNumber number;
    if (term.type != LAV_TYPE_INTEGER || !lav_number_read(term, &number)) return false;
    if (!lav_numeral_to_integer(&number.exact, out) || *out > far || *out < -far)
        *out = number.exact.negative ? -far : far;
    return true;
}

static LavTerm substring(const LavCall *call) {
    int64_t start, length = INT64_MAX;
    if (!lav_term_is_text(call->args[0]) || !read_position(call->args[1], &start)) return (LavTerm){0};
    if (call->count == 3 && !read_position(call->args[2], &length)) return (LavTerm){0};
    LavStr rest = call->args[0].text;
    take_characters(&rest, start - 1);
    return lav_term_with_text(call->args[0], take_characters(&rest, start < 1 ? length + start - 1 : length));
}

/* Negative at the end, and for a byte that is not UTF-8. */
static utf8proc_int32_t first_character(LavStr text, size_t *size) {
    utf8proc_int32_t c;
    utf8proc_ssize_t read = utf8proc_iterate((const utf8proc_uint8_t *)text.data, (utf8proc_ssize_t)text.length, &c);
    *size = read > 0 ? (size_t)read : 1;
    return c;
}

static bool is_cased(utf8proc_int32_t c) {
    return c >= 0 && utf8proc_category(c) >= UTF8PROC_CATEGORY_LU && utf8proc_category(c) <= UTF8PROC_CATEGORY_LT;
}

/* utf8proc maps one character to one. Those whose capitals are several, as ß's are, also fold to several. */
static void put_upper(LavBuf *out, utf8proc_int32_t c) {
    utf8proc_int32_t folded[LONGEST_FOLD];
    utf8proc_ssize_t count = utf8proc_decompose_char(c, folded, LONGEST_FOLD, UTF8PROC_CASEFOLD, NULL);
    if (count < 2 || count > LONGEST_FOLD || utf8proc_category(c) == UTF8PROC_CATEGORY_LU)
        lav_buf_put_code(out, utf8proc_toupper(c));
    else
        for (utf8proc_ssize_t i = 0; i < count; i++) lav_buf_put_code(out, utf8proc_toupper(folded[i]));
}

static void put_lower(LavBuf *out, utf8proc_int32_t previous, utf8proc_int32_t c, LavStr rest) {
    size_t size;
    bool ends_word = c == CAPITAL_SIGMA && is_cased(previous) && !is_cased(first_character(rest, &size));
    lav_buf_put_code(out, ends_word ? FINAL_SIGMA : utf8proc_tolower(c));
    if (c == CAPITAL_I_WITH_DOT) lav_buf_put_code(out, DOT_ABOVE);
}

static LavTerm change_case(const LavCall *call) {
    if (!lav_term_is_text(call->args[0])) return (LavTerm){0};
    bool upper = call->function->variant;
    LavBuf *out = lav_evaluator_scratch(call->evaluator);
    LavStr rest = call->args[0].text;
    for (utf8proc_int32_t previous = -1, c; rest.length; previous = c) {
        size_t size;
        c = first_character(rest, &size);
        char byte = *lav_take(&rest, size).data;
        if (size == 1)
            lav_buf_putc(out, (char)(upper ? lav_ascii_upper(byte) : lav_ascii_lower(byte)));
        else if (upper)
            put_upper(out, c);
        else
            put_lower(out, previous, c, rest);
    }
    return lav_term_with_text(call->args[0], lav_evaluator_keep_scratch(call->evaluator));
}

static bool same_language(LavTerm a, LavTerm b) {
    return lav_ascii_equal_in_any_case(lav_str(a.language), lav_str(b.language));
}

/* Section 17.4.3.1.2. */
static bool are_compatible(const LavTerm *args) {
    return lav_term_is_text(args[0]) && (args[1].type == LAV_TYPE_STRING ||
                                         (args[1].type == LAV_TYPE_LANG_STRING && same_language(args[0], args[1])));
}

typedef enum { STARTS, ENDS, CONTAINS, BEFORE, AFTER } Search;

static LavTerm search(const LavCall *call) {
    if (!are_compatible(call->args)) return (LavTerm){0};
    Search kind = (Search)call->function->variant;
    LavStr text = call->args[0].text, part = call->args[1].text;
    if (kind == ENDS && text.length > part.length) lav_take(&text, text.length - part.length);
    if (kind == STARTS || kind == ENDS) return lav_boolean(lav_take_text(&text, part));

    const char *found = memmem(text.data, text.length, part.data, part.length);
    if (kind == CONTAINS) return lav_boolean(found != NULL);
    if (!found) return lav_string(LAV_STR(""));
    LavStr before = lav_take(&text, (size_t)(found - text.data));
    lav_take(&text, part.length);
    return lav_term_with_text(call->args[0], kind == BEFORE ? before : text);
}

static LavTerm encode_for_uri(const LavCall *call) {
    if (!lav_term_is_text(call->args[0])) return (LavTerm){0};
    lav_iri_encode(lav_evaluator_scratch(call->evaluator), call->args[0].text);
    return lav_literal_of(LAV_TYPE_STRING, lav_evaluator_keep_scratch(call->evaluator));
}

static LavTerm concat(const LavCall *call) {
    LavBuf *out = lav_evaluator_scratch(call->evaluator);
    bool alike = call->count > 0;
    for (size_t i = 0; i < call->count; i++) {
        if (!lav_term_is_text(call->args[i])) return (LavTerm){0};
        alike = alike && same_language(call->args[0], call->args[i]);
        if (out->length <= LAV_LONGEST_STRING) lav_buf_add(out, call->args[i].text);
    }
    LavStr text = lav_evaluator_keep_scratch(call->evaluator);
    return alike ? lav_term_with_text(call->args[0], text) : lav_literal_of(LAV_TYPE_STRING, text);
}

/* RFC 4647's basic filtering. */
static LavTerm lang_matches(const LavCall *call) {
    if (call->args[0].type != LAV_TYPE_STRING || call->args[1].type != LAV_TYPE_STRING) return (LavTerm){0};
    LavStr tag = call->args[0].text, range = call->args[1].text;
    if (lav_str_is(range, "*")) return lav_boolean(tag.length > 0);
    return lav_boolean(lav_take_word(&tag, range) && (!tag.length || tag.data[0] == '-'));
}

static const LavFunction functions[] = {
    {"STRLEN", 1, 1, string_length, .type = LAV_TYPE_INTEGER},
    {"SUBSTR", 2, 3, substring, .rule = LAV_RESULT_FIRST_STRING, .numeric_args = 2 | 4},
    {"UCASE", 1, 1, change_case, .rule = LAV_RESULT_FIRST_STRING, .variant = true},
    {"LCASE", 1, 1, change_case, .rule = LAV_RESULT_FIRST_STRING, .variant = false},
    {"STRSTARTS", 2, 2, search, .type = LAV_TYPE_BOOLEAN, .variant = STARTS},
    {"STRENDS", 2, 2, search, .type = LAV_TYPE_BOOLEAN, .variant = ENDS},
    {"CONTAINS", 2, 2, search, .type = LAV_TYPE_BOOLEAN, .variant = CONTAINS},
    {"STRBEFORE", 2, 2, search, .rule = LAV_RESULT_FIRST_STRING, .variant = BEFORE},
    {"STRAFTER", 2, 2, search, .rule = LAV_RESULT_FIRST_STRING, .variant = AFTER},
    {"ENCODE_FOR_URI", 1, 1, encode_for_uri, .type = LAV_TYPE_STRING},
    {"CONCAT", 0, LAV_ANY_COUNT, concat, .rule = LAV_RESULT_ANY_STRING},
    {"langMatches", 2, 2, lang_matches, .type = LAV_TYPE_BOOLEAN},
};

const LavFunctions lav_string_functions = {functions, LAV_COUNT(functions)};

/* I-Regexp has no back references, so PCRE2's automaton can match it in one pass, where backtracking might never end.
 * The work for each character is bounded by the number of states that the automaton has room for. */
#include "source/json/pattern.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

#include "base/buf.h"
#include "term/cursor.h"

enum { MOST_STATES = 1024, FEWEST_STATES = 32, INTS_PER_STATE = 6 };

struct LavJsonPattern {
    bool whole, is_compiled;
    LavBuf expression;
    pcre2_code *code;
    LavPatternOutcome fault; /* why there is no code */
    pcre2_match_data *match;
};

/* Translation. Each function is false if the expression breaks the grammar in section 3. */

/* One character or its escape. Those in `reserved` need the escape. */
static bool translate_character(LavBuf *out, LavStr *rest, const char *reserved) {
    bool escaped = lav_take_char(rest, '\\');
    if (!rest->length) return false;
    char c = *lav_take(rest, 1).data;
    if (escaped ? !lav_ascii_is_one_of(c, "()*+-.?[\\]^{|}nrt") : lav_ascii_is_one_of(c, reserved)) return false;
    if (escaped || ((unsigned char)c < 0x80 && !lav_ascii_is_alphanumeric(c))) lav_buf_putc(out, '\\');
    lav_buf_putc(out, c);
    lav_buf_add(out, lav_take_while(rest, lav_is_continuation));
    return true;
}

static bool is_category(LavStr name) {
    static const char *const families[] = {"Llmotu", "Mcen", "Ndlo", "Pcdefios", "Zlps", "Sckmo", "Ccfno"};
    for (size_t i = 0; i < LAV_COUNT(families); i++)
        if (lav_take_char(&name, families[i][0]))
            return !name.length || (name.length == 1 && lav_ascii_is_one_of(name.data[0], families[i] + 1));
    return false;
}

static bool sees_category(LavStr rest) {
    return lav_take_word(&rest, LAV_STR("\\p{"));
}

static bool translate_category(LavBuf *out, LavStr *rest) {
    LavStr opening = lav_take(rest, strlen("\\p{")), name = lav_take_until(rest, "}");
    lav_buf_printf(out, "%.*s%.*s}", LAV_STR_ARGS(opening), LAV_STR_ARGS(name));
    return is_category(name) && lav_take_char(rest, '}');
}

static bool sees_class_end(LavStr rest) {
    lav_take_char(&rest, '-');
    return lav_take_char(&rest, ']');
}

static bool translate_class_member(LavBuf *out, LavStr *rest) {
    if (sees_category(*rest)) return translate_category(out, rest);
    if (!translate_character(out, rest, "-[]")) return false;
    if (sees_class_end(*rest) || !lav_take_char(rest, '-')) return true;
    lav_buf_putc(out, '-');
    return translate_character(out, rest, "-[]");
}

static bool translate_class(LavBuf *out, LavStr *rest) {
    lav_buf_puts(out, lav_take_char(rest, '^') ? "[^" : "[");
    if (lav_take_char(rest, '-'))
        lav_buf_puts(out, "\\-");
    else if (!translate_class_member(out, rest))
        return false;
    while (!sees_class_end(*rest))
        if (!translate_class_member(out, rest)) return false;
    lav_buf_puts(out, lav_take_char(rest, '-') ? "\\-]" : "]");
    return lav_take_char(rest, ']');
}

/* Any but a group. ^ and $ are anchors, as they are after the mapping to PCRE in section 5.4. */
static bool translate_atom(LavBuf *out, LavStr *rest) {
    if (lav_take_char(rest, '[')) return translate_class(out, rest);
    if (sees_category(*rest)) return translate_category(out, rest);
    const char *special = lav_take_char(rest, '.')   ? "[^\\n\\r]"
                          : lav_take_char(rest, '^') ? "(?:\\A)"
                          : lav_take_char(rest, '$') ? "(?:\\z)"
                                                     : NULL;
    lav_buf_puts(out, special);
    return special || translate_character(out, rest, ")*+?]{}");
}

/* Empty if there is none. */
static LavStr take_quantifier(LavStr *rest) {
    if (rest->length && lav_ascii_is_one_of(rest->data[0], "*+?")) return lav_take(rest, 1);
    LavStr after = *rest;
    if (!lav_take_char(&after, '{') || !lav_take_while(&after, lav_ascii_is_digit).length) return (LavStr){0};
    if (lav_take_char(&after, ',')) lav_take_while(&after, lav_ascii_is_digit);
    return lav_take(rest, lav_take_char(&after, '}') ? rest->length - after.length : 0);
}

/* x+ and x{2,} become xx* and x{2}x*. The automaton would count their repeats, with a state for each count. */
static bool translate_piece(LavBuf *out, LavStr *rest) {
    LavStr atom = *rest;
    if (!translate_atom(out, rest)) return false;
    LavStr quantifier = take_quantifier(rest);
    bool has_minimum = quantifier.length > 2 && quantifier.data[quantifier.length - 2] == ',';
    if (!has_minimum && !lav_str_is(quantifier, "+")) {
        lav_buf_add(out, quantifier);
        return true;
    }
    if (has_minimum) lav_buf_printf(out, "%.*s}", (int)quantifier.length - 2, quantifier.data);
    translate_atom(out, &atom);
    lav_buf_putc(out, '*');
    return true;
}

static bool translate(LavBuf *out, LavStr rest, bool whole) {
    size_t open = 0;
    lav_buf_puts(out, whole ? "(?:" : "(?s:.*)(?:");
    while (rest.length) {
        if (lav_take_char(&rest, '|')) {
            lav_buf_putc(out, '|');
        } else if (lav_take_char(&rest, '(')) {
            open++;
            lav_buf_puts(out, "(?:");
        } else if (open && lav_take_char(&rest, ')')) {
            open--;
            lav_buf_putc(out, ')');
            lav_buf_add(out, take_quantifier(&rest));
        } else if (!translate_piece(out, &rest)) {
            return false;
        }
    }
    lav_buf_puts(out, whole ? ")\\z" : ")");
    return !open;
}

/* Matching */

static LavPatternOutcome compile_fault(int error) {
    if (error == PCRE2_ERROR_HEAP_FAILED) return LAV_PATTERN_NO_MEMORY;
    bool is_backwards = error == PCRE2_ERROR_QUANTIFIER_OUT_OF_ORDER || error == PCRE2_ERROR_CLASS_RANGE_ORDER;
    return is_backwards || error < 0 ? LAV_PATTERN_INVALID : LAV_PATTERN_TOO_COMPLEX;
}

static void compile(LavJsonPattern *pattern, LavStr expression) {
    LavBuf source = {0};
    bool is_valid = translate(&source, expression, pattern->whole);
    pcre2_code_free(pattern->code);
    pattern->code = NULL;
    pattern->expression.length = 0;
    lav_buf_add(&pattern->expression, expression);
    pattern->is_compiled = !source.failed && !pattern->expression.failed;
    pattern->fault = pattern->is_compiled ? LAV_PATTERN_INVALID : LAV_PATTERN_NO_MEMORY;
    if (pattern->is_compiled && is_valid) {
        int error = 0;
        PCRE2_SIZE offset;
        pattern->code = pcre2_compile((PCRE2_SPTR)source.data, source.length,
                                      PCRE2_UTF | PCRE2_ANCHORED | PCRE2_NO_AUTO_POSSESS, &error, &offset, NULL);
        pattern->fault = compile_fault(error);
    }
    lav_buf_free(&source);
}

/* At each character every state is compared with the others, so a longer text is allowed fewer. */
static size_t states_for(size_t length) {
    const uint64_t most_comparisons = UINT64_C(1) << 32;
    size_t states = MOST_STATES;
    while (states > FEWEST_STATES && (uint64_t)states * states * length > most_comparisons) states /= 2;
    return states;
}

LavPatternOutcome lav_json_pattern_try(LavJsonPattern *pattern, LavStr expression, LavStr text) {
    int workspace[MOST_STATES * INTS_PER_STATE];
    LavStr compiled = {pattern->expression.data, pattern->expression.length};
    if (!pattern->is_compiled || !lav_str_equal(compiled, expression)) compile(pattern, expression);
    if (!pattern->code) return pattern->fault;
    int result = pcre2_dfa_match(pattern->code, (PCRE2_SPTR)text.data, text.length, 0, PCRE2_DFA_SHORTEST,
                                 pattern->match, NULL, workspace, states_for(text.length) * INTS_PER_STATE);
    if (result >= 0) return LAV_PATTERN_MATCHES;
    /* Text that isn't UTF-8 is refused when its record is read. */
    bool malformed = result <= PCRE2_ERROR_UTF8_ERR1 && result >= PCRE2_ERROR_UTF8_ERR21;
    return result == PCRE2_ERROR_NOMATCH || malformed ? LAV_PATTERN_DIFFERS : LAV_PATTERN_TOO_COMPLEX;
}

static void release(void *object) {
    LavJsonPattern *pattern = object;
    lav_buf_free(&pattern->expression);
    pcre2_code_free(pattern->code);
    pcre2_match_data_free(pattern->match);
}

LavJsonPattern *lav_json_pattern_new(LavArena *arena, bool whole) {
    LavJsonPattern *pattern = LAV_NEW(arena, LavJsonPattern);
    if (!pattern || !lav_arena_own(arena, pattern, release)) return NULL;
    pattern->whole = whole;
    pattern->match = pcre2_match_data_create(1, NULL);
    return pattern->match ? pattern : NULL;
}

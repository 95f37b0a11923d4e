#include "repair/guess.h"

#include "repair/letters.h"
#include "repair/slip.h"

void lav_add_guess(LavGuessing *g, LavTextStencil from, LavTextStencil to, unsigned needs) {
    if (lav_stencil_holes(from) <= LAV_MOST_HOLES)
        LAV_PUSH(g->arena, &g->guesses, (LavRuleGuess){{.from = from, .to = to}, needs});
}

static LavRepairRule *last_rule(LavGuessing *g) {
    return lav_arena_failed(g->arena) ? NULL : &g->guesses.items[g->guesses.count - 1].rule;
}

void lav_stencil_add_text(LavArena *arena, LavTextStencil *stencil, LavStr text) {
    if (text.length) LAV_PUSH(arena, stencil, (LavStencilPiece){.text = text});
}

LavStencilPiece lav_stencil_add_hole(LavArena *arena, LavTextStencil *pattern, LavHole hole, int digits) {
    LAV_PUSH(arena, pattern, (LavStencilPiece){.hole = hole, .number = digits});
    return (LavStencilPiece){.hole = LAV_HOLE_PART, .number = (int)lav_stencil_holes(*pattern)};
}

static LavTextStencil plain(LavGuessing *g, LavStr text) {
    LavTextStencil stencil = {0};
    lav_stencil_add_text(g->arena, &stencil, text);
    return stencil;
}

static LavTextStencil filtered(LavGuessing *g, LavStencilPiece part, LavFilter filter) {
    LavTextStencil template = {0};
    part.filter = filter;
    LAV_PUSH(g->arena, &template, part);
    return template;
}

static bool is_figure(LavStr text) {
    return text.length && lav_figure_span(text) == text.length;
}

/* Numbers */

/* "bed" stands for "beds" and "bedrooms" too, but "m" not for "miles". */
static void add_suffix(LavGuessing *g, LavTextStencil *pattern, LavStr suffix) {
    enum { SHORTEST_STEM = 2, STEM = 3 };
    size_t spaces = lav_codes_span(suffix, lav_code_is_space);
    LavStr word = {suffix.data + spaces, suffix.length - spaces};
    size_t letters = lav_take_while(&word, lav_ascii_is_letter).length;
    if (letters >= SHORTEST_STEM) suffix.length = spaces + (letters < STEM ? letters : STEM);
    lav_stencil_add_text(g->arena, pattern, suffix);
    if (letters >= SHORTEST_STEM) lav_stencil_add_hole(g->arena, pattern, LAV_HOLE_UNIT, 0);
}

static void guess_filters(LavGuessing *g, LavTextStencil pattern, LavStencilPiece part, LavStr suffix) {
    enum { PERCENT = -2, THOUSAND = 3 };
    for (LavFilterKind kind = LAV_FILTER_PLAIN; kind <= LAV_FILTER_COMMA; kind++)
        lav_add_guess(g, pattern, filtered(g, part, (LavFilter){kind, 0}), LAV_NEEDS_ONE);
    for (int scale = -LAV_MOST_SCALE; scale <= LAV_MOST_SCALE; scale++) {
        bool is_usual = suffix.length && (scale % THOUSAND == 0 || scale == PERCENT);
        if (scale && suffix.length)
            lav_add_guess(g, pattern, filtered(g, part, (LavFilter){LAV_FILTER_SCALE, scale}),
                          is_usual ? LAV_NEEDS_ONE : LAV_NEEDS_TWO);
    }
}

static void guess_number(LavGuessing *g) {
    LavStr suffix = g->before;
    while (suffix.length && !lav_figure_span(suffix)) lav_take(&suffix, 1);
    LavStr prefix = {g->before.data, g->before.length - suffix.length};
    if (!lav_take(&suffix, lav_figure_span(suffix)).length || !is_figure(g->after)) return;
    LavTextStencil same = plain(g, prefix), any = {0};
    LavStencilPiece part = lav_stencil_add_hole(g->arena, &same, LAV_HOLE_NUMBER, 0);
    add_suffix(g, &same, suffix);
    guess_filters(g, same, part, suffix);
    if (prefix.length) lav_stencil_add_hole(g->arena, &any, LAV_HOLE_UNIT, 0);
    part = lav_stencil_add_hole(g->arena, &any, LAV_HOLE_NUMBER, 0);
    if (suffix.length) lav_stencil_add_hole(g->arena, &any, LAV_HOLE_UNIT, 0);
    guess_filters(g, any, part, LAV_STR(""));
}

/* Case and spaces */

static void guess_case(LavGuessing *g) {
    static const struct {
        LavHole hole;
        LavFilterKind filter;
    } ways[] = {{LAV_HOLE_TEXT, LAV_FILTER_TRIM},   {LAV_HOLE_TEXT, LAV_FILTER_LOWER},
                {LAV_HOLE_TEXT, LAV_FILTER_UPPER},  {LAV_HOLE_UPPER, LAV_FILTER_LOWER},
                {LAV_HOLE_LOWER, LAV_FILTER_UPPER}, {LAV_HOLE_UPPER, LAV_FILTER_TITLE},
                {LAV_HOLE_LOWER, LAV_FILTER_TITLE}};
    for (size_t i = 0; i < LAV_COUNT(ways); i++) {
        LavTextStencil pattern = {0};
        LavStencilPiece part = lav_stencil_add_hole(g->arena, &pattern, ways[i].hole, 0);
        lav_add_guess(g, pattern, filtered(g, part, (LavFilter){ways[i].filter, 0}), LAV_NEEDS_ONE);
    }
}

/* Words and whole values */

static bool is_alphanumeric(int32_t code) {
    return lav_code_is_letter(code) || lav_code_is_digit(code);
}

static int32_t take_alphanumeric(LavStr *rest) {
    while (rest->length) {
        int32_t code = lav_take_code(rest);
        if (is_alphanumeric(code)) return utf8proc_tolower(code);
    }
    return 0;
}

/* Its letters come in order in the other, from the first, and it ends with a point or leaves out much. */
static bool abbreviates(LavStr brief, LavStr full) {
    bool has_point = memchr(brief.data, '.', brief.length) != NULL;
    size_t kept = 0, dropped = 0;
    int32_t wanted = take_alphanumeric(&brief);
    for (int32_t code; (code = take_alphanumeric(&full));) {
        if (code != wanted && (!kept || lav_code_is_digit(code))) return false;
        *(code == wanted ? &kept : &dropped) += 1;
        if (code == wanted) wanted = take_alphanumeric(&brief);
    }
    return !wanted && kept && (has_point || !dropped || 2 * dropped >= kept);
}

/* Whether the two are ways to write one thing, and not two things. */
static bool are_spellings(const LavGuessing *g, LavStr old, LavStr new) {
    if (!old.length || !new.length || is_figure(old)) return false;
    if (abbreviates(old, new) || abbreviates(new, old)) return true;
    bool is_rarer = !g->like_after || 2 * g->like_before <= g->like_after;
    return is_rarer && lav_typo(old, new).likeness >= LAV_TYPO;
}

static bool is_placeholder(const LavGuessing *g) {
    return lav_is_placeholder(g->before) || (g->is_among_numbers && !lav_has_code(g->before, lav_code_is_digit));
}

static void guess_whole(LavGuessing *g) {
    bool is_word_for_number = g->is_among_numbers && g->before.length && !lav_has_code(g->before, lav_code_is_digit);
    bool is_clear = g->after.length ? is_word_for_number && !is_placeholder(g) : is_placeholder(g);
    bool is_doubtful = !g->before.length || lav_has_code(g->before, lav_code_is_digit) || is_placeholder(g);
    is_clear |= are_spellings(g, g->before, g->after);
    lav_add_guess(g, plain(g, g->before), plain(g, g->after),
                  is_clear      ? LAV_NEEDS_ONE
                  : is_doubtful ? LAV_NEEDS_SEVERAL
                                : LAV_NEEDS_TWO);
}

static bool splits(LavStr text, size_t at) {
    if (!at || at == text.length) return false;
    return lav_is_continuation(text.data[at]) ||
           (lav_ascii_is_alphanumeric(text.data[at - 1]) && lav_ascii_is_alphanumeric(text.data[at]));
}

/* The words at which the two differ. */
static void narrow(LavStr *a, LavStr *b) {
    size_t start = 0, end = 0, shorter = a->length < b->length ? a->length : b->length;
    while (start < shorter && a->data[start] == b->data[start]) start++;
    while (splits(*a, start) || splits(*b, start)) start--;
    while (start + end < shorter && a->data[a->length - end - 1] == b->data[b->length - end - 1]) end++;
    while (splits(*a, a->length - end) || splits(*b, b->length - end)) end--;
    *a = (LavStr){a->data + start, a->length - start - end};
    *b = (LavStr){b->data + start, b->length - start - end};
}

/* "St" is a street only at the end, so a word is first tied to its place. */
static void guess_at_an_end(LavGuessing *g, LavStr old, LavStr new, unsigned needs) {
    LavStr head = {g->before.data, (size_t)(old.data - g->before.data)};
    size_t tail = g->before.length - head.length - old.length;
    LavTextStencil pattern = {0}, template = {0};
    if (head.length && tail) return;
    LavStr joint = head.length ? (LavStr){old.data - 1, 1} : (LavStr){old.data + old.length, 1};
    joint.length = old.length && lav_ascii_is_one_of(*joint.data, " -_,/");
    if (head.length) LAV_PUSH(g->arena, &template, lav_stencil_add_hole(g->arena, &pattern, LAV_HOLE_TEXT, 0));
    lav_stencil_add_text(g->arena, &pattern, head.length ? joint : old);
    lav_stencil_add_text(g->arena, &pattern, head.length ? old : joint);
    lav_stencil_add_text(g->arena, &template, head.length ? joint : new);
    lav_stencil_add_text(g->arena, &template, head.length ? new : joint);
    if (tail) LAV_PUSH(g->arena, &template, lav_stencil_add_hole(g->arena, &pattern, LAV_HOLE_TEXT, 0));
    lav_add_guess(g, pattern, template, needs);
}

static bool has_ascii_word(LavStr text) {
    for (size_t i = 0; i < text.length; i++)
        if (lav_ascii_is_alphanumeric(text.data[i])) return true;
    return false;
}

static void guess_words(LavGuessing *g) {
    LavStr old = g->before, new = g->after;
    narrow(&old, &new);
    if (!old.length || old.length == g->before.length || lav_has_code(old, lav_code_is_digit)) return;
    bool is_marks = !has_ascii_word(old) && !has_ascii_word(new) && !lav_str_is(old, " ");
    bool is_remark = !new.length &&lav_ascii_is_one_of(lav_str_trim(old).data[0], "([&<");
    unsigned needs = is_marks || is_remark || are_spellings(g, old, new) ? LAV_NEEDS_ONE
                     : new.length                                        ? LAV_NEEDS_SEVERAL
                                                                         : LAV_NEEDS_TWO;
    guess_at_an_end(g, old, new, needs);
    lav_add_guess(g, plain(g, old), plain(g, new), needs);
    if (last_rule(g)) last_rule(g)->is_everywhere = true;
}

void lav_guess_rewritings(LavGuessing *g) {
    if (g->before.length && g->after.length) {
        guess_case(g);
        guess_number(g);
        lav_guess_from_parts(g);
        if (!is_figure(g->before)) guess_words(g);
    }
    guess_whole(g);
}

/* Moves */

/* A code has a hole for each of its words. Other text is told by the receiver's values. */
static LavTextStencil add_moved(LavGuessing *g, LavTextStencil *pattern, LavStr moved) {
    LavTextStencil template = {0};
    bool is_code = !lav_has_code(moved, lav_code_is_small);
    do {
        LavStr word = lav_take_until(&moved, is_code ? " " : "");
        LavHole hole = !is_code ? LAV_HOLE_TEXT : is_figure(word) ? LAV_HOLE_NUMBER : LAV_HOLE_UPPER;
        LAV_PUSH(g->arena, &template, lav_stencil_add_hole(g->arena, pattern, hole, 0));
        LavStr space = lav_take_while(&moved, lav_ascii_is_space);
        lav_stencil_add_text(g->arena, pattern, space);
        lav_stencil_add_text(g->arena, &template, space);
    } while (moved.length);
    return template;
}

void lav_guess_move(LavGuessing *g, const char *receiver, LavStr moved) {
    LavStr rest = g->before;
    bool is_last = lav_take_text(&rest, g->after);
    if (!is_last && !lav_take_text(&rest, moved)) return;
    LavStr second = is_last ? moved : g->after;
    const char *found = memmem(rest.data, rest.length, second.data, second.length);
    if (!found || (g->after.length && found == rest.data)) return;
    LavTextStencil pattern = {0}, kept = {0}, gone = is_last ? (LavTextStencil){0} : add_moved(g, &pattern, moved);
    if (is_last && g->after.length)
        LAV_PUSH(g->arena, &kept, lav_stencil_add_hole(g->arena, &pattern, LAV_HOLE_TEXT, 0));
    lav_stencil_add_text(g->arena, &pattern, lav_take(&rest, (size_t)(found - rest.data)));
    if (is_last) gone = add_moved(g, &pattern, moved);
    if (!is_last) LAV_PUSH(g->arena, &kept, lav_stencil_add_hole(g->arena, &pattern, LAV_HOLE_TEXT, 0));
    lav_take(&rest, second.length);
    lav_stencil_add_text(g->arena, &pattern, rest);
    if (lav_stencil_holes(pattern) > LAV_MOST_HOLES) return;
    LAV_PUSH(g->arena, &g->guesses,
             (LavRuleGuess){{.from = pattern, .to = kept, .receiver = receiver, .moved = gone}, LAV_NEEDS_ONE});
}

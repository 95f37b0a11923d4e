/* Guessing that the right value is made of the wrong one's numbers and words, as a date in another order is. */
#include "repair/guess.h"
#include "repair/letters.h"

enum { MOST_PARTS = 24, PARTS_OF_DATE = 3, LONG_NUMBER = 3, LONGEST_NUMBER = 99 };

typedef enum { MARKS, LETTERS, DIGITS } Kind;

typedef struct {
    LavStr text;
    Kind kind;
    bool is_used;
    LavStencilPiece hole;
} Part;

typedef struct {
    Part items[MOST_PARTS];
    size_t count, numbers;
} Parts;

static bool is_mark(int32_t code) {
    return !lav_code_is_letter(code) && !lav_code_is_digit(code);
}

static bool split(LavStr rest, Parts *out) {
    for (*out = (Parts){0}; rest.length && out->count < MOST_PARTS;) {
        size_t digits = lav_codes_span(rest, lav_code_is_digit), letters = lav_codes_span(rest, lav_code_is_letter);
        LavStr text = lav_take(&rest, digits + letters + lav_codes_span(rest, is_mark));
        out->items[out->count++] = (Part){.text = text, .kind = digits ? DIGITS : letters ? LETTERS : MARKS};
        out->numbers += digits > 0;
        if (digits > LONGEST_NUMBER) return false;
    }
    return !rest.length;
}

/* "20200105" is cut where "2020-01-05" is. */
static void cut_like(Parts *before, const Parts *after) {
    if (before->count != 1 || before->numbers != 1 || after->numbers < 2) return;
    Parts cut = {.numbers = after->numbers};
    LavStr rest = before->items[0].text;
    LAV_EACH (part, *after) {
        if (part.kind != DIGITS) continue;
        if (!lav_take_text(&rest, part.text)) return;
        cut.items[cut.count++] = part;
    }
    if (!rest.length) *before = cut;
}

typedef struct {
    LavGuessing *g;
    Parts before, after;
    int direction; /* in which the next part is sought, from the last that was used */
    size_t last;
    struct {
        Part *source; /* NULL for plain text */
        LavStencilPiece piece;
    } made[2 * MOST_PARTS];
    size_t made_count;
    bool adds_words;
    LavBuf scratch;
} Assembly;

static bool gives(Assembly *a, const Part *part, LavFilter filter, LavStr wanted) {
    a->scratch.length = 0;
    return lav_filter_apply(&a->scratch, filter, part->text) && lav_str_equal(lav_buf_str(&a->scratch), wanted);
}

/* A day of two digits may be padded, although this one needed no zero. */
static bool find_filter(Assembly *a, const Part *part, Part wanted, LavFilter *out) {
    static const LavFilterKind others[] = {LAV_FILTER_NONE, LAV_FILTER_LOWER, LAV_FILTER_UPPER, LAV_FILTER_TITLE,
                                           LAV_FILTER_MONTH};
    bool is_in_date = a->after.numbers >= PARTS_OF_DATE && wanted.text.length == 2;
    bool is_padded = wanted.text.data[0] == '0' && wanted.text.length > part->text.length;
    *out = (LavFilter){LAV_FILTER_PAD, is_in_date || is_padded ? (int)wanted.text.length : 1};
    bool may_pad = is_in_date || is_padded || wanted.text.length < part->text.length;
    if (may_pad && gives(a, part, *out, wanted.text)) return true;
    for (size_t i = 0; i < LAV_COUNT(others); i++)
        if (gives(a, part, *out = (LavFilter){others[i], 0}, wanted.text)) return true;
    return false;
}

static void use(Assembly *a, Part *source, LavStencilPiece piece) {
    a->made[a->made_count].source = source;
    a->made[a->made_count++].piece = piece;
    if (!source) return;
    source->is_used = true;
    a->last = (size_t)(source - a->before.items);
}

static bool use_one(Assembly *a, Part wanted) {
    for (size_t step = 1; step <= a->before.count; step++) {
        size_t offset = a->direction > 0 ? step : a->before.count - step;
        Part *part = &a->before.items[(a->last + offset) % a->before.count];
        LavFilter filter;
        if (part->is_used || part->kind == MARKS || !find_filter(a, part, wanted, &filter)) continue;
        use(a, part, (LavStencilPiece){.filter = filter});
        return true;
    }
    return false;
}

/* As "2053258100" is of "205-325-8100". */
static bool use_several(Assembly *a, LavStr wanted) {
    for (Part *part = a->before.items; part < a->before.items + a->before.count; part++)
        if (part->kind == DIGITS && !part->is_used && lav_take_text(&wanted, part->text))
            use(a, part, (LavStencilPiece){0});
    return !wanted.length;
}

/* False if the right value has a number that the wrong one lacks. */
static bool assemble(Assembly *a) {
    LAV_EACH (wanted, a->after) {
        if (wanted.kind != MARKS && use_one(a, wanted)) continue;
        if (wanted.kind == DIGITS && !use_several(a, wanted.text)) return false;
        if (wanted.kind != DIGITS) use(a, NULL, (LavStencilPiece){.text = wanted.text});
        a->adds_words |= wanted.kind == LETTERS;
    }
    return true;
}

/* Widths tell a year from a day, and say where a number is cut. */
static LavTextStencil make_pattern(Assembly *a) {
    LavTextStencil pattern = {0};
    bool is_cut = a->before.count > 1 && a->before.count == a->before.numbers;
    for (Part *part = a->before.items; part < a->before.items + a->before.count; part++) {
        bool has_width = is_cut || (a->before.numbers >= PARTS_OF_DATE && part->text.length >= LONG_NUMBER);
        if (part->kind == DIGITS) {
            part->hole =
                lav_stencil_add_hole(a->g->arena, &pattern, LAV_HOLE_DIGITS, has_width ? (int)part->text.length : 0);
        } else if (part->is_used) {
            part->hole = lav_stencil_add_hole(a->g->arena, &pattern, LAV_HOLE_WORD, 0);
        } else {
            lav_stencil_add_text(a->g->arena, &pattern, part->text);
        }
    }
    return pattern;
}

static bool have_same_shape(const Parts *a, const Parts *b) {
    if (a->count != b->count) return false;
    LAV_EACH (part, *a) {
        const Part *other = &b->items[part_index];
        if (part.kind != other->kind || (part.kind == MARKS && !lav_str_equal(part.text, other->text))) return false;
        if (part.kind == DIGITS && (part.text.length >= LONG_NUMBER) != (other->text.length >= LONG_NUMBER))
            return false;
    }
    return true;
}

/* 0 if it is no way to write the same value: it changes what words say, or cuts a plain number short. */
static unsigned corrections_needed(const Assembly *a) {
    bool drops_words = false, drops_numbers = false;
    LAV_EACH (part, a->before) {
        drops_words |= part.kind == LETTERS && !part.is_used;
        drops_numbers |= part.kind == DIGITS && !part.is_used;
    }
    if (drops_words && a->adds_words) return 0;
    if (!a->before.numbers)
        return drops_words || a->adds_words             ? 0
               : have_same_shape(&a->before, &a->after) ? LAV_NEEDS_SEVERAL
                                                        : LAV_NEEDS_ONE;
    if (lav_figure_span(a->g->before) == a->g->before.length && lav_figure_span(a->g->after) == a->g->after.length)
        return a->before.count == 1 && a->after.count == 1 ? LAV_NEEDS_ONE : 0;
    if (have_same_shape(&a->before, &a->after)) return LAV_NEEDS_SEVERAL;
    return drops_numbers && a->after.numbers < 2 ? LAV_NEEDS_TWO : LAV_NEEDS_ONE;
}

static void guess(Assembly *a) {
    if (!split(a->g->before, &a->before) || !split(a->g->after, &a->after)) return;
    cut_like(&a->before, &a->after);
    a->last = a->direction > 0 ? a->before.count - 1 : 0;
    unsigned needs = assemble(a) ? corrections_needed(a) : 0;
    if (!needs) return;
    LavTextStencil pattern = make_pattern(a), template = {0};
    for (size_t i = 0; i < a->made_count; i++) {
        LavStencilPiece piece = a->made[i].source ? a->made[i].source->hole : a->made[i].piece;
        piece.filter = a->made[i].piece.filter;
        LAV_PUSH(a->g->arena, &template, piece);
    }
    lav_add_guess(a->g, pattern, template, needs);
}

/* Of "01/01/2020" either number may be the month. The commoner change is the one that reverses the order. */
void lav_guess_from_parts(LavGuessing *g) {
    for (int direction = -1; direction <= 1; direction += 2) {
        Assembly assembly = {.g = g, .direction = direction};
        guess(&assembly);
        if (assembly.scratch.failed) lav_arena_fail(g->arena);
        lav_buf_free(&assembly.scratch);
    }
}

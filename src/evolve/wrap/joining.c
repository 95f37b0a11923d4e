/* An attribute that has been split, and is put together again from pieces of fields and fixed text between them. */
#include "evolve/wrap/match.h"
#include "term/moment.h"

enum {
    EXAMPLES = 3,
    ROUNDS = 4,
    MOST_PIECES = 4,
    LONGEST_GLUE = 3,
    LONGEST_AFFIX = 40,
    MOST_STEPS = 300000,
    MOST_FOUND = 6
};

#define PIECE_COST 5

/* A piece, after some fixed text. */
typedef struct {
    LavStr glue;
    const LavPiece *piece;
} Term;

/* It spells a few earlier values at once, which leaves few ways to do so. */
typedef struct {
    LavMatcher *m;
    LavTarget *target;
    size_t pairs[EXAMPLES], examples;
    Term terms[MOST_PIECES];
    size_t steps, found;
    bool is_borne_out;
} Speller;

typedef struct {
    LavStr texts[EXAMPLES];
} Rest;

static void write_quoted(LavBuf *out, LavStr text) {
    lav_buf_putc(out, '\'');
    for (size_t i = 0; i < text.length; i++)
        lav_buf_printf(out, "%s%c", strchr("'\\", text.data[i]) ? "\\" : "", text.data[i]);
    lav_buf_putc(out, '\'');
}

static void write_piece(LavMatcher *m, LavBuf *out, const LavPiece *piece, LavRecipe *recipe) {
    const char *name = lav_field_name(m, piece->field);
    bool is_listed = false;
    LAV_EACH (input, recipe->ingredients) is_listed |= input.field == piece->field;
    if (!is_listed) LAV_PUSH(m->arena, &recipe->ingredients, (LavIngredient){name, piece->field, NULL});
    lav_buf_puts(out, lav_replace_variable(m->arena, piece->expr, "value", LAV_PHRASE(m->arena, "?%s", name)));
}

/* With `is_lenient`, a later piece that is missing is left out with its glue. */
static LavCandidate joined(const Speller *s, size_t count, LavStr end, bool is_lenient) {
    LavCandidate c = {s->target, .change = "put together", .cost = PIECE_COST * (double)count + is_lenient,
                      .needs_pairs = true, .takes_part = true};
    LavBuf expr = {0};
    lav_buf_puts(&expr, "CONCAT(");
    for (size_t i = 0; i < count; i++) {
        const Term *term = &s->terms[i];
        lav_buf_puts(&expr, !i ? "" : !is_lenient ? ", " : term->glue.length ? ", COALESCE(CONCAT(" : ", COALESCE(");
        if (term->glue.length) write_quoted(&expr, term->glue), lav_buf_puts(&expr, ", ");
        write_piece(s->m, &expr, term->piece, &c.recipe);
        if (i && is_lenient) lav_buf_puts(&expr, term->glue.length ? "), '')" : ", '')");
        c.cost += 0.01 * (double)strlen(term->piece->expr);
    }
    if (end.length) lav_buf_puts(&expr, ", "), write_quoted(&expr, end);
    lav_buf_putc(&expr, ')');
    c.recipe.expr = lav_or_empty(lav_buf_finish(&expr, s->m->arena));
    return c;
}

static bool share_start(const Speller *s, const Rest *rest, size_t length) {
    for (size_t i = 0; i < s->examples; i++)
        if (rest->texts[i].length < length || memcmp(rest->texts[i].data, rest->texts[0].data, length) != 0)
            return false;
    return length == 0 || (unsigned char)rest->texts[0].data[length - 1] >= ' ';
}

static bool take_piece(const Speller *s, const LavPiece *piece, size_t glue, Rest *rest) {
    for (size_t i = 0; i < s->examples; i++) {
        const LavDatum *datum = lav_only_datum(&piece->texts, s->pairs[i]);
        LavStr *text = &rest->texts[i];
        if (!datum || glue + datum->text.length > text->length ||
            memcmp(text->data + glue, datum->text.data, datum->text.length) != 0)
            return false;
        *text = (LavStr){text->data + glue + datum->text.length, text->length - glue - datum->text.length};
    }
    return true;
}

static bool finish(Speller *s, const Rest *rest, size_t count) {
    LavStr end = rest->texts[0];
    for (size_t i = 0; i < s->examples; i++)
        if (!lav_str_equal(rest->texts[i], end)) return false;
    if (!count || end.length > LONGEST_AFFIX || (count == 1 && !end.length && !s->terms[0].glue.length)) return false;
    s->found++;
    if (lav_consider(s->m, joined(s, count, end, false)) < LAV_MOSTLY) return true;
    s->is_borne_out = true;
    if (count > 1) lav_consider(s->m, joined(s, count, end, true));
    return true;
}

static void spell(Speller *s, Rest rest, size_t count) {
    if ((finish(s, &rest, count) && !rest.texts[0].length) || count == MOST_PIECES) return;
    for (size_t glue = 0; glue <= (count ? LONGEST_GLUE : LONGEST_AFFIX) && share_start(s, &rest, glue); glue++) {
        LAV_EACH (field, s->m->sample->fields) {
            const LavPieces *pieces = lav_pieces_of(s->m, s->target->teacher, field_index);
            for (size_t i = 0; i < pieces->count && s->found < MOST_FOUND && s->steps++ < MOST_STEPS; i++) {
                Rest after = rest;
                if (!take_piece(s, &pieces->items[i], glue, &after)) continue;
                size_t found = s->found;
                s->terms[count] = (Term){{rest.texts[0].data, glue}, &pieces->items[i]};
                spell(s, after, count + 1);
                if (s->found > found) break; /* the field's later pieces only say the same at more length */
            }
        }
    }
}

/* The next pairs that have one value, each another. False if there are none. */
static bool next_examples(Speller *s, size_t *pair, Rest *out) {
    const LavPairing *pairing = &s->target->teacher->pairing;
    for (s->examples = 0; s->examples < EXAMPLES && *pair < pairing->count && *pair < LAV_SCREENED_ROWS; ++*pair) {
        const LavDatum *datum = lav_only_datum(s->target->known.series, pairing->partners[*pair]);
        if (!datum || (s->examples && lav_str_equal(datum->text, out->texts[s->examples - 1]))) continue;
        s->pairs[s->examples] = *pair;
        out->texts[s->examples++] = datum->text;
    }
    return s->examples > 1;
}

/* Dates from numbers, which lack the zeros of a date's text */

static const LavPiece *find_number(LavMatcher *m, LavTarget *target, size_t part) {
    const LavPairing *pairing = &target->teacher->pairing;
    LAV_EACH (field, m->sample->fields) {
        const LavPieces *pieces = lav_pieces_of(m, target->teacher, field_index);
        size_t compared = 0, same = 0;
        for (size_t i = 0; pieces->count && i < pairing->count && i < LAV_SCREENED_ROWS; i++) {
            const LavDatum *earlier = lav_only_datum(target->known.series, pairing->partners[i]),
                           *later = lav_only_datum(&pieces->items->texts, i);
            LavMoment moment;
            LavScaled number;
            if (!earlier || !later || !lav_moment_read(earlier->text, LAV_TYPE_DATE, &moment)) continue;
            compared++;
            same += lav_scaled_read(later->text, &number) &&
                    number.units == (int[]){moment.year, moment.month, moment.day}[part];
        }
        if (same && (double)same >= LAV_MOSTLY * (double)compared) return pieces->items;
    }
    return NULL;
}

static void try_numbers(Speller *s) {
    static const char *format[] = {"%Y-%m-%d"};
    enum { YEAR_MONTH_DAY = 3 };
    for (size_t part = 0; part < YEAR_MONTH_DAY; part++)
        if (!(s->terms[part] = (Term){{"-", part > 0}, find_number(s->m, s->target, part)}).piece) return;
    LavCandidate c = joined(s, YEAR_MONTH_DAY, LAV_STR(""), false);
    c.recipe.date_formats = (LavTexts){format, 1, 0};
    s->is_borne_out = lav_consider(s->m, c) >= LAV_MOSTLY;
}

void lav_invent_joining(LavMatcher *m, LavTarget *target) {
    Speller s = {m, .target = target};
    Rest rest;
    size_t pair = 0;
    if (lav_target_type(target) == LAV_TYPE_DATE) try_numbers(&s);
    /* An example may have been updated, so several are tried. */
    for (int round = 0; round < ROUNDS && !s.is_borne_out && next_examples(&s, &pair, &rest); round++) {
        s.steps = s.found = 0;
        spell(&s, rest, 0);
    }
}

/* An attribute that has been merged into a field with others, and is now a piece of its text. */
#include "evolve/wrap/match.h"
#include "term/cursor.h"

enum { MOST_SEPARATORS = 3, LONGEST_SEPARATOR = 3, LONGEST_CUT = 200, EXAMPLES = 8 };

#define PART_COST 6
#define BACKSLASH "\\\\" /* in a SPARQL string */

static bool is_sign(char c) {
    return c >= ' ' && !lav_ascii_is_alphanumeric(c) && !lav_ascii_is_one_of(c, "'\\\x7F");
}

static bool is_no_sign(char c) {
    return !is_sign(c);
}

static bool is_in_most(const LavSeries *texts, const char *separator) {
    size_t having = 0;
    LAV_EACH (row, texts->rows) having += row.count && strstr(row.items->text.data, separator);
    return 2 * having > texts->values;
}

/* The runs of signs in its first values that most values have. A decimal point and a minus come last. */
static LavTexts separators_in(LavArena *arena, const LavSeries *texts) {
    LavTexts found = {0}, ordered = {0};
    size_t examples = 0;
    LAV_EACH (row, texts->rows) {
        if (!row.count || row.items->text.length > LONGEST_CUT || examples++ >= EXAMPLES) continue;
        for (LavStr rest = row.items->text; lav_take_while(&rest, is_no_sign), rest.length;) {
            LavStr run = lav_take_while(&rest, is_sign);
            if (run.length > 1 && run.data[run.length - 1] == '-' && rest.length && lav_ascii_is_digit(*rest.data))
                run.length--;
            const char *text = run.length <= LONGEST_SEPARATOR ? lav_str_copy(arena, run).data : NULL;
            if (text && is_in_most(texts, text)) lav_texts_add_new(arena, &found, text);
        }
        if (row.items->text.length > 10 && row.items->text.data[10] == 'T' && is_in_most(texts, "T"))
            lav_texts_add_new(arena, &found, "T");
    }
    for (int late = 0; late < 2; late++)
        LAV_EACH (text, found)
            if (late == (!text[1] && lav_ascii_is_one_of(*text, ".-")) && ordered.count < MOST_SEPARATORS)
                LAV_PUSH(arena, &ordered, text);
    return ordered;
}

static const char *as_pattern(LavArena *arena, const char *text) {
    LavBuf pattern = {0};
    for (; *text; text++)
        lav_buf_printf(&pattern, "%s%c", lav_ascii_is_one_of(*text, ".?*+{}()[]|^$") ? BACKSLASH : "", *text);
    return lav_or_empty(lav_buf_finish(&pattern, arena));
}

static void add_piece(LavMatcher *m, const LavTeacher *teacher, LavPieces *pieces, const LavSampledField *field,
                      const char *expr) {
    LavPiece piece = {field, .expr = expr ? expr : "?value"};
    lav_arena_reset(m->scratch);
    LavSeries tried =
        lav_try_recipe(m->scratch, &teacher->trial, &(LavRecipe){field, .expr = expr}, NULL, lav_screened_rows(m));
    if (expr && !tried.values) return;
    LAV_EACH (row, tried.rows) {
        LavTerm first = row.count == 1 ? lav_string(row.items->text) : (LavTerm){0};
        lav_series_add(m->arena, &piece.texts, &first, 1);
    }
    if (piece.texts.rows.count == lav_screened_rows(m)) LAV_PUSH(m->arena, pieces, piece);
}

static bool are_numbers(const LavSeries *texts) {
    LavNumeral numeral;
    LAV_EACH (row, texts->rows)
        if (row.count && (*row.items->text.data == '+' || !lav_numeral_read(row.items->text, &numeral))) return false;
    return true;
}

#define ADD(...) add_piece(m, teacher, pieces, field, LAV_PHRASE(m->arena, __VA_ARGS__))

const LavPieces *lav_pieces_of(LavMatcher *m, LavTeacher *teacher, size_t index) {
    static const LavPieces none;
    if (!teacher->pieces && !(teacher->pieces = LAV_NEW_ARRAY(m->arena, LavPieces, m->sample->fields.count)))
        return &none;
    const LavSampledField *field = m->sample->fields.items[index];
    LavPieces *pieces = &teacher->pieces[index];
    if (pieces->count) return pieces;
    add_piece(m, teacher, pieces, field, NULL);
    if (!pieces->count || are_numbers(&pieces->items[0].texts)) return pieces;
    LavTexts separators = separators_in(m->arena, &pieces->items[0].texts);
    LAV_EACH (one, separators) {
        const char *pattern = as_pattern(m->arena, one);
        ADD("STRBEFORE(?value, '%s')", one);
        ADD("STRAFTER(?value, '%s')", one);
        ADD("REPLACE(?value, '%s.*', '')", pattern);
        ADD("REPLACE(?value, '^.*%s', '')", pattern);
        ADD("REPLACE(?value, '^(.*)%s.*', '$1')", pattern);
        LAV_EACH (other, separators) {
            ADD("STRBEFORE(STRAFTER(?value, '%s'), '%s')", one, other);
            if (other != one) ADD("STRBEFORE(REPLACE(?value, '^.*%s', ''), '%s')", pattern, other);
        }
        ADD("STRBEFORE(STRAFTER(STRAFTER(?value, '%s'), '%s'), '%s')", one, one, one);
        ADD("STRAFTER(STRAFTER(?value, '%s'), '%s')", one, one);
    }
    ADD("REPLACE(?value, '[^0-9.-]', '')");
    return pieces;
}

/* Whether it is worth a trial: as text it is the earlier value in some pairs, or it is a number or a date. */
static bool may_be(const LavTarget *target, const LavPiece *piece, const LavPiece *whole) {
    const LavPairing *pairing = &target->teacher->pairing;
    size_t same = 0, numbers = 0, cut = 0;
    for (size_t i = 0; i < pairing->count && i < piece->texts.rows.count; i++) {
        const LavDatum *earlier = lav_only_datum(target->known.series, pairing->partners[i]),
                       *later = lav_only_datum(&piece->texts, i);
        const LavDatum *uncut = lav_only_datum(&whole->texts, i);
        if (!earlier || !later || !uncut) continue;
        same += earlier->loose == later->loose;
        numbers += lav_ascii_is_digit(later->text.data[later->text.length - 1]);
        cut += later->text.length < uncut->text.length;
    }
    return cut && (target->known.places.count ? 2 * numbers > cut : 4 * same > cut);
}

static bool have_one_length(const LavSeries *series) {
    size_t length = 0;
    LAV_EACH (row, series->rows) {
        if (row.count && length && lav_count_characters(row.items->text) != length) return false;
        if (row.count) length = lav_count_characters(row.items->text);
    }
    return true;
}

/* At the same place in every value, as in a code. */
static void try_fixed_place(LavMatcher *m, LavCandidate c, const LavPiece *whole) {
    const LavPairing *pairing = &c.target->teacher->pairing;
    bool has_one_length = have_one_length(c.target->known.series);
    for (size_t i = 0; i < pairing->count && i < 2; i++) {
        const LavDatum *earlier = lav_only_datum(c.target->known.series, pairing->partners[i]),
                       *later = lav_only_datum(&whole->texts, i);
        const char *at = earlier && later ? strstr(later->text.data, earlier->text.data) : NULL;
        if (!at || earlier->text.length == later->text.length || (at[earlier->text.length] && !has_one_length))
            continue;
        size_t start = 1 + lav_count_characters((LavStr){later->text.data, (size_t)(at - later->text.data)});
        c.recipe.expr = at[earlier->text.length] ? LAV_PHRASE(m->arena, "SUBSTR(?value, %zu, %zu)", start,
                                                              lav_count_characters(earlier->text))
                                                 : LAV_PHRASE(m->arena, "SUBSTR(?value, %zu)", start);
        c.cost += 3;
        if (lav_consider(m, c) >= LAV_MOSTLY) return;
    }
}

void lav_invent_parts(LavMatcher *m, LavCandidate c) {
    const LavPieces *pieces = lav_pieces_of(m, c.target->teacher, LAV_INDEX_OF(m->sample->fields, c.recipe.field));
    c.change = "merged with more";
    c.cost = PART_COST;
    c.needs_pairs = c.takes_part = true;
    for (size_t i = 1; i < pieces->count; i++) {
        if (!may_be(c.target, &pieces->items[i], pieces->items)) continue;
        LavCandidate part = c;
        part.recipe.expr = pieces->items[i].expr;
        part.cost += 0.01 * (double)i;
        if (lav_consider(m, part) < LAV_MOSTLY && lav_type_is_numeric(lav_target_type(c.target)))
            lav_invent_factor(m, part);
    }
    if (pieces->count && (!lav_type_is_numeric(lav_target_type(c.target)) || !are_numbers(&pieces->items->texts)))
        try_fixed_place(m, c, pieces->items);
}

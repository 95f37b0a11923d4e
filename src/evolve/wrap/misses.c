/* The pairs in which a recipe does not give the earlier value. Updates are scattered. Misses that follow a rule show
 * that the recipe is right for only some rows. */
#include "evolve/wrap/match.h"
#include "term/cursor.h"

enum { FEWEST_OF_A_KIND = 3, LONG_ENOUGH = 4 };

#define CENTURY (36524.25 * 86400)
#define FEW 0.02 /* of the pairs */

typedef struct {
    size_t spoilt; /* the fields have a value, and the steps make nothing of it */
    size_t miscut; /* the earlier value is there in the field, or all that was joined is there in the earlier */
    size_t scaled; /* by a power of ten, or by the sign */
    size_t other_century;
    size_t all;
    LAV_VEC(double) offsets;
} Misses;

static bool is_value(const LavCandidate *c, const LavSampledField *field, size_t row) {
    const LavWrapper *like = c->target->teacher->trial.like;
    const LavField *cell = &field->cells[row];
    return cell->count && cell->values[0].data && !(like && lav_texts_have(like->missing, cell->values[0]));
}

static bool has_input(const LavCandidate *c, size_t row) {
    LAV_EACH (input, c->recipe.ingredients)
        if (!input.steps && is_value(c, input.field, row)) return true;
    return c->recipe.field && is_value(c, c->recipe.field, row);
}

static bool has_phrase(LavStr text, LavStr phrase) {
    for (const char *at = text.data, *end = at + text.length;
         at && (at = memmem(at, (size_t)(end - at), phrase.data, phrase.length)); at++)
        if ((at == text.data || !lav_ascii_is_alphanumeric(at[-1])) &&
            (at + phrase.length == end || !lav_ascii_is_alphanumeric(at[phrase.length])))
            return true;
    return false;
}

static bool is_miscut(const LavCandidate *c, size_t row, LavStr earlier) {
    if (c->recipe.field) return earlier.length && has_phrase(lav_only_value(&c->recipe.field->cells[row]), earlier);
    LAV_EACH (input, c->recipe.ingredients) {
        LavStr part = lav_only_value(&input.field->cells[row]);
        if (part.data && !has_phrase(earlier, part)) return false;
    }
    return true;
}

static void note_numbers(LavArena *arena, const LavCandidate *c, const LavDatum *earlier, const LavDatum *later,
                         Misses *out) {
    double power = log10(fabs(later->place / earlier->place)), gap = later->place - earlier->place;
    if (isnan(gap)) return;
    LAV_PUSH(arena, &out->offsets, gap);
    if (!lav_type_is_numeric(lav_target_type(c->target))) {
        out->other_century += fabs(fabs(gap) / CENTURY - 1) < 0.001;
    } else {
        out->scaled += fabs(earlier->place) >= 10 && fabs(power - round(power)) < 0.001 &&
                       (round(power) != 0 || later->place == -earlier->place);
    }
}

static Misses find_misses(const LavMatcher *m, const LavCandidate *c, const LavSeries *series) {
    const LavPairing *pairing = &c->target->teacher->pairing;
    Misses misses = {0};
    for (size_t i = 0; i < pairing->count && i < series->rows.count; i++) {
        LavData earlier = c->target->known.series->rows.items[pairing->partners[i]], later = series->rows.items[i];
        misses.spoilt += earlier.count && !later.count && has_input(c, pairing->order[i]);
        if (earlier.count != 1 || later.count != 1 || lav_data_agree(earlier, later, c->slack)) continue;
        misses.all++;
        if (c->takes_part && c->needs_pairs && is_miscut(c, pairing->order[i], earlier.items->text))
            misses.miscut += earlier.items->text.length >= LONG_ENOUGH ? 2 : 1; /* a short one may be there by chance */
        note_numbers(m->scratch, c, earlier.items, later.items, &misses);
    }
    return misses;
}

/* Nearly all are off by the same, though they differ among themselves, as times in another zone do. */
static bool are_offset(const LavCandidate *c, Misses *misses) {
    size_t count = misses->offsets.count;
    if ((double)count < LAV_MOSTLY * (double)c->agreement.compared || c->target->known.is_coded ||
        count < LAV_ENOUGH_PAIRS)
        return false;
    LAV_SORT(misses->offsets, lav_compare_doubles);
    double low = misses->offsets.items[count / 10], high = misses->offsets.items[count - 1 - count / 10];
    bool is_zone =
        !lav_type_is_numeric(lav_target_type(c->target)) && low * high > 0 && high - low == 3600; /* summer time */
    return high - low <= 1e-9 * fabs(high) || is_zone;
}

const char *lav_pattern_of_misses(const LavMatcher *m, const LavCandidate *c, const LavSeries *series) {
    Misses misses = find_misses(m, c, series);
    bool is_as_before = c->is_same_path && c->is_inherited;
    if (!is_as_before && misses.spoilt > 1 && (double)misses.spoilt > FEW * (double)c->agreement.compared)
        return LAV_PHRASE(m->arena, "it makes nothing of %zu values", misses.spoilt);
    if (misses.miscut > 1) return "some values are cut or joined wrongly";
    if (misses.other_century) return "some dates fall in another century";
    if (misses.scaled >= FEWEST_OF_A_KIND && 2 * misses.scaled > misses.all)
        return "some values have another sign or unit";
    return are_offset(c, &misses) ? "all the values are off by the same" : NULL;
}

/* What the field has in a pair that had no value; else no text. */
static LavStr gained_in(const LavCandidate *c, size_t pair) {
    const LavPairing *pairing = &c->target->teacher->pairing;
    bool is_gained = !c->target->known.series->rows.items[pairing->partners[pair]].count &&
                     is_value(c, c->recipe.field, pairing->order[pair]);
    return is_gained ? lav_only_value(&c->recipe.field->cells[pairing->order[pair]]) : (LavStr){0};
}

/* Any other word has filled the gaps. */
static bool may_mean_nothing(LavStr word) {
    static const char *const words[] = {"n/a",     "na",        "nan",     "null", "nil", "none",
                                        "unknown", "undefined", "missing", "?",    NULL};
    size_t nines = 0;
    while (nines < word.length && word.data[nines] == '9') nines++;
    return lav_ascii_is_any_of(word, words) || (word.length && *word.data == '-') ||
           (nines > 1 && nines == word.length);
}

LavStr lav_new_word_for_nothing(const LavCandidate *c) {
    size_t pairs = c->recipe.field ? c->target->teacher->pairing.count : 0, gained = 0, same = 0, lead = 0;
    LavStr word = {0}, text;
    /* Boyer and Moore's vote gives the only value that could have a majority. */
    for (size_t i = 0; i < pairs; i++) {
        if (!(text = gained_in(c, i)).data) continue;
        if (!lead) word = text;
        lead = lav_str_equal(text, word) ? lead + 1 : lead - 1;
        gained++;
    }
    for (size_t i = 0; gained && i < pairs; i++) same += lav_str_equal(gained_in(c, i), word);
    bool is_usual = same >= FEWEST_OF_A_KIND && (double)same >= LAV_MOSTLY * (double)gained;
    return is_usual && may_mean_nothing(word) && !lav_was_a_value(c->target, word) ? word : (LavStr){0};
}

/* The same value, written otherwise: a date's format, a text's case or zeros, a list in one cell. */
#include "base/ascii.h"
#include "evolve/wrap/dates.h"
#include "evolve/wrap/draft.h"
#include "evolve/wrap/match.h"

#define FORMAT_COST (-0.25) /* better than to leave the format to be told from each document */
#define UNIX_COST 2
#define SPELLING_COST 3
#define ALIKE 0.7

enum { SURE_SEPARATORS = 3 }; /* which seldom stand inside one value */

/* Dates */

/* The least and the greatest count of seconds that is taken for a time without proof: from 1990 to 2100. */
#define EARLIEST 6.3e8
#define LATEST 4.1e9

static void try_unix_time(LavMatcher *m, LavCandidate c) {
    static const char *whole[] = {"%s"}, *exact[] = {"%s", "%s.%f"};
    LavScaled number = {0};
    double most = 0;
    bool has_fraction = false;
    for (size_t row = 0; row < m->sample->rows; row++) {
        const LavField *cell = &c.recipe.field->cells[row];
        if (!cell->count || !lav_scaled_read(cell->values[0], &number)) continue;
        has_fraction |= number.scale > 0;
        most = fmax(most, fabs((double)number.units) / pow(10, number.scale));
    }
    if (most == 0) return;
    bool has_milliseconds = most > 10 * LATEST;
    c.change = has_milliseconds ? "in Unix milliseconds" : "in Unix time";
    c.cost = UNIX_COST;
    c.needs_pairs = most < EARLIEST || most > 1000 * LATEST;
    c.recipe.expr = has_milliseconds ? "?value / 1000" : NULL;
    c.recipe.date_formats = has_milliseconds || has_fraction ? (LavTexts){exact, 2, 0} : (LavTexts){whole, 1, 0};
    lav_consider(m, c);
}

void lav_invent_dates(LavMatcher *m, LavCandidate base) {
    LavDateReadings readings = lav_date_formats_of(m->arena, m->sample, base.recipe.field);
    LAV_EACH (formats, readings) {
        LavCandidate c = base;
        c.recipe.date_formats = formats;
        c.change = "in another date format";
        c.cost = FORMAT_COST;
        lav_consider(m, c);
    }
    if (readings.count) return;
    try_unix_time(m, base);
    if (lav_target_type(base.target) != LAV_TYPE_DATE) return;
    base.recipe.expr = "SUBSTR(?value, 1, 10)";
    base.change = "with a time of day";
    base.cost = UNIX_COST;
    base.takes_part = true;
    lav_consider(m, base);
}

/* Text */

static void try_expr(LavMatcher *m, LavCandidate c, const char *expr, const char *change) {
    c.recipe.expr = expr;
    c.change = change;
    c.cost = SPELLING_COST;
    c.needs_pairs = true;
    lav_consider(m, c);
}

static bool has_separator(const LavMatcher *m, const LavSampledField *field, const char *separator) {
    for (size_t row = 0; row < m->sample->rows; row++) {
        LavStr text = lav_only_value(&field->cells[row]);
        if (text.data && strstr(text.data, separator)) return true;
    }
    return false;
}

/* A merge has as many parts in every row, and they are of different kinds. */
static bool is_list_of_its_like(LavMatcher *m, const LavCandidate *c) {
    const LavTarget *target = c->target;
    lav_arena_reset(m->scratch);
    LavSeries members =
        lav_try_recipe(m->scratch, &target->teacher->trial, &c->recipe, target->feature, lav_screened_rows(m));
    LavAgreement agreement = lav_agreement(m->scratch, &target->known, &target->teacher->pairing, &members, 0);
    size_t length = 0;
    bool varies = false;
    LAV_EACH (row, members.rows) {
        varies |= length && row.count && row.count != length;
        if (row.count) length = row.count;
    }
    return varies && !members.unreadable && lav_agreed_share(&agreement) >= LAV_MOSTLY &&
           lav_likeness(m->scratch, &target->known, &members).alike >= ALIKE;
}

static size_t agreed_with(LavMatcher *m, const LavTarget *target, LavRecipe recipe) {
    lav_arena_reset(m->scratch);
    LavSeries values = lav_try_recipe(m->scratch, &target->teacher->trial, &recipe, target->feature, m->sample->rows);
    return lav_agreement(m->scratch, &target->known, &target->teacher->pairing, &values, 0).agreed;
}

/* A name or two that have grown past a comma make no list. */
static bool splitting_explains(LavMatcher *m, const LavCandidate *c) {
    enum { ENOUGH = 3, SMALL_SHARE = 10 };
    LavRecipe whole = c->recipe;
    whole.split = (LavStr){0};
    size_t with = agreed_with(m, c->target, c->recipe), without = agreed_with(m, c->target, whole);
    return with > without && (with - without >= ENOUGH || (with - without) * SMALL_SHARE >= with);
}

bool lav_invent_list(LavMatcher *m, LavCandidate c) {
    static const char *const separators[] = {",", ";", "|", "/", " "};
    bool had_lists = c.target->known.series->has_lists, is_list = false;
    for (size_t i = 0; i < (had_lists ? LAV_COUNT(separators) : c.kinship >= LAV_FAIRLY ? SURE_SEPARATORS : 0); i++) {
        c.recipe.split = lav_str(separators[i]);
        if (!has_separator(m, c.recipe.field, separators[i])) continue;
        if (!had_lists && !(is_list_of_its_like(m, &c) && splitting_explains(m, &c))) continue;
        try_expr(m, c, NULL, "as a list in one cell");
        is_list = !had_lists;
    }
    return is_list;
}

/* An earlier value whose pair has it too, but not to the letter. */
static const LavDatum *find_respelt(const LavMatcher *m, const LavCandidate *c) {
    const LavPairing *pairing = &c->target->teacher->pairing;
    const LavSeries *texts = lav_texts_of(m, c->recipe.field);
    for (size_t i = 0; i < pairing->count; i++) {
        LavData earlier = c->target->known.series->rows.items[pairing->partners[i]],
                later = texts->rows.items[pairing->order[i]];
        if (earlier.count && later.count && earlier.items->loose == later.items->loose &&
            !lav_str_equal(earlier.items->text, later.items->text))
            return earlier.items;
    }
    return NULL;
}

/* That of all its values, if they are all digits; else 0. */
static size_t width_of_digits(const LavSeries *series) {
    size_t width = 0;
    LAV_EACH (row, series->rows) {
        for (size_t i = 0; i < row.count; i++) {
            LavStr text = row.items[i].text;
            if (strspn(text.data, "0123456789") < text.length || (width && text.length != width)) return 0;
            width = text.length;
        }
    }
    return width;
}

/* Codes of one width that have become numbers get their zeros back, even if no shared instance had any. */
static void try_zeros(LavMatcher *m, LavCandidate c) {
    size_t width = c.target->known.series->values >= LAV_ENOUGH_PAIRS ? width_of_digits(c.target->known.series) : 0;
    bool has_shorter = false;
    LAV_EACH (row, lav_texts_of(m, c.recipe.field)->rows)
        has_shorter |= row.count && row.items->text.length < width && lav_ascii_is_digit(*row.items->text.data);
    if (!has_shorter) return;
    c.recipe.expr = LAV_PHRASE(m->arena, "CONCAT(SUBSTR('%0*d', STRLEN(?value) + 1), ?value)", (int)width, 0);
    c.change = "without its zeros in front";
    c.cost = -SPELLING_COST;
    lav_consider(m, c);
}

void lav_invent_spellings(LavMatcher *m, LavCandidate base) {
    if (lav_target_type(base.target) != LAV_TYPE_STRING) return;
    try_zeros(m, base);
    const LavDatum *example = find_respelt(m, &base);
    if (example && base.target->known.are_numbers) try_expr(m, base, "xsd:decimal(?value)", "with more zeros");
    if (!example || base.target->known.are_numbers) return;
    try_expr(m, base, "LCASE(?value)", "in another case");
    try_expr(m, base, "UCASE(?value)", "in another case");
    try_expr(m, base, "CONCAT(UCASE(SUBSTR(?value, 1, 1)), LCASE(SUBSTR(?value, 2)))", "in another case");
}

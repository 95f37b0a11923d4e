/* The same value, written otherwise: a date's format, a text's case or zeros, a list in one cell. */
#include "base/ascii.h"
#include "evolve/wrap/dates.h"
#include "evolve/wrap/draft.h"
#include "evolve/wrap/match.h"

#define FORMAT_COST (-0.25) /* better than to leave the format to be told from each document */
#define UNIX_COST 2
#define SPELLING_COST 3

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

static void try_splits(LavMatcher *m, LavCandidate c) {
    static const char *const separators[] = {",", ";", "|", "/", " "};
    for (size_t i = 0; i < LAV_COUNT(separators); i++) {
        if (!has_separator(m, c.recipe.field, separators[i])) continue;
        c.recipe.split = lav_str(separators[i]);
        try_expr(m, c, NULL, "as a list in one cell");
    }
}

/* An earlier value whose pair has it too, but not to the letter. */
static const LavDatum *find_respelt(const LavMatcher *m, const LavCandidate *c) {
    const LavPairing *pairing = &c->target->teacher->pairing;
    const LavSeries *texts = &m->texts[LAV_INDEX_OF(m->sample->fields, c->recipe.field)];
    for (size_t i = 0; i < pairing->count; i++) {
        LavData earlier = c->target->known.series->rows.items[pairing->partners[i]],
                later = texts->rows.items[pairing->order[i]];
        if (earlier.count && later.count && earlier.items->loose == later.items->loose &&
            !lav_str_equal(earlier.items->text, later.items->text))
            return earlier.items;
    }
    return NULL;
}

void lav_invent_spellings(LavMatcher *m, LavCandidate base) {
    if (base.target->known.series->has_lists) try_splits(m, base);
    const LavDatum *example = lav_target_type(base.target) == LAV_TYPE_STRING ? find_respelt(m, &base) : NULL;
    if (!example) return;
    int width = (int)example->text.length;
    if (strspn(example->text.data, "0123456789") < example->text.length) {
        try_expr(m, base, "LCASE(?value)", "in another case");
        try_expr(m, base, "UCASE(?value)", "in another case");
        try_expr(m, base, "CONCAT(UCASE(SUBSTR(?value, 1, 1)), LCASE(SUBSTR(?value, 2)))", "in another case");
    } else if (example->text.data[0] == '0') {
        try_expr(m, base, LAV_PHRASE(m->arena, "CONCAT(SUBSTR('%0*d', STRLEN(?value) + 1), ?value)", width, 0),
                 "without its zeros in front");
    } else {
        try_expr(m, base, "xsd:integer(?value)", "with zeros in front");
    }
}

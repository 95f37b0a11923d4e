#include "evolve/wrap/series.h"

#include "engine/load/values.h"
#include "sketch/shingle.h"
#include "sparql/parse.h"
#include "term/cursor.h"
#include "term/moment.h"
#include "term/real.h"

/* Values */

static uint64_t loose_hash(LavArena *arena, LavStr text) {
    LavBuf normal = {0};
    lav_normalise(&normal, text);
    LavStr loose = normal.length ? lav_buf_str(&normal) : text;
    while (loose.length > 1 && loose.data[0] == '0' && lav_ascii_is_digit(loose.data[1])) lav_take(&loose, 1);
    uint64_t hash = lav_hash(0, loose);
    if (normal.failed) lav_arena_fail(arena);
    lav_buf_free(&normal);
    return hash;
}

static double place_of(LavTerm term, unsigned *places) {
    LavNumeral numeral;
    LavMoment moment;
    if (lav_term_moment(term, &moment)) return (double)lav_moment_to_unix(&moment);
    if (!lav_type_is_numeric(term.type) || !lav_numeral_read(term.text, &numeral)) return NAN;
    int64_t after_point = lav_numeral_length(&numeral) - numeral.point;
    if (after_point > *places) *places = after_point < LAV_DOUBLE_SCALE ? (unsigned)after_point : LAV_DOUBLE_SCALE;
    double place = lav_real_from_numeral(&numeral, LAV_TYPE_DOUBLE);
    return isfinite(place) ? place : NAN;
}

void lav_series_add(LavArena *arena, LavSeries *series, const LavTerm *terms, size_t count) {
    LavDatum *items = LAV_NEW_ARRAY(arena, LavDatum, count);
    size_t kept = 0;
    for (size_t i = 0; items && i < count; i++) {
        LavStr text = terms[i].type ? lav_str_copy(arena, terms[i].text) : (LavStr){0};
        if (text.data) items[kept++] = (LavDatum){text, place_of(terms[i], &series->places), loose_hash(arena, text)};
    }
    LAV_PUSH(arena, &series->rows, (LavData){items, kept});
    series->values += kept;
    series->has_lists |= kept > 1;
}

/* Trying a recipe, as the first attribute of a wrapper whose others are its ingredients */

static void add_attribute(LavArena *arena, LavWrapper *wrapper, LavAttribute attribute, const LavRecipe *steps) {
    attribute.field = steps->field ? wrapper->attributes.count : LAV_NONE;
    attribute.split = steps->split;
    attribute.decimal_mark = steps->decimal_mark;
    LAV_EACH (pair, steps->recode) {
        LAV_PUSH(arena, &attribute.recode, pair);
        lav_map_put(arena, &attribute.recodings, pair.from, &steps->recode.items[pair_index]);
    }
    LAV_PUSH(arena, &wrapper->attributes, lav_memdup(arena, &attribute, sizeof attribute));
}

/* False if it can't be made. */
static bool make_wrapper(LavArena *arena, const LavTrial *trial, const LavRecipe *recipe, const LavFeature *feature,
                         LavWrapper *out) {
    const LavWrapper *like = trial->like;
    *out = (LavWrapper){0};
    if (like)
        *out = (LavWrapper){.missing = like->missing,
                            .decimal_mark = like->decimal_mark,
                            .base = like->base,
                            .combines = like->combines,
                            .selection.verbatim = like->selection.verbatim};
    add_attribute(arena, out, (LavAttribute){"", .date_formats = recipe->date_formats, .feature = feature}, recipe);
    LAV_EACH (input, recipe->ingredients)
        add_attribute(arena, out, (LavAttribute){.name = input.name},
                      input.steps ? input.steps : &(LavRecipe){.field = input.field});
    if (lav_arena_failed(arena) || !recipe->expr) return !lav_arena_failed(arena);
    LavTexts names = lav_wrapper_variables(arena, out);
    size_t known = names.count;
    LavStatus st =
        lav_sparql_parse_expr(arena, lav_str(recipe->expr), LAV_NOWHERE, &trial->job->model->prefixes, &names,
                              &((LavAttribute *)lav_unfinished(out->attributes.items[0]))->expr, NULL);
    if (st == LAV_ERR_NOMEM) lav_arena_fail(arena);
    return st == LAV_OK && names.count == known;
}

static void add_row(LavArena *arena, LavConverter *converter, const LavAttribute *attribute, const LavRecord *record,
                    LavSeries *out) {
    LavValues *values = NULL;
    LavStatus st = lav_convert(converter, record, &values, NULL);
    LavCell cell =
        st == LAV_OK && values ? lav_values_cell(lav_converter_scratch(converter), attribute, *values) : (LavCell){0};
    if (st == LAV_ERR_NOMEM || (cell.count && !cell.values)) lav_arena_fail(arena);
    lav_series_add(arena, out, cell.values, cell.values ? cell.count : 0);
}

static uint64_t count_unreadable(LavArena *arena, const LavConverter *converter, const LavAttribute *attribute) {
    LavUnreadables all = {0};
    lav_converter_finish(converter, arena, &all);
    return all.count && all.items[0].attribute == attribute ? all.items[0].count : 0;
}

static LavSeries convert(LavArena *arena, const LavTrial *trial, const LavRecipe *recipe, LavConverter *converter,
                         const LavAttribute *attribute, size_t rows) {
    LavSeries series = {0};
    LavField *fields = LAV_NEW_ARRAY(arena, LavField, 1 + recipe->ingredients.count);
    uint64_t before = count_unreadable(arena, converter, attribute);
    for (size_t i = 0; fields && i < rows; i++) {
        size_t row = trial->order ? trial->order[i] : i;
        if (recipe->field) fields[0] = recipe->field->cells[row];
        LAV_EACH (input, recipe->ingredients) fields[1 + input_index] = input.field->cells[row];
        add_row(arena, converter, attribute, &(LavRecord){fields, .document = trial->sample->documents.items[row]},
                &series);
    }
    series.unreadable = count_unreadable(arena, converter, attribute) - before;
    return series;
}

LavSeries lav_try_recipe(LavArena *arena, const LavTrial *trial, const LavRecipe *recipe, const LavFeature *feature,
                         size_t rows) {
    static const LavDocuments no_parts;
    static const LavDocument nothing = {"", "", .parts = &no_parts}; /* so that a doubt reads no document again */
    LavWrapper *wrapper = LAV_NEW(arena, LavWrapper);
    LavSeries series = {0};
    if (wrapper && make_wrapper(arena, trial, recipe, feature, wrapper)) {
        LavConverter *converter = lav_converter_new(arena, wrapper, trial->job->monitor);
        if (!converter) return lav_arena_fail(arena), series;
        lav_converter_give_all(converter);
        lav_converter_start(converter, &nothing);
        series = convert(arena, trial, recipe, converter, wrapper->attributes.items[0], rows);
        /* Later values may have shown the decimal mark, or the order of day and month. */
        if (series.unreadable && series.values)
            series = convert(arena, trial, recipe, converter, wrapper->attributes.items[0], rows);
    }
    while (series.rows.count < rows && LAV_PUSH(arena, &series.rows, (LavData){0})) continue;
    return lav_arena_failed(arena) ? (LavSeries){0} : series;
}

#include "profile/views.h"

#include "engine/format/report.h"
#include "profile/figures.h"

#define COLUMNS(...) .names = (const char *const[]){__VA_ARGS__}, .width = LAV_COUNT(((const char *[]){__VA_ARGS__}))

typedef struct {
    LavArena *arena;
    LavReport *report;
    const LavTableProfile *table;
    const LavAttributeProfile *attribute;
} Listing;

static void start_row(const Listing *l) {
    lav_report_text(l->report, l->table->name);
    lav_report_text(l->report, l->attribute->name);
}

static void list_attribute(const Listing *l) {
    LavTerm figures[LAV_FIGURES];
    lav_attribute_figures(l->arena, l->table, (size_t)(l->attribute - l->table->attributes.items), figures);
    start_row(l);
    for (size_t i = 0; i < LAV_FIGURES; i++) lav_report_term(l->report, figures[i]);
}

static void list_frequency(const Listing *l, LavTerm term, LavFrequency frequency) {
    start_row(l);
    lav_report_term(l->report, term);
    lav_report_count(l->report, frequency.count);
    lav_report_term(l->report, lav_boolean(!frequency.slack));
}

static void list_values(const Listing *l) {
    LAV_EACH (value, l->attribute->frequent) list_frequency(l, lav_value_term(l->attribute, value.text), value);
}

static void list_patterns(const Listing *l) {
    LAV_EACH (pattern, l->attribute->patterns) list_frequency(l, lav_string(pattern.text), pattern);
}

static void list_quantiles(const Listing *l) {
    const LavDistribution *distribution = &l->attribute->distribution;
    for (size_t percent = 0; distribution->count && percent < LAV_PERCENTILES; percent++) {
        start_row(l);
        lav_report_count(l->report, percent);
        lav_report_term(l->report, lav_percentile_term(l->arena, l->attribute, percent));
        lav_report_term(l->report, lav_boolean(distribution->is_exact || percent % (LAV_PERCENTILES - 1) == 0));
    }
}

static void list_set(const Listing *l, const char *name, const LavSetProfile *set) {
    start_row(l);
    lav_report_text(l->report, name);
    lav_report_count(l->report, set->count);
    lav_report_term(l->report, lav_boolean(set->is_exact));
    lav_report_term(l->report, lav_signature_term(l->arena, set));
}

static void list_signatures(const Listing *l) {
    list_set(l, "values", &l->attribute->values);
    list_set(l, "shingles", &l->attribute->shingles);
}

/* As a line of CSV, since a name may have a comma. */
static const char *key_line(const Listing *l, const LavCandidateKey *key) {
    LavBuf line = {0};
    for (size_t i = 0; i < key->width; i++) {
        const char *name = l->table->attributes.items[key->attributes[i]].name;
        if (i) lav_buf_putc(&line, ',');
        if (strpbrk(name, ",\"\r\n")) {
            lav_buf_quote(&line, lav_str(name), '"');
        } else {
            lav_buf_puts(&line, name);
        }
    }
    return lav_buf_finish(&line, l->arena);
}

static void list_keys(const Listing *l) {
    LAV_EACH (key, l->table->keys) {
        lav_report_text(l->report, l->table->name);
        lav_report_text(l->report, key_line(l, &key));
        lav_report_term(l->report, lav_boolean(key.is_certain));
        lav_report_term(l->report, lav_boolean(l->table->has_all_keys));
    }
}

static const struct {
    const char *const *names;
    size_t width;
    void (*of_table)(const Listing *l), (*of_attribute)(const Listing *l); /* one is NULL */
} views[] = {
    [LAV_PROFILE_ATTRIBUTES] = {COLUMNS("table", "attribute", "type", "rows", "missing", "distinct", "values", "min",
                                        "q1", "median", "q3", "max", "mean", "deviation", "skewness", "kurtosis",
                                        "min_length", "max_length", "top", "top_count", "pattern", "pattern_count",
                                        "key", "estimated"),
                                .of_attribute = list_attribute},
    [LAV_PROFILE_VALUES] = {COLUMNS("table", "attribute", "value", "count", "exact"), .of_attribute = list_values},
    [LAV_PROFILE_PATTERNS] = {COLUMNS("table", "attribute", "pattern", "count", "exact"),
                              .of_attribute = list_patterns},
    [LAV_PROFILE_QUANTILES] = {COLUMNS("table", "attribute", "percent", "value", "exact"),
                               .of_attribute = list_quantiles},
    [LAV_PROFILE_KEYS] = {COLUMNS("table", "key", "exact", "complete"), .of_table = list_keys},
    [LAV_PROFILE_SIGNATURES] = {COLUMNS("table", "attribute", "of", "distinct", "exact", "signature"),
                                .of_attribute = list_signatures},
};

LavStatus lav_profile_view(LavTableProfiles tables, LavProfileView view, LavRows **out, LavError **err) {
    Listing l = {.arena = lav_arena_new()};
    if (!l.arena) return lav_fail_nomem(err);
    l.report = lav_report_new(views[view].names, views[view].width);
    LAV_EACH (table, tables) {
        l.table = &table;
        if (views[view].of_table) views[view].of_table(&l);
        for (size_t i = 0; views[view].of_attribute && i < table.attributes.count; i++) {
            lav_arena_reset(l.arena);
            l.attribute = &table.attributes.items[i];
            views[view].of_attribute(&l);
        }
    }
    LavStatus st = lav_arena_status(l.arena, err);
    lav_arena_free(l.arena);
    return lav_report_finish(l.report, st, out, err);
}

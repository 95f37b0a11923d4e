#include "lake/find/correlated.h"

#include <math.h>
#include <strings.h>

#include "base/heap.h"
#include "base/words.h"
#include "lake/find/sought.h"
#include "lake/read/numbers.h"
#include "lake/read/sketches.h"
#include "sketch/sort.h"

#define NORMAL_95 1.959964

enum { MOST_GROUPS = 32, MANY_KEYS = 30 };

/* A number for each of the searched table's keys, or NaN: the mean of a column, or the share of one of its values. */
typedef struct {
    size_t column;
    uint32_t value; /* LAV_NO_VALUE for the mean */
    double *means, *counts;
} Series;

typedef struct {
    LavFinder *finder;
    const LavCorrelationQuery *query;
    LavDirectory keys;
    uint32_t *key_values;   /* for each of those, its number in the column */
    LAV_VEC(Series) series; /* the target's, and then the sensitive column's */
    LavTexts unsampled;     /* tables that join, but hardly in their sketches */
} Search;

static const LavContentsColumn *own_column(const Search *s, size_t column) {
    return &s->query->contents->columns.items[column];
}

/* The searched table */

static void add_series(Search *s, size_t column, uint32_t value) {
    LavArena *arena = s->finder->arena;
    size_t keys = own_column(s, s->query->key)->count;
    LAV_PUSH(arena, &s->series,
             (Series){column, value, LAV_LARGE_ARRAY(arena, double, keys), LAV_LARGE_ARRAY(arena, double, keys)});
}

static bool comes_first(const LavContents *contents, uint32_t one, uint32_t other) {
    LavStr a = lav_contents_text(contents, one), b = lav_contents_text(contents, other);
    int order = strncasecmp(a.data, b.data, a.length < b.length ? a.length : b.length);
    return order ? order < 0 : a.length < b.length;
}

/* Of two values, the later in the alphabet stands for 1: true, and yes. */
static LavStatus add_column(Search *s, size_t index, size_t most_groups, LavError **err) {
    const LavContents *contents = s->query->contents;
    const LavContentsColumn *column = own_column(s, index);
    if (column->numbers) {
        add_series(s, index, LAV_NO_VALUE);
    } else if (column->count == 2) {
        add_series(s, index, comes_first(contents, column->texts[0], column->texts[1]));
    } else if (column->count <= most_groups) {
        for (uint32_t value = 0; value < column->count; value++) add_series(s, index, value);
    } else {
        return lav_fail(err, LAV_ERR_QUERY, LAV_NOWHERE,
                        LAV_PHRASE(s->finder->arena, "Name a column of numbers, or of up to %zu groups.", most_groups),
                        "the column \"%s\" holds text, with %u values", column->name, column->count);
    }
    if (column->count > 1) return lav_arena_status(s->finder->arena, err);
    return lav_fail(err, LAV_ERR_QUERY, LAV_NOWHERE, "Nothing correlates with what never changes.",
                    "the column \"%s\" has %s", column->name, column->count ? "only one value" : "no values");
}

static void add_row(void *context, const uint32_t *row) {
    const Search *s = context;
    uint32_t key = row[s->query->key];
    LAV_EACH (series, s->series) {
        if (key == LAV_NO_VALUE || row[series.column] == LAV_NO_VALUE) continue;
        double number = series.value == LAV_NO_VALUE ? lav_number_in(s->query->contents, row, series.column)
                                                     : row[series.column] == series.value;
        if (!isnan(number)) series.means[key] += (number - series.means[key]) / ++series.counts[key];
    }
}

static LavStatus list_keys(Search *s, LavError **err) {
    LavArena *arena = s->finder->arena;
    const LavContentsColumn *key = own_column(s, s->query->key);
    s->keys.hashes.items = LAV_LARGE_ARRAY(arena, uint64_t, 2 * (s->keys.hashes.count = key->count));
    s->key_values = LAV_LARGE_ARRAY(arena, uint32_t, key->count);
    LAV_TRY(lav_arena_status(arena, err));
    memcpy(s->keys.hashes.items, key->hashes, key->count * sizeof *key->hashes);
    lav_sort_keys(s->keys.hashes.items, s->keys.hashes.items + key->count, key->count);
    lav_directory_finish(arena, &s->keys);
    LAV_TRY(lav_arena_status(arena, err));
    for (uint32_t i = 0; i < key->count; i++) s->key_values[lav_directory_find(&s->keys, key->hashes[i])] = i;
    return LAV_OK;
}

/* Estimating */

/* The keys of a sketch that the searched table has. */
typedef struct {
    uint32_t count, extremes; /* those come first */
    double weight;            /* how many of the column's keys each of the others stands for */
    uint32_t ours[LAV_SKETCHED_KEYS], theirs[LAV_SKETCHED_KEYS];
} Sample;

static void join_sketch(const Search *s, const LavShard *shard, const LavShardColumn *key, Sample *out) {
    lav_directory_find_all(&s->keys, shard->keys.items + key->first_key, key->key_count, out->ours);
    out->count = out->extremes = 0;
    out->weight =
        (double)(shard->sets.items[key->set].size - key->extreme_count) / (key->key_count - key->extreme_count);
    for (uint32_t i = 0; i < key->key_count; i++) {
        if (out->ours[i] == LAV_ABSENT) continue;
        out->extremes += i < key->extreme_count;
        out->ours[out->count] = s->key_values[out->ours[i]];
        out->theirs[out->count++] = i;
    }
}

/* NaN if the keys are too few, or either side is constant. */
static double pearson(const Sample *sample, Series series, const float *means, uint32_t *count) {
    double total = 0, mean_x = 0, mean_y = 0, xx = 0, yy = 0, xy = 0;
    *count = 0;
    for (uint32_t i = 0; i < sample->count; i++) {
        double x = means[sample->theirs[i]], y = series.means[sample->ours[i]];
        if (isnan(x) || series.counts[sample->ours[i]] == 0) continue;
        double dx = x - mean_x, dy = y - mean_y, weight = i < sample->extremes ? 1 : sample->weight;
        ++*count;
        total += weight;
        mean_x += dx * (weight / total);
        mean_y += dy * (weight / total);
        xx += weight * dx * (x - mean_x);
        yy += weight * dy * (y - mean_y);
        xy += weight * dx * (y - mean_y);
    }
    double correlation = xy / (sqrt(xx) * sqrt(yy));
    return *count >= LAV_FEWEST_KEYS && isfinite(yy) && isfinite(correlation) ? fmax(-1, fmin(1, correlation)) : NAN;
}

/* The interval is Fisher's. A perfect correlation is taken for one that another key might spoil. */
static LavCorrelation estimate(const Search *s, const Sample *sample, const float *means) {
    LavCorrelation found = {.sensitive = NAN};
    found.estimate = pearson(sample, s->series.items[0], means, &found.sampled);
    if (isnan(found.estimate)) return found;
    double most = 1 - 1.0 / ((double)found.sampled * found.sampled), reach = NORMAL_95 / sqrt(found.sampled - 3);
    double centre = atanh(fmax(-most, fmin(most, found.estimate)));
    found.low = fmin(found.estimate, tanh(centre - reach));
    found.high = fmax(found.estimate, tanh(centre + reach));
    for (size_t i = 1; i < s->series.count; i++) {
        double leak = pearson(sample, s->series.items[i], means, &(uint32_t){0});
        if (isnan(found.sensitive) || fabs(leak) > fabs(found.sensitive)) found.sensitive = leak;
    }
    return found;
}

/* The least strength in the interval. It is below 0 where that has 0 in it. */
static double surely(const LavCorrelation *found) {
    return found->estimate < 0 ? -found->high : found->low;
}

static double score_of(const LavCorrelation *found) {
    double leak = isnan(found->sensitive) ? 0 : fabs(found->sensitive);
    return surely(found) * (surely(found) > 0 ? 1 - leak : 1 + leak);
}

/* The lake */

/* Replaces a column's estimate that is weaker. False if the sketch has too few of the keys. */
static bool try_key(const Search *s, LavLakeColumns columns, uint32_t key, uint32_t overlap, LavCorrelation *best) {
    const LavShard *shard = &columns.shard->data;
    const LavShardColumn *sketch = &columns.items[key];
    const float *means = shard->means.items + sketch->first_mean;
    Sample sample;
    join_sketch(s, shard, sketch, &sample);
    if (sample.count - sample.extremes < LAV_FEWEST_KEYS) return false;
    LAV_EACH (column, columns) {
        if (!lav_holds_numbers(column.holding)) continue;
        LavCorrelation found = {.estimate = NAN};
        if (column_index != key) found = estimate(s, &sample, means);
        found.key = key;
        found.overlap = overlap;
        LavCorrelation *earlier = &best[column_index];
        if (!isnan(found.estimate) && (!earlier->overlap || surely(&found) > surely(earlier))) *earlier = found;
        means += sketch->key_count;
    }
    return true;
}

/* The first of the columns with the most of the keys, beside which there are numbers. Its overlap may be 0. */
static LavCorrelation best_key(LavLakeColumns columns, const uint32_t *overlaps) {
    LavCorrelation best = {0};
    size_t numeric = 0;
    LAV_EACH (column, columns) numeric += lav_holds_numbers(column.holding);
    LAV_EACH (column, columns)
        if (overlaps[column.set] > best.overlap && numeric > lav_holds_numbers(column.holding))
            best = (LavCorrelation){.key = (uint32_t)column_index, .overlap = overlaps[column.set]};
    return best;
}

/* A column with far fewer of the keys than another has them by chance, as ages have ids. */
static void search_table(Search *s, LavArena *scratch, uint32_t table, const uint32_t *overlaps) {
    LavFinder *finder = s->finder;
    LavLakeColumns columns = lav_lake_columns_of(finder->lake, table);
    LavCorrelation join = best_key(columns, overlaps);
    LavCorrelation *best =
        join.overlap < LAV_FEWEST_KEYS ? NULL : LAV_NEW_ARRAY(scratch, LavCorrelation, columns.count);
    for (uint32_t key = 0; best && key < columns.count; key++) {
        uint32_t overlap = overlaps[columns.items[key].set];
        bool is_sampled =
            2 * overlap >= join.overlap && columns.items[key].key_count && try_key(s, columns, key, overlap, best);
        if (key == join.key && !is_sampled && (overlap >= MANY_KEYS || 2 * overlap >= s->keys.hashes.count))
            LAV_PUSH(finder->arena, &s->unsampled, lav_lake_entry(finder->lake, table).name);
    }
    for (uint32_t i = 0; best && i < columns.count; i++) {
        LavHit hit = {score_of(&best[i]), table, i, NULL};
        if (!best[i].overlap || !lav_hits_admit(&finder->hits, hit)) continue;
        hit.detail = lav_memdup(finder->arena, &best[i], sizeof *best);
        lav_hits_add(&finder->hits, hit);
    }
}

static LavStatus search_shard(Search *s, LavArena *scratch, const LavLakeShard *shard, LavError **err) {
    LavSought sought = lav_seek(scratch, &shard->data, lav_values_of(own_column(s, s->query->key)), LAV_FEWEST_KEYS);
    const uint32_t *overlaps = lav_sought_overlaps(scratch, &sought);
    for (uint32_t i = 0; overlaps && i < shard->data.tables.count; i++) {
        uint32_t table = lav_findable(s->finder, shard, i);
        LAV_TRY(lav_check_interrupt(s->finder->lake->monitor, err));
        if (table != LAV_NO_TABLE) search_table(s, scratch, table, overlaps);
    }
    return lav_arena_status(scratch, err);
}

LavStatus lav_find_correlated(LavFinder *finder, const LavCorrelationQuery *query, LavError **err) {
    const LavLake *lake = finder->lake;
    LavArena *scratch = lav_inner_arena(finder->arena);
    Search s = {.finder = finder, .query = query};
    LAV_TRY(list_keys(&s, err));
    LAV_TRY(add_column(&s, query->target, 2, err));
    if (query->sensitive != SIZE_MAX) LAV_TRY(add_column(&s, query->sensitive, MOST_GROUPS, err));
    LAV_TRY(lav_cells_visit(query->contents->cells, add_row, &s, lake->monitor, err));
    for (size_t i = 0; i < lake->shards.count; i++) {
        LAV_TRY(search_shard(&s, scratch, &lake->shards.items[i], err));
        lav_arena_reset(scratch);
    }
    LAV_SORT(s.unsampled, lav_compare_texts);
    if (s.unsampled.count)
        lav_warn(lake->monitor, LAV_ERR_QUERY, LAV_NOWHERE,
                 "Join those to judge them; `lavish find join` shows on what.",
                 "too few of the keys are sketched for an estimate in %s", lav_some_of(finder->arena, s.unsampled));
    return lav_arena_status(finder->arena, err);
}

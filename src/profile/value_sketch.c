#include "profile/value_sketch.h"

#include <math.h>

#include "base/map.h"
#include "sketch/moments.h"
#include "sketch/quantiles.h"
#include "term/cursor.h"
#include "term/number.h"

enum { LONGEST_LABEL = 200, DAY = 86400 };

static size_t within(size_t size, size_t least, size_t most) {
    return size < least ? least : size > most ? most : size;
}

LavSketching lav_sketching(LavArena *arena, LavArena *scratch, size_t width, uint64_t seed) {
    size_t share = 500000 / (width ? width : 1);
    LavSketching sketching = {.arena = arena,
                              .scratch = scratch,
                              .seed = seed,
                              .exact_count = within(share, 1000, 100000),
                              .counters = within(share / 16, 250, 4000),
                              .numbers = within(share / 16, 512, 4096) * 2};
    lav_minhasher_init(arena, LAV_MINHASH_SIZE, seed, &sketching.hasher);
    return sketching;
}

/* Sets */

void lav_set_sketch_init(LavSetSketch *set, const LavSketching *sketching) {
    set->distinct = (LavDistinct){.arena = sketching->arena, .limit = sketching->exact_count};
    lav_minhash_clear(set->signature, LAV_MINHASH_SIZE);
}

void lav_set_sketch_add(LavSetSketch *set, const LavSketching *sketching, uint64_t hash) {
    if (lav_distinct_add(&set->distinct, hash)) lav_minhash_add(&sketching->hasher, set->signature, &hash, 1);
}

LavSetProfile lav_set_sketch_profile(const LavSetSketch *set) {
    LavSetProfile profile = {lav_distinct_count(&set->distinct), lav_distinct_is_exact(&set->distinct), {0}};
    memcpy(profile.signature, set->signature, sizeof profile.signature);
    return profile;
}

/* Labels */

/* Enough of it for label_of(). */
static LavStr start_of(LavStr text) {
    return (LavStr){text.data, text.length > LONGEST_LABEL ? LONGEST_LABEL + 1 : text.length};
}

static LavStr label_of(LavArena *arena, LavStr text, LavType type) {
    if (text.length <= LONGEST_LABEL) return lav_meaning_as(arena, text, type);
    text.length = LONGEST_LABEL;
    while (text.length && lav_is_continuation(text.data[text.length])) text.length--;
    return lav_str(lav_format(arena, "%.*s…", LAV_STR_ARGS(text)));
}

LavFrequencies lav_frequencies(LavArena *arena, const LavFrequent *frequent, LavType type) {
    LavCounter top[LAV_MOST_FREQUENT];
    LavFrequencies frequencies = {0};
    size_t count = lav_frequent_top(frequent, top, LAV_COUNT(top));
    for (size_t i = 0; i < count; i++) {
        LavStr label = label_of(arena, lav_text_tally_text(&frequent->tally, &top[i]), type);
        LAV_PUSH(arena, &frequencies, (LavFrequency){label, top[i].count, top[i].slack});
    }
    return frequencies;
}

/* Values */

/* An end of the range. */
typedef struct {
    LavMeaning meaning; /* of no type while there is none */
    char *room;
    size_t size;
} End;

struct LavValueSketch {
    const LavSketching *sketching;
    LavType type;
    LavSetSketch set;
    LavFrequent frequent;
    End least, greatest;
    LavMoments moments;
    LavQuantiles quantiles;
    bool has_fraction;
    bool is_rounded; /* a double can't hold some number */
};

LavValueSketch *lav_value_sketch_new(const LavSketching *sketching) {
    LavValueSketch *sketch = LAV_NEW(sketching->arena, LavValueSketch);
    if (!sketch) return NULL;
    sketch->sketching = sketching;
    lav_set_sketch_init(&sketch->set, sketching);
    sketch->frequent = (LavFrequent){.arena = sketching->arena, .capacity = sketching->counters};
    sketch->quantiles =
        (LavQuantiles){.arena = sketching->arena, .capacity = sketching->numbers, .coin = sketching->seed};
    return sketch;
}

/* `direction` is -1 for the least and 1 for the greatest. */
static void extend(LavArena *arena, End *end, int direction, const LavMeaning *meaning) {
    if (!meaning->type || (end->meaning.type && lav_meaning_compare(meaning, &end->meaning) * direction <= 0)) return;
    if (meaning->text.length >= end->size) {
        size_t size = 2 * meaning->text.length + 1;
        char *room = lav_alloc_text(arena, size);
        if (!room) return;
        *end = (End){.room = room, .size = size};
    }
    end->meaning = *meaning;
    end->meaning.text.data = memcpy(end->room, meaning->text.data, meaning->text.length);
}

static bool is_measured(LavType type) {
    return type >= LAV_TYPE_INTEGER && type <= LAV_TYPE_DATE_TIME;
}

static bool is_rounded(const LavMeaning *meaning) {
    LavNumeral numeral;
    char room[LAV_NUMBER_ROOM];
    if (meaning->text.length <= LAV_DOUBLE_DIGITS || !lav_type_is_exact(meaning->type)) return false;
    if (!isfinite(meaning->place) || !lav_numeral_read(meaning->text, &numeral)) return true;
    LavNumeral kept = lav_real_to_numeral(meaning->place, LAV_TYPE_DOUBLE, room);
    return lav_numeral_compare(&numeral, &kept) != 0;
}

void lav_value_sketch_add(LavValueSketch *sketch, const LavMeaning *meaning, uint64_t times) {
    LavArena *arena = sketch->sketching->arena;
    uint64_t hash = lav_hash(0, meaning->text);
    sketch->type = lav_type_promote(sketch->type, meaning->type);
    lav_set_sketch_add(&sketch->set, sketch->sketching, hash);
    lav_frequent_add(&sketch->frequent, hash, start_of(meaning->text), times);
    if (isnan(meaning->place)) return;
    extend(arena, &sketch->least, -1, meaning);
    extend(arena, &sketch->greatest, 1, meaning);
    if (!is_measured(meaning->type)) return;
    sketch->is_rounded = sketch->is_rounded || is_rounded(meaning);
    if (isinf(meaning->place)) return;
    sketch->has_fraction |= meaning->place != floor(meaning->place);
    lav_moments_add(&sketch->moments, meaning->place, times);
    lav_quantiles_add(&sketch->quantiles, meaning->place, times);
}

void lav_value_sketch_merge(LavValueSketch *sketch, const LavValueSketch *other) {
    sketch->type = lav_type_promote(sketch->type, other->type);
    lav_distinct_merge(&sketch->set.distinct, &other->set.distinct);
    lav_minhash_merge(sketch->set.signature, other->set.signature, LAV_MINHASH_SIZE);
    lav_frequent_merge(&sketch->frequent, &other->frequent);
    extend(sketch->sketching->arena, &sketch->least, -1, &other->least.meaning);
    extend(sketch->sketching->arena, &sketch->greatest, 1, &other->greatest.meaning);
    lav_moments_merge(&sketch->moments, &other->moments);
    lav_quantiles_merge(&sketch->quantiles, &other->quantiles);
    sketch->has_fraction |= other->has_fraction;
    sketch->is_rounded |= other->is_rounded;
}

LavType lav_value_sketch_type(const LavValueSketch *sketch) {
    return sketch->type;
}

const LavDistinct *lav_value_sketch_distinct(const LavValueSketch *sketch) {
    return &sketch->set.distinct;
}

/* The result */

/* Where the values are whole multiples of `unit`, so are the bins, or else some would catch more than others. */
static void fill_bins(LavDistribution *out, const LavRanks *ranks, double unit) {
    double width = ranks->greatest / LAV_MOST_BINS - ranks->least / LAV_MOST_BINS;
    out->bin_count = width > 0 ? LAV_MOST_BINS : 1;
    if (unit && width < INT32_MAX) {
        double steps = floor((ranks->greatest - ranks->least) / unit) + 1, steps_in_bin = ceil(steps / LAV_MOST_BINS);
        width = steps_in_bin * unit;
        out->bin_count = (size_t)ceil(steps / steps_in_bin);
    }
    uint64_t binned = 0;
    double edge = ranks->least;
    for (size_t i = 0; i < out->bin_count; i++) {
        uint64_t below = i + 1 < out->bin_count ? lav_ranks_below(ranks, edge += width) : out->count;
        out->bins[i] = below - binned;
        binned = below;
    }
}

/* As spreadsheets and most libraries have it, so the median of 1 and 2 is 1.5. */
static double percentile_of(const LavRanks *ranks, uint64_t count, size_t percent) {
    const size_t all = LAV_PERCENTILES - 1;
    uint64_t rank = (count - 1) * percent / all + 1;
    double further = (double)((count - 1) * percent % all) / (double)all;
    double low = lav_ranks_quantile(ranks, percent ? (double)rank / (double)count : 0);
    double high = lav_ranks_quantile(ranks, (double)(rank + 1) / (double)count);
    return low == high ? low : low * (1 - further) + high * further;
}

static LavDistribution distribution_of(const LavValueSketch *sketch, LavType type) {
    const LavMoments *moments = &sketch->moments;
    LavDistribution out = {.count = moments->count,
                           .mean = lav_moments_mean(moments),
                           .deviation = lav_moments_deviation(moments),
                           .skewness = lav_moments_skewness(moments),
                           .kurtosis = lav_moments_kurtosis(moments),
                           .is_exact = !sketch->quantiles.is_compacted && !sketch->is_rounded};
    LavRanks ranks = lav_quantiles_rank(sketch->sketching->scratch, &sketch->quantiles);
    for (size_t i = 0; i < LAV_PERCENTILES; i++) out.percentiles[i] = percentile_of(&ranks, out.count, i);
    fill_bins(&out, &ranks, type == LAV_TYPE_DATE ? DAY : !sketch->has_fraction);
    /* The powers of so small a spread underflow. */
    if (ranks.greatest > ranks.least && out.deviation < 1e-75) out.skewness = out.kurtosis = NAN;
    if (ranks.greatest > ranks.least && out.deviation < 1e-150) out.deviation = NAN;
    /* A spread that is hardly wider than the rounding says nothing. */
    if (sketch->is_rounded && out.deviation < fabs(out.mean) * 1e-12) {
        out.deviation = out.skewness = out.kurtosis = NAN;
        out.bin_count = 0;
    }
    return out;
}

/* A number keeps all its digits. */
static LavStr text_of_end(LavArena *arena, const End *end, LavType type) {
    if (!end->meaning.type) return (LavStr){0};
    return (is_measured(type) ? lav_meaning_as : label_of)(arena, end->meaning.text, type);
}

void lav_value_sketch_profile(const LavValueSketch *sketch, LavArena *arena, LavAttributeProfile *out) {
    out->values = lav_set_sketch_profile(&sketch->set);
    if (out->values.count > out->count) out->values.count = out->count;
    out->least = text_of_end(arena, &sketch->least, out->type);
    out->greatest = text_of_end(arena, &sketch->greatest, out->type);
    out->frequent = lav_frequencies(arena, &sketch->frequent, out->type);
    if (sketch->moments.count) out->distribution = distribution_of(sketch, out->type);
}

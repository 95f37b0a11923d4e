#include "align/reasons.h"

#include <math.h>

/* The most that a reason can give. Neither of the last two is enough to relate attributes. */
#define SAME_NAME 0.9
#define SAME_SHINGLES 0.8
#define SAME_DISTRIBUTION 0.25
#define SAME_LOOKS 0.15

#define UNLIKE_NAMESAKES 0.4 /* what is left of a name's worth where the values are nothing alike */
#define UNKNOWN_LIKENESS 0.5 /* of an attribute without values to one with */
#define FULL_SUPPORT 0.5     /* the agreement of a second pair of attributes that bears the first out */
#define FAIR_SHARE 0.1       /* of the rows, whose matches speak for all */

enum { FEW = 3, FUTILE_SEARCH = 128 };

static double square(double x) {
    return x * x;
}

/* The chance that at least one of two independent reasons holds. */
static double either(double a, double b) {
    return 1 - (1 - a) * (1 - b);
}

/* How far so many telling values rule a coincidence out. */
static double assurance(double count) {
    return count / (count + FEW);
}

/* Two summaries */

static double shingles_alike(const LavSummary *a, const LavSummary *b) {
    int32_t product = 0;
    for (size_t i = 0; i < LAV_SUMMARY_SHINGLES; i++) product += a->shingles[i] * b->shingles[i];
    return fmin(1, fmax(0, product / square(LAV_SHINGLES_LENGTH)));
}

static double patterns_alike(const LavSummary *a, const LavSummary *b) {
    uint32_t shared = 0;
    for (size_t i = 0; i < LAV_SUMMARY_PATTERNS; i++)
        shared += a->patterns[i] < b->patterns[i] ? a->patterns[i] : b->patterns[i];
    return (double)shared / LAV_ALL_PATTERNS;
}

/* One less the Kolmogorov-Smirnov distance. */
static double distributions_alike(const LavSummary *a, const LavSummary *b) {
    int i = 0, j = 0, widest = 0;
    while (i < LAV_SUMMARY_QUANTILES && j < LAV_SUMMARY_QUANTILES) {
        double next = a->quantiles[i] < b->quantiles[j] ? a->quantiles[i] : b->quantiles[j];
        while (i < LAV_SUMMARY_QUANTILES && a->quantiles[i] <= next) i++;
        while (j < LAV_SUMMARY_QUANTILES && b->quantiles[j] <= next) j++;
        if (abs(i - j) > widest) widest = abs(i - j);
    }
    return 1 - (double)widest / LAV_SUMMARY_QUANTILES;
}

/* Among the values that both samples would have taken. */
typedef struct {
    double fewest;  /* how many the attribute with fewer has */
    double shared;  /* how many both have */
    double telling; /* and how many of those not by chance */
} Overlap;

static size_t count_up_to(const LavSummary *summary, uint64_t ceiling) {
    size_t low = 0, high = summary->count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (summary->values[middle] <= ceiling) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static Overlap overlap_of(const LavSummary *a, const LavSummary *b) {
    size_t lefts = count_up_to(a, b->ceiling), rights = count_up_to(b, a->ceiling), shared = 0, telling = 0;
    /* The samples are in a random order, so if their starts have nothing in common, the rest has next to nothing. */
    for (size_t i = 0, j = 0; i < lefts && j < rights && (shared || i < FUTILE_SEARCH || j < FUTILE_SEARCH);) {
        uint64_t left = a->values[i] | LAV_MOST_TELLING, right = b->values[j] | LAV_MOST_TELLING;
        if (left == right) {
            shared++;
            telling += (a->values[i] < b->values[j] ? a->values[i] : b->values[j]) & LAV_MOST_TELLING;
        }
        i += left <= right;
        j += right <= left;
    }
    return (Overlap){(double)(lefts < rights ? lefts : rights), (double)shared, (double)telling / LAV_MOST_TELLING};
}

/* Any two texts of one language have a cosine of about 0.6, which counts for next to nothing. Digits don't count, since
 * any two columns of times or of hexadecimal keys have the same shingles. */
static double distinctly_alike(const LavSummary *a, const LavSummary *b, bool are_quantities, double content) {
    double most = are_quantities ? SAME_DISTRIBUTION : SAME_SHINGLES * fminf(a->letters, b->letters);
    return most * square(square(square(content))) * assurance(fminf(a->telling, b->telling));
}

static LavReasons reasons_for(const LavPortrait *left, const LavPortrait *right) {
    const LavSummary *a = left->summary, *b = right->summary;
    LavReasons reasons = {0};
    double likeness = a->count || b->count ? UNKNOWN_LIKENESS : 1;
    if (a->count && b->count) {
        bool are_quantities = a->is_quantity && b->is_quantity;
        double content = are_quantities ? distributions_alike(a, b) : shingles_alike(a, b);
        likeness = (content + patterns_alike(a, b)) / 2;
        reasons.looks = (float)either(SAME_LOOKS * square(likeness), distinctly_alike(a, b, are_quantities, content));
        Overlap overlap = overlap_of(a, b);
        if (overlap.shared) {
            reasons.values = (float)(square(overlap.telling / overlap.fewest) * assurance(overlap.telling));
            reasons.overlap = (float)(overlap.shared / overlap.fewest * square(content));
        }
    }
    double worth = SAME_NAME * either(UNLIKE_NAMESAKES, likeness);
    reasons.names = (float)(worth * lav_names_agree(&left->name, &right->name));
    return reasons;
}

LavStatus lav_reasons_find(LavArena *arena, LavPortraits left, LavPortraits right, const LavMonitor *monitor,
                           LavReasonGrid *out, LavError **err) {
    *out = (LavReasonGrid){left, right, LAV_NEW_ARRAY(arena, LavReasons, left.count * right.count)};
    LAV_TRY(lav_arena_status(arena, err));
    for (size_t i = 0; i < left.count; i++) {
        LAV_TRY(lav_check_interrupt(monitor, err));
        for (size_t j = 0; j < right.count; j++)
            *lav_reasons_at(out, i, j) = reasons_for(&left.items[i], &right.items[j]);
    }
    return LAV_OK;
}

/* Rows */

/* Rows that were matched by one pair of attributes, such as their numbers, agree in it as a matter of course. So a pair
 * counts as far as another agrees too. */
static double support_for(LavPair pair, LavPairs agreeing) {
    LAV_EACH (other, agreeing)
        if (other.left != pair.left && other.right != pair.right) return square(fmin(1, other.score / FULL_SUPPORT));
    return 0;
}

static double telling_share(const LavSummary *summary) {
    return summary->count ? summary->telling / (double)summary->count * assurance(summary->telling) : 0;
}

/* Or else as far as the match is no coincidence: most rows found a partner, by values that are not common to all. */
static double merit_of(const LavReasonGrid *grid, LavPair pair, double matched_share) {
    return square(matched_share) * fmin(telling_share(grid->left.items[pair.left].summary),
                                        telling_share(grid->right.items[pair.right].summary));
}

void lav_reasons_add_rows(LavReasonGrid *grid, const LavSide *left, const LavSide *right,
                          const LavAlignment *alignment) {
    double matched = (double)alignment->instances.count;
    double fewest = fmin(lav_side_instance_count(left), lav_side_instance_count(right));
    /* A few rows among many may be mere lookalikes, which were matched because they agree. */
    double trust = fmin(1, matched / (FEW + FAIR_SHARE * fewest));
    LAV_EACH (pair, alignment->attributes) {
        LavReasons *reasons = lav_reasons_at(grid, pair.left, pair.right);
        double agreement = pair.score * trust, alone = agreement * merit_of(grid, pair, fmin(1, matched / fewest));
        /* By itself, it only adds to the shared values what is similar without being equal. */
        double added = (alone - reasons->values) / (1 - reasons->values);
        reasons->rows = (float)fmax(agreement * support_for(pair, alignment->attributes), added);
    }
}

/* Ranking */

static float strength_of(const LavReasons *reasons) {
    return (float)either(either(reasons->rows, reasons->values), either(reasons->looks, reasons->names));
}

LavPairs lav_reasons_rank(LavArena *arena, const LavReasonGrid *grid, double least) {
    LavPairs pairs = {0};
    float *left_best = LAV_NEW_ARRAY(arena, float, grid->left.count),
          *right_best = LAV_NEW_ARRAY(arena, float, grid->right.count);
    if (!left_best || !right_best) return pairs;
    for (uint32_t i = 0; i < grid->left.count; i++)
        for (uint32_t j = 0; j < grid->right.count; j++) {
            float strength = strength_of(lav_reasons_at(grid, i, j));
            left_best[i] = fmaxf(left_best[i], strength);
            right_best[j] = fmaxf(right_best[j], strength);
        }
    /* A pair loses as much as either of its attributes has a better partner. */
    for (uint32_t i = 0; i < grid->left.count; i++)
        for (uint32_t j = 0; j < grid->right.count; j++) {
            float strength = strength_of(lav_reasons_at(grid, i, j));
            float score = strength > 0 ? strength * strength / fmaxf(left_best[i], right_best[j]) : 0;
            if (score >= least) LAV_PUSH(arena, &pairs, (LavPair){i, j, score});
        }
    lav_sort_pairs(pairs);
    return pairs;
}

LavPairs lav_reasons_overlaps(LavArena *arena, const LavReasonGrid *grid) {
    LavPairs pairs = {0};
    for (uint32_t i = 0; i < grid->left.count; i++)
        for (uint32_t j = 0; j < grid->right.count; j++) {
            const LavReasons *reasons = lav_reasons_at(grid, i, j);
            LAV_PUSH(arena, &pairs, (LavPair){i, j, fmaxf(reasons->overlap, strength_of(reasons))});
        }
    lav_sort_pairs(pairs);
    return pairs;
}

LavPairs lav_reasons_one_to_one(LavArena *arena, const LavReasonGrid *grid, LavPairs ranked) {
    LavPairs pairs = {0};
    bool *left_taken = LAV_NEW_ARRAY(arena, bool, grid->left.count),
         *right_taken = LAV_NEW_ARRAY(arena, bool, grid->right.count);
    if (!left_taken || !right_taken) return pairs;
    LAV_EACH (pair, ranked) {
        if (left_taken[pair.left] || right_taken[pair.right]) continue;
        left_taken[pair.left] = right_taken[pair.right] = true;
        LAV_PUSH(arena, &pairs, pair);
    }
    return pairs;
}

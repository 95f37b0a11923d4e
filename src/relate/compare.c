#include "relate/compare.h"

#include <math.h>

/* What it takes to pick one pair of rows out of two usual samples, with a margin. */
enum { DECISIVE_BITS = 24 };

/* How many attributes the tables may have together to be aligned whole, and how many of each a strip has. */
enum { MOST_WHOLE = 200, WIDEST_STRIP = 64 };

uint64_t lav_comparing_hash(const LavComparing *how) {
    const double shares[] = {how->prefilter, how->least};
    uint64_t hash = lav_hash(how->seed, (LavStr){(const char *)shares, sizeof shares});
    return lav_hash_number(lav_hash_number(hash, how->matching), how->iterations);
}

typedef struct {
    const LavDigest *left, *right;
    const LavComparing *how;
    const LavMonitor *monitor;
    LavArena *scratch;
    LavReasonGrid grid;
} Comparer;

/* The mean overlap of the pairs of attributes that overlap most, as many as it takes to tell a row. Each weighs what it
 * can tell, since nearly any two tables have a few small codes in common. */
static double profile_similarity(const Comparer *c) {
    LavPairs pairs = lav_reasons_one_to_one(c->scratch, &c->grid, lav_reasons_overlaps(c->scratch, &c->grid));
    double sum = 0, bits = 0;
    LAV_EACH (pair, pairs) {
        double values =
            fmin(c->grid.left.items[pair.left].summary->count, c->grid.right.items[pair.right].summary->count);
        double weight = fmin(log2(1 + values), DECISIVE_BITS - bits);
        sum += weight * pair.score;
        bits += weight;
    }
    return bits > 0 ? sum / bits : 0;
}

/* Aligning */

static LavStatus side_of(LavArena *arena, const LavDigest *digest, const bool *wanted, LavSide **out, LavError **err) {
    if (!(*out = lav_side_new(arena))) return lav_fail_nomem(err);
    lav_digest_fill_side(digest, wanted, *out);
    return lav_side_status(*out, err);
}

/* By the attributes that are wanted of each, or with NULL by all. */
static LavStatus align_by(Comparer *c, LavArena *arena, const bool *lefts, const bool *rights, LavError **err) {
    LavSide *left, *right;
    LavAlignment alignment;
    LavMonitor silent = {.outer = c->monitor};
    LavAlignSettings settings = {.matching = c->how->matching,
                                 .iterations = c->how->iterations,
                                 .seed = c->how->seed,
                                 .threads = 1,
                                 .monitor = &silent};
    LAV_TRY(side_of(arena, c->left, lefts, &left, err));
    LAV_TRY(side_of(arena, c->right, rights, &right, err));
    LAV_TRY(lav_align(arena, left, right, &settings, &alignment, err));
    lav_reasons_add_rows(&c->grid, left, right, &alignment);
    return LAV_OK;
}

static LavStatus align_strip(Comparer *c, const LavPair *pairs, size_t count, LavError **err) {
    LavArena *arena = lav_arena_new();
    bool *lefts = arena ? LAV_NEW_ARRAY(arena, bool, c->grid.left.count) : NULL;
    bool *rights = lefts ? LAV_NEW_ARRAY(arena, bool, c->grid.right.count) : NULL;
    for (size_t i = 0; rights && i < count; i++) lefts[pairs[i].left] = rights[pairs[i].right] = true;
    LavStatus st = rights ? align_by(c, arena, lefts, rights, err) : lav_fail_nomem(err);
    lav_arena_free(arena);
    return st;
}

/* The aligner tries every attribute with every other, in many rows. So wide tables are given to it in even strips, in
 * which each attribute stands beside its likeliest partner. */
static LavStatus align_samples(Comparer *c, LavError **err) {
    if (c->grid.left.count + c->grid.right.count <= MOST_WHOLE) return align_by(c, c->scratch, NULL, NULL, err);
    LavPairs partners = lav_reasons_one_to_one(c->scratch, &c->grid, lav_reasons_rank(c->scratch, &c->grid, 0));
    size_t strips = (partners.count + WIDEST_STRIP - 1) / WIDEST_STRIP;
    for (size_t i = 0; i < strips; i++) {
        size_t first = partners.count * i / strips, end = partners.count * (i + 1) / strips;
        LAV_TRY(align_strip(c, partners.items + first, end - first, err));
    }
    return LAV_OK;
}

/* Concluding */

/* Thresholds and the order must not depend on digits that nobody sees. */
static float as_printed(double score) {
    return (float)(round(score * 1000) / 1000);
}

static void conclude(const Comparer *c, LavArena *arena, LavTableComparison *out) {
    LavPairs ranked = lav_reasons_rank(c->scratch, &c->grid, 0);
    LavPairs partners = lav_reasons_one_to_one(c->scratch, &c->grid, ranked);
    double sum = 0;
    LAV_EACH (pair, partners) sum += pair.score;
    if (partners.count) {
        out->mean = as_printed(2 * sum / (double)(c->grid.left.count + c->grid.right.count));
        out->best = as_printed(partners.items[0].score);
    }
    LAV_EACH (pair, ranked) {
        pair.score = as_printed(pair.score);
        if (pair.score >= (float)c->how->least) LAV_PUSH(arena, &out->attributes, pair);
    }
}

static LavStatus compare(Comparer *c, LavArena *arena, LavTableComparison *out, LavError **err) {
    LAV_TRY(lav_reasons_find(c->scratch, c->left->portraits, c->right->portraits, c->monitor, &c->grid, err));
    if (c->left->hash == c->right->hash) {
        /* A copy is one even if it has too few rows, or too plain values, to rule chance out. */
        for (size_t i = 0; i < c->grid.left.count; i++) lav_reasons_at(&c->grid, i, i)->rows = 1;
    } else if (profile_similarity(c) >= c->how->prefilter) {
        out->was_aligned = true;
        LAV_TRY(align_samples(c, err));
    }
    conclude(c, arena, out);
    LAV_TRY(lav_arena_status(c->scratch, err));
    return lav_arena_status(arena, err);
}

LavStatus lav_compare_digests(LavArena *arena, const LavDigest *left, const LavDigest *right, const LavComparing *how,
                              const LavMonitor *monitor, LavTableComparison *out, LavError **err) {
    *out = (LavTableComparison){0};
    Comparer c = {.left = left, .right = right, .how = how, .monitor = monitor, .scratch = lav_arena_new()};
    LavStatus st = c.scratch ? compare(&c, arena, out, err) : lav_fail_nomem(err);
    lav_arena_free(c.scratch);
    return st;
}

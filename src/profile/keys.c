#include "profile/keys.h"

#include "sketch/hash_set.h"
#include "sketch/mix.h"

enum {
    KEPT_CELLS = 1000000,
    FEWEST_KEPT_ROWS = 1000,
    MOST_KEPT_ROWS = 100000,
    MOST_COMPOSITE_KEYS = 16,
    MOST_STEPS = 20000000,   /* of the search, each a row or a set of attributes */
    WATCHED_HASHES = 1500000 /* by the keys of one attribute together; half as many by the others */
};

typedef struct {
    LAV_VEC(uint64_t) hashes;
    bool is_spoilt;
    size_t distinct;
} Column;

/* A key of the rows so far. Once its values are too many to keep, it watches only those with low hashes. Both of two
 * equal values are in that sample, or neither, so repeats show far sooner than in a sample of rows. */
typedef struct {
    LavCandidateKey key;
    LavHashSet seen;
    uint64_t greatest_watched;
} Candidate;

struct LavKeyFinder {
    LavArena *arena;
    size_t width, kept_rows, most_rows;
    Column *columns;
    bool has_searched, may_have_missed;
    LAV_VEC(Candidate) candidates;
    size_t singles; /* they come first */
};

LavKeyFinder *lav_key_finder_new(LavArena *arena, size_t width) {
    LavKeyFinder *finder = LAV_NEW(arena, LavKeyFinder);
    Column *columns = LAV_NEW_ARRAY(arena, Column, width);
    if (!finder || !columns) return NULL;
    size_t rows = KEPT_CELLS / (width ? width : 1);
    rows = rows < FEWEST_KEPT_ROWS ? FEWEST_KEPT_ROWS : rows > MOST_KEPT_ROWS ? MOST_KEPT_ROWS : rows;
    *finder = (LavKeyFinder){.arena = arena, .width = width, .most_rows = rows, .columns = columns};
    return finder;
}

static uint64_t combine(uint64_t hash, uint64_t cell) {
    return lav_mix(hash + cell);
}

static uint64_t hash_kept_row(const LavKeyFinder *finder, const size_t *attributes, size_t width, size_t row) {
    uint64_t hash = 0;
    for (size_t i = 0; i < width; i++) hash = combine(hash, finder->columns[attributes[i]].hashes.items[row]);
    return hash;
}

/* Searching the kept rows */

typedef struct {
    uint64_t hash;
    size_t trial; /* a slot of an earlier one is free, so that a trial that ends early costs little */
} Slot;

typedef struct {
    LavKeyFinder *finder;
    Slot *slots;
    size_t slot_count, trial, steps;
    LAV_VEC(size_t) parts; /* the attributes that a composite key may have */
    LavCandidateKey tried;
} Search;

/* With `stops_early`, it counts only up to the first repeat. */
static size_t count_distinct(Search *search, const size_t *attributes, size_t width, bool stops_early) {
    size_t count = 0;
    search->trial++;
    for (size_t row = 0; row < search->finder->kept_rows && (count == row || !stops_early); row++) {
        uint64_t hash = hash_kept_row(search->finder, attributes, width, row);
        size_t mask = search->slot_count - 1, at = hash & mask;
        while (search->slots[at].trial == search->trial && search->slots[at].hash != hash) at = (at + 1) & mask;
        count += search->slots[at].trial != search->trial;
        search->slots[at] = (Slot){hash, search->trial};
    }
    search->steps += count;
    return count;
}

static bool is_unique(Search *search, const size_t *attributes, size_t width) {
    return count_distinct(search, attributes, width, true) == search->finder->kept_rows;
}

static void add_candidate(LavKeyFinder *finder, LavCandidateKey key) {
    key.is_certain = true;
    LAV_PUSH(finder->arena, &finder->candidates, (Candidate){.key = key, .greatest_watched = UINT64_MAX});
}

static bool has_all_of(const LavCandidateKey *key, const LavCandidateKey *part) {
    size_t found = 0;
    for (size_t i = 0; i < key->width && found < part->width; i++)
        found += key->attributes[i] == part->attributes[found];
    return found == part->width;
}

static bool is_new_key(Search *search, const LavCandidateKey *key) {
    const LavKeyFinder *finder = search->finder;
    double combinations = 1;
    search->steps++;
    for (size_t i = 0; i < key->width; i++) combinations *= (double)finder->columns[key->attributes[i]].distinct;
    if (combinations < (double)finder->kept_rows) return false;
    for (size_t i = finder->singles; i < finder->candidates.count; i++)
        if (has_all_of(key, &finder->candidates.items[i].key)) return false;
    return is_unique(search, key->attributes, key->width);
}

/* Chooses the first `open` attributes of the key that is tried, from the parts before `end`. Keys tend to be on the
 * left of a table, so those sets come first. */
static void try_keys(Search *search, size_t open, size_t end) {
    LavKeyFinder *finder = search->finder;
    for (size_t last = open - 1; last < end && !finder->may_have_missed; last++) {
        search->tried.attributes[open - 1] = search->parts.items[last];
        if (open > 1) {
            try_keys(search, open - 1, last);
        } else if (search->steps > MOST_STEPS || finder->candidates.count - finder->singles == MOST_COMPOSITE_KEYS) {
            finder->may_have_missed = true;
        } else if (is_new_key(search, &search->tried)) {
            add_candidate(finder, search->tried);
        }
    }
}

static void search_kept_rows(LavKeyFinder *finder) {
    Search search = {.finder = finder, .slot_count = 1};
    finder->has_searched = true;
    while (search.slot_count < 2 * finder->kept_rows) search.slot_count *= 2;
    search.slots = LAV_NEW_ARRAY(finder->arena, Slot, search.slot_count);
    if (!finder->kept_rows || lav_arena_failed(finder->arena)) return;
    for (size_t i = 0; i < finder->width; i++) {
        Column *column = &finder->columns[i];
        if (column->is_spoilt) continue;
        column->distinct = count_distinct(&search, &i, 1, false);
        if (column->distinct == finder->kept_rows) {
            add_candidate(finder, (LavCandidateKey){.width = 1, .attributes = {i}});
        } else if (column->distinct > 1) {
            LAV_PUSH(finder->arena, &search.parts, i);
        }
    }
    finder->singles = finder->candidates.count;
    if (!is_unique(&search, search.parts.items, search.parts.count)) return;
    for (search.tried.width = 2; search.tried.width <= LAV_WIDEST_KEY; search.tried.width++)
        try_keys(&search, search.tried.width, search.parts.count);
}

/* Watching the rest */

/* False if the hash is a repeat. */
static bool watch(const LavKeyFinder *finder, Candidate *candidate, uint64_t hash) {
    if (hash > candidate->greatest_watched) return true;
    if (!lav_hash_set_add(finder->arena, &candidate->seen, hash)) return false;
    size_t sharing = candidate->key.width == 1 ? finder->singles : 2 * (finder->candidates.count - finder->singles);
    if (candidate->seen.count * sharing > WATCHED_HASHES) {
        candidate->key.is_certain = false;
        lav_hash_set_drop_above(&candidate->seen, candidate->greatest_watched /= 2);
    }
    return true;
}

static void start_watching(LavKeyFinder *finder) {
    search_kept_rows(finder);
    for (size_t i = 0; i < finder->candidates.count; i++) {
        Candidate *candidate = &finder->candidates.items[i];
        for (size_t row = 0; row < finder->kept_rows; row++)
            watch(finder, candidate, hash_kept_row(finder, candidate->key.attributes, candidate->key.width, row));
    }
}

static bool still_holds(LavKeyFinder *finder, Candidate *candidate, const uint64_t *row) {
    uint64_t hash = 0;
    for (size_t i = 0; i < candidate->key.width; i++) {
        uint64_t cell = row[candidate->key.attributes[i]];
        if (!cell) return false;
        hash = combine(hash, cell);
    }
    if (watch(finder, candidate, hash)) return true;
    finder->may_have_missed = true; /* with one more attribute it might have held */
    return false;
}

static void check_row(LavKeyFinder *finder, const uint64_t *row) {
    for (size_t i = finder->candidates.count; i--;) {
        Candidate *candidate = &finder->candidates.items[i];
        if (still_holds(finder, candidate, row)) continue;
        finder->singles -= candidate->key.width == 1;
        memmove(candidate, candidate + 1, (--finder->candidates.count - i) * sizeof *candidate);
    }
}

static void keep_row(LavKeyFinder *finder, const uint64_t *row) {
    for (size_t i = 0; i < finder->width; i++) {
        Column *column = &finder->columns[i];
        column->is_spoilt |= !row[i];
        if (!column->is_spoilt) LAV_PUSH(finder->arena, &column->hashes, row[i]);
    }
    finder->kept_rows++;
}

void lav_key_finder_add(LavKeyFinder *finder, const uint64_t *row) {
    if (!finder->has_searched && finder->kept_rows == finder->most_rows) start_watching(finder);
    (finder->has_searched ? check_row : keep_row)(finder, row);
}

LavCandidateKeys lav_key_finder_finish(LavKeyFinder *finder, bool *are_all) {
    LavCandidateKeys keys = {0};
    if (!finder->has_searched) search_kept_rows(finder);
    LAV_EACH (candidate, finder->candidates) LAV_PUSH(finder->arena, &keys, candidate.key);
    *are_all = !finder->may_have_missed;
    return keys;
}

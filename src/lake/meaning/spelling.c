/* The index lists a value under each of its shingles, together with its digits. */
#include "lake/meaning/spelling.h"

#include <math.h>
#include <utf8proc.h>

#include "base/ascii.h"
#include "base/heap.h"
#include "base/parallel.h"
#include "lake/meaning/words.h"
#include "sketch/mix.h"
#include "sketch/shingle.h"
#include "sketch/sort.h"
#include "term/cursor.h"

/* Comparing */

/* "1 23" differs from "12 3". */
static uint64_t hash_digits(LavStr normal) {
    uint64_t hash = 0;
    for (size_t i = 0; i < normal.length; i++) {
        if (!lav_ascii_is_digit(normal.data[i])) continue;
        bool starts_number = !i || !lav_ascii_is_digit(normal.data[i - 1]);
        hash = lav_mix(hash + (uint64_t)normal.data[i] + 256 * starts_number);
    }
    return hash;
}

/* As lav_shingles(), but of characters: in Chinese, three bytes are only one. */
static void set_shingles(LavStr normal, LavSpelling *out) {
    enum { END = ' ', BITS = 21 };
    uint64_t sorted[2 * LAV_LONGEST_KEPT], window = END;
    size_t seen = 0;
    for (utf8proc_int32_t code; normal.length;) {
        utf8proc_ssize_t length =
            utf8proc_iterate((const uint8_t *)normal.data, (utf8proc_ssize_t)normal.length, &code);
        lav_take(&normal, length > 0 ? (size_t)length : 1);
        if (code <= ' ') continue;
        window = (window << BITS | (uint64_t)code) & INT64_MAX;
        if (seen++) sorted[seen - 2] = window;
    }
    if (seen) sorted[seen - 1] = (window << BITS | END) & INT64_MAX;
    lav_sort_keys(sorted, sorted + seen, seen);
    for (size_t i = 0; i < seen; i++)
        if (!i || sorted[i] != sorted[i - 1]) out->shingles[out->count++] = sorted[i];
}

void lav_spell(LavStr text, LavBuf *scratch, LavSpelling *out) {
    scratch->length = 0;
    if (text.length <= LAV_LONGEST_KEPT) lav_normalise(scratch, text);
    LavStr normal = {scratch->data, scratch->length <= LAV_LONGEST_KEPT ? scratch->length : 0};
    out->count = 0;
    if (lav_is_plain_number(normal)) {
        out->digits = lav_hash(0, normal);
        out->shingles[out->count++] = 0;
    } else {
        out->digits = hash_digits(normal);
        set_shingles(normal, out);
    }
}

double lav_spellings_alike(const LavSpelling *a, const LavSpelling *b) {
    uint32_t shared = 0;
    for (uint32_t i = 0, j = 0; a->digits == b->digits && i < a->count && j < b->count;) {
        uint64_t ours = a->shingles[i], theirs = b->shingles[j];
        shared += ours == theirs;
        i += ours <= theirs;
        j += theirs <= ours;
    }
    return shared ? (double)shared / (a->count + b->count - shared) : 0;
}

/* The index */

typedef struct {
    LavLikenessTask task;
    LavStoredKeys keys;
    LAV_VEC(uint8_t) sizes; /* how many shingles each value has */
} Index;

static void write_keys(const LavSpelling *spelling, uint32_t *keys) {
    for (uint32_t i = 0; i < spelling->count; i++)
        keys[i] = (uint32_t)lav_mix(spelling->shingles[i] ^ spelling->digits);
}

typedef struct {
    Index *index;
    uint32_t *starts, *keys; /* the keys are NULL while they are only counted */
} Drafting;

static bool draft_keys(void *context, unsigned worker, size_t first, size_t end) {
    (void)worker;
    const Drafting *d = context;
    LavBuf scratch = {0};
    for (uint32_t value = (uint32_t)first; value < end; value++) {
        LavSpelling spelling;
        lav_spell(lav_shard_text(&d->index->task.shard->data, value), &scratch, &spelling);
        if (scratch.failed) break;
        if (d->keys) write_keys(&spelling, d->keys + d->starts[value]);
        d->index->sizes.items[value] = (uint8_t)spelling.count;
    }
    bool had_room = !scratch.failed;
    lav_buf_free(&scratch);
    return had_room;
}

static LavStatus make_index(LavArena *arena, void *data, LavError **err) {
    enum { BATCH = 1 << 12 };
    Index *index = data;
    uint32_t count = (uint32_t)index->task.shard->data.value_hashes.hashes.count;
    LavArena *scratch = lav_inner_arena(arena);
    Drafting d = {index, .starts = scratch ? LAV_LARGE_ARRAY(scratch, uint32_t, count + 1) : NULL};
    index->sizes.items = LAV_LARGE_ARRAY(arena, uint8_t, index->sizes.count = count);
    if (!d.starts || !index->sizes.items) return lav_fail_nomem(err);
    LavLoop loop = {draft_keys, &d, count, BATCH, .monitor = index->task.lake->monitor, .task = "indexing spellings"};
    LAV_TRY(lav_parallel(&loop, err));
    for (uint32_t value = 0; value < count; value++) d.starts[value + 1] = d.starts[value] + index->sizes.items[value];
    if (!(d.keys = LAV_LARGE_ARRAY(scratch, uint32_t, d.starts[count]))) return lav_fail_nomem(err);
    LAV_TRY(lav_parallel(&loop, err));
    LavStatus st = lav_stored_keys_make(arena, d.keys, d.starts, count, &index->keys, err);
    lav_arena_reset(scratch);
    return st;
}

static LavStatus open_index(LavArena *arena, const LavLikenessTask *task, const void **out, LavError **err) {
    static const LavSection sections[] = {LAV_KEYS_SECTIONS(Index, keys), LAV_LIST_SECTION(Index, sizes)};
    Index *index = lav_memdup(arena, &(Index){.task = *task}, sizeof *index);
    if (!(*out = index)) return lav_fail_nomem(err);
    const char *path = lav_shard_path(arena, task->lake->place.home, task->shard->id, "spellings");
    LavSectionFile file = {path, sections, LAV_COUNT(sections), task->shard->id};
    return lav_lake_derive(arena, task->lake, file, index, make_index, err);
}

/* Searching */

typedef struct {
    LavArena *arena;
    const Index *index;
    LavBuf scratch;
    uint8_t *shared; /* for each value, at least how many of the keys it has; 0 between searches */
    LAV_VEC(uint32_t) met;
    LavLikeValues found;
} Search;

static void *begin_search(LavArena *arena, const void *opened) {
    const Index *index = opened;
    Search *s = lav_memdup(arena, &(Search){.arena = arena, .index = index}, sizeof *s);
    if (s && lav_own_buf(arena, &s->scratch)) s->shared = LAV_LARGE_ARRAY(arena, uint8_t, index->sizes.count);
    return s;
}

static int by_length(const void *a, const void *b) {
    return LAV_COMPARE(((const LavKeyBucket *)a)->count, ((const LavKeyBucket *)b)->count);
}

/* A value that is in none of the rarer lists can't have enough, so the others only count on. */
static void count_shared(Search *s, const uint32_t *keys, uint32_t count, uint32_t needed) {
    LavKeyIndex index = lav_stored_keys(&s->index->keys);
    LavKeyBucket lists[LAV_LONGEST_KEPT];
    for (uint32_t i = 0; i < count; i++) lists[i] = lav_key_index_find(&index, keys[i]);
    qsort(lists, count, sizeof *lists, by_length);
    uint8_t *shared = s->shared;
    for (uint32_t i = 0; i < count; i++) {
        bool is_rare = count - i >= needed;
        for (uint32_t entry = 0, value; entry < lists[i].count; entry++) {
            if (!lav_key_owner(&index, lists[i], entry, &value)) continue;
            if (is_rare && !shared[value]) {
                shared[value] = LAV_PUSH(s->arena, &s->met, value);
            } else {
                shared[value] += shared[value] && shared[value] < UINT8_MAX;
            }
        }
    }
}

static LavLikeValues find_alike(void *search, LavStr text) {
    const double slack = 1e-9; /* for the bounds, against rounding */
    Search *s = search;
    double threshold = s->index->task.threshold;
    LavSpelling ours, theirs;
    uint32_t keys[LAV_LONGEST_KEPT];
    lav_spell(text, &s->scratch, &ours);
    s->met.count = s->found.count = 0;
    write_keys(&ours, keys);
    count_shared(s, keys, ours.count, (uint32_t)ceil(threshold * ours.count - slack));
    LAV_EACH (value, s->met) {
        double size = s->index->sizes.items[value], most = fmin(s->shared[value], fmin(size, ours.count));
        s->shared[value] = 0;
        if (most + slack < threshold * (ours.count + size - most)) continue;
        lav_spell(lav_shard_text(&s->index->task.shard->data, value), &s->scratch, &theirs);
        double similarity = lav_spellings_alike(&ours, &theirs);
        if (similarity >= threshold) LAV_PUSH(s->arena, &s->found, (LavLikeValue){value, similarity});
    }
    if (s->scratch.failed) lav_arena_fail(s->arena);
    return s->found;
}

const LavLikeness lav_likeness_of_spelling = {open_index, begin_search, find_alike};

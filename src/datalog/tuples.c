/* Indexes are lazy: each catches up with its set when it is next asked for. The one on all columns is what keeps a
 * tuple from being there twice. */
#include "datalog/tuples.h"

#include <assert.h>

#include "base/heap.h"
#include "datalog/symbols.h"
#include "sketch/mix.h"

/* The tuples of one key form a ring. The table has the latest, which leads to the earliest. */
struct LavTupleIndex {
    const LavTuples *tuples;
    LavColumnBits columns;
    size_t count; /* of the tuples that it has */
    LavHashTable table;
    LAV_VEC(uint32_t) following; /* on the heap; not for all columns, where each tuple is alone */
    LavTupleIndex *other;
};

typedef struct LavTupleStore {
    LavArena *arena;
    const LavSymbols *symbols;
    const LavTuples *lender; /* whose cells the set shares, or NULL */
    LAV_VEC(LavSymbol) room; /* on the heap */
    LavTupleIndex whole;     /* on all columns; the others follow it */
} Store;

static LavColumnBits first_columns(size_t count) {
    return (1U << count) - 1;
}

static bool fail(const LavTuples *tuples) {
    lav_arena_fail(tuples->store->arena);
    return false;
}

/* Indexes */

static uint32_t hash_key(LavColumnBits columns, const LavSymbol *key) {
    uint64_t hash = 0;
    for (; columns; columns &= columns - 1) hash = (hash + key[__builtin_ctz(columns)]) * UINT64_C(0x9E3779B97F4A7C15);
    return (uint32_t)lav_mix(hash);
}

static bool agree(LavColumnBits columns, const LavSymbol *a, const LavSymbol *b) {
    for (; columns; columns &= columns - 1)
        if (a[__builtin_ctz(columns)] != b[__builtin_ctz(columns)]) return false;
    return true;
}

/* The key's bucket, or the free one where it belongs. */
static LavHashBucket *bucket_of(const LavTupleIndex *index, const LavSymbol *key, uint32_t hash) {
    for (uint32_t probe = hash;;) {
        LavHashBucket *bucket = lav_hash_table_next(&index->table, hash, &probe);
        if (!bucket->entry || agree(index->columns, key, lav_tuple(index->tuples, bucket->entry - 1))) return bucket;
    }
}

static void join_ring(uint32_t *following, const LavHashBucket *bucket, uint32_t number) {
    following[number] = bucket->entry ? following[bucket->entry - 1] : number;
    if (bucket->entry) following[bucket->entry - 1] = number;
}

static bool catch_up(LavTupleIndex *index) {
    const LavTuples *tuples = index->tuples;
    size_t missing = tuples->count - index->count;
    bool is_whole = index == &tuples->store->whole;
    if (!missing) return true;
    if (is_whole ? !lav_hash_table_reserve(&index->table, missing) : !LAV_HEAP_RESERVE(&index->following, missing))
        return fail(tuples);
    for (; index->count < tuples->count; index->count++) {
        if (!lav_hash_table_reserve(&index->table, 1)) return fail(tuples);
        const LavSymbol *tuple = lav_tuple(tuples, index->count);
        uint32_t hash = hash_key(index->columns, tuple);
        LavHashBucket *bucket = bucket_of(index, tuple, hash);
        if (!is_whole) join_ring(index->following.items, bucket, (uint32_t)index->following.count++);
        lav_hash_table_put(&index->table, bucket, hash, index->count);
    }
    return true;
}

const LavTupleIndex *lav_tuple_index(const LavTuples *tuples, LavColumnBits columns) {
    if (tuples->store->lender) tuples = tuples->store->lender;
    LavTupleIndex *index = &tuples->store->whole;
    for (; index->columns != columns; index = index->other) {
        if (index->other) continue;
        if (!(index->other = LAV_NEW(tuples->store->arena, LavTupleIndex))) return NULL;
        *index->other = (LavTupleIndex){.tuples = tuples, .columns = columns};
    }
    return catch_up(index) ? index : NULL;
}

size_t lav_tuple_index_first(const LavTupleIndex *index, const LavSymbol *key) {
    uint32_t entry = bucket_of(index, key, hash_key(index->columns, key))->entry;
    if (!entry) return LAV_NO_TUPLE;
    return index->following.items ? index->following.items[entry - 1] : entry - 1;
}

size_t lav_tuple_index_next(const LavTupleIndex *index, size_t number) {
    const uint32_t *following = index->following.items;
    return following && following[number] > number ? following[number] : LAV_NO_TUPLE;
}

const LavSymbol *lav_tuples_find(const LavTuples *tuples, const LavSymbol *start, size_t length) {
    if (!tuples || !tuples->count || length > tuples->arity) return NULL;
    if (!length) return tuples->cells;
    const LavTupleIndex *index = lav_tuple_index(tuples, first_columns(length));
    size_t number = index ? lav_tuple_index_first(index, start) : LAV_NO_TUPLE;
    return number == LAV_NO_TUPLE ? NULL : lav_tuple(tuples, number);
}

bool lav_tuples_have(const LavTuples *tuples, const LavSymbol *tuple) {
    return tuples && lav_tuples_find(tuples, tuple, tuples->arity);
}

/* Sets */

static void release(void *object) {
    Store *store = object;
    free(store->room.items);
    for (LavTupleIndex *index = &store->whole; index; index = index->other) {
        free(index->table.buckets);
        free(index->following.items);
    }
}

LavTuples *lav_tuples_new(LavArena *arena, const LavSymbols *symbols, const char *name, size_t arity) {
    assert(arity <= LAV_MOST_ARGUMENTS);
    LavTuples *tuples = LAV_NEW(arena, LavTuples);
    Store *store = LAV_NEW(arena, Store);
    name = lav_strdup(arena, name);
    if (!tuples || !store || !name || !lav_arena_own(arena, store, release)) return NULL;
    *store = (Store){.arena = arena, .symbols = symbols, .whole = {.tuples = tuples, .columns = first_columns(arity)}};
    *tuples = (LavTuples){.name = name, .arity = arity, .store = store};
    return tuples;
}

/* Afterwards the cells are the set's own. One is spare, so that even a tuple without cells has an address. */
static bool make_room(LavTuples *tuples, size_t more) {
    Store *store = tuples->store;
    if (!LAV_HEAP_RESERVE(&store->room, (tuples->count + more) * tuples->arity + 1)) return fail(tuples);
    if (store->lender) memcpy(store->room.items, tuples->cells, tuples->count * tuples->arity * sizeof(LavSymbol));
    store->lender = NULL;
    tuples->cells = store->room.items;
    return true;
}

static uint64_t digest_of(const LavTuples *tuples, const LavSymbol *tuple) {
    const LavSymbolEntry *entries = tuples->store->symbols->entries.items;
    uint64_t digest = lav_mix(tuples->arity + 1);
    for (size_t i = 0; i < tuples->arity; i++) digest = lav_mix(digest + entries[tuple[i]].hash);
    return digest;
}

bool lav_tuples_add(LavTuples *tuples, const LavSymbol *tuple) {
    if (!tuples || (tuples->store->lender && lav_tuples_have(tuples, tuple))) return false;
    LavSymbol copy[LAV_MOST_ARGUMENTS] = {0}; /* `tuple` may be among the cells, which move */
    for (size_t i = 0; i < tuples->arity; i++) copy[i] = tuple[i];
    LavTupleIndex *whole = &tuples->store->whole;
    if (!catch_up(whole) || !lav_hash_table_reserve(&whole->table, 1)) return fail(tuples);
    uint32_t hash = hash_key(whole->columns, copy);
    LavHashBucket *bucket = bucket_of(whole, copy, hash);
    if (bucket->entry || !make_room(tuples, 1)) return false;
    memcpy(tuples->cells + tuples->count * tuples->arity, copy, tuples->arity * sizeof *copy);
    lav_hash_table_put(&whole->table, bucket, hash, tuples->count);
    whole->count = ++tuples->count;
    tuples->digest = lav_mix(tuples->digest + digest_of(tuples, copy));
    return true;
}

void lav_tuples_include(LavTuples *tuples, const LavTuples *more) {
    if (!tuples || !more->count) return;
    if (tuples->count) {
        LAV_EACH_TUPLE (tuple, more) lav_tuples_add(tuples, tuple);
        return;
    }
    tuples->store->lender = more->store->lender ? more->store->lender : more;
    tuples->count = more->count;
    tuples->cells = more->cells;
    tuples->digest = more->digest;
}

bool lav_tuples_allot(LavTuples *tuples, size_t count, uint64_t digest) {
    if (!make_room(tuples, count)) return false;
    tuples->count = count;
    tuples->digest = digest;
    return true;
}

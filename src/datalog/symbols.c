#include "datalog/symbols.h"

#include <math.h>

#include "base/ascii.h"
#include "base/heap.h"
#include "base/map.h"
#include "term/real.h"

enum { SIGNIFICANT_DIGITS = 12 };

static void release(void *object) {
    LavSymbols *symbols = object;
    free(symbols->entries.items);
    free(symbols->table.buckets);
}

LavSymbols *lav_symbols_new(LavArena *arena) {
    LavSymbols *symbols = LAV_NEW(arena, LavSymbols);
    if (!symbols || !lav_arena_own(arena, symbols, release)) return NULL;
    symbols->arena = arena;
    lav_symbol(symbols, LAV_STR(""));
    return symbols->entries.count ? symbols : NULL;
}

/* The text's bucket, or the free one where it belongs. */
static LavHashBucket *bucket_of(const LavSymbols *symbols, LavStr text, uint32_t hash) {
    for (uint32_t probe = hash;;) {
        LavHashBucket *bucket = lav_hash_table_next(&symbols->table, hash, &probe);
        if (!bucket->entry || lav_str_equal(symbols->entries.items[bucket->entry - 1].text, text)) return bucket;
    }
}

/* The last character rules out INF and NaN, and most other texts at little cost. */
static double number_in(LavStr text) {
    double number;
    bool may_be = text.length && (lav_ascii_is_digit(text.data[text.length - 1]) || text.data[text.length - 1] == '.');
    return may_be && lav_real_read(text, LAV_TYPE_DOUBLE, &number) ? number : NAN;
}

static LavSymbol fail(LavSymbols *symbols) {
    lav_arena_fail(symbols->arena);
    return LAV_EMPTY_SYMBOL;
}

LavSymbol lav_symbol(LavSymbols *symbols, LavStr text) {
    if (!text.data) return LAV_EMPTY_SYMBOL;
    if (!lav_hash_table_reserve(&symbols->table, 1)) return fail(symbols);
    uint64_t hash = lav_hash(0, text);
    LavHashBucket *bucket = bucket_of(symbols, text, (uint32_t)hash);
    if (!bucket->entry) {
        LavSymbolEntry entry = {lav_str_copy(symbols->arena, text), hash, number_in(text)};
        if (!entry.text.data || !LAV_HEAP_PUSH(&symbols->entries, entry)) return fail(symbols);
        lav_hash_table_put(&symbols->table, bucket, (uint32_t)hash, symbols->entries.count - 1);
    }
    return bucket->entry - 1;
}

LavSymbol lav_symbol_find(const LavSymbols *symbols, LavStr text) {
    const LavHashBucket *bucket = bucket_of(symbols, text, (uint32_t)lav_hash(0, text));
    return bucket->entry ? bucket->entry - 1 : LAV_NO_SYMBOL;
}

LavStr lav_symbol_text(const LavSymbols *symbols, LavSymbol symbol) {
    return symbols->entries.items[symbol].text;
}

double lav_symbol_number(const LavSymbols *symbols, LavSymbol symbol) {
    return symbols->entries.items[symbol].number;
}

LavSymbol lav_symbol_of_number(LavSymbols *symbols, double number) {
    char room[LAV_NUMBER_ROOM];
    return lav_symbol(symbols, lav_real_write(lav_real_rounded(number, SIGNIFICANT_DIGITS), LAV_TYPE_DOUBLE, room));
}

size_t lav_symbol_count(const LavSymbols *symbols) {
    return symbols->entries.count;
}

/* Long numbers, such as keys, may differ and yet round to one double. */
static int compare_exactly(LavStr a, LavStr b) {
    LavNumeral x, y;
    return lav_numeral_read(a, &x) && lav_numeral_read(b, &y) ? lav_numeral_compare(&x, &y) : 0;
}

bool lav_symbols_order(const LavSymbols *symbols, LavSymbol a, LavSymbol b, int *order) {
    const LavSymbolEntry *x = &symbols->entries.items[a], *y = &symbols->entries.items[b];
    if (!isnan(x->number) != !isnan(y->number)) return false;
    *order = isnan(x->number) ? lav_str_compare(x->text, y->text) : LAV_COMPARE(x->number, y->number);
    if (*order == 0 && a != b) *order = compare_exactly(x->text, y->text);
    return true;
}

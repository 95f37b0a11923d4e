/* The inside of the symbols. */
#ifndef LAV_DATALOG_SYMBOLS_H
#define LAV_DATALOG_SYMBOLS_H

#include "datalog/hash_table.h"
#include "datalog/knowledge.h"

typedef struct {
    LavStr text;
    uint64_t hash;
    double number;
} LavSymbolEntry;

struct LavSymbols {
    LavArena *arena;
    LAV_VEC(LavSymbolEntry) entries; /* on the heap */
    LavHashTable table;
};

/* Whether they have an order: two numbers, or two texts that are no numbers. `*order` is below, at or above 0. */
bool lav_symbols_order(const LavSymbols *symbols, LavSymbol a, LavSymbol b, int *order);

#endif

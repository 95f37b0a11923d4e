/* A knowledge base: named sets of tuples of texts. Each text is held once, and a tuple has its number. */
#ifndef LAV_DATALOG_KNOWLEDGE_H
#define LAV_DATALOG_KNOWLEDGE_H

#include <stdint.h>

#include "base/error.h"
#include "base/vec.h"

/* Everything here lives as long as the arena of its symbols. Lack of memory marks that arena, and all functions stay
 * safe to call, so a stage asks lav_arena_status() once, at its end. */

/* Texts */

typedef uint32_t LavSymbol;
enum { LAV_EMPTY_SYMBOL = 0 }; /* the empty text, and what lack of memory gives */
#define LAV_NO_SYMBOL UINT32_MAX

typedef struct LavSymbols LavSymbols;

/* NULL if there is no memory. */
LavSymbols *lav_symbols_new(LavArena *arena);
/* Finds or adds a copy. No text at all is the empty one. */
LavSymbol lav_symbol(LavSymbols *symbols, LavStr text);
/* LAV_NO_SYMBOL if it was never added. */
LavSymbol lav_symbol_find(const LavSymbols *symbols, LavStr text);
/* It is terminated, and never moves. */
LavStr lav_symbol_text(const LavSymbols *symbols, LavSymbol symbol);
/* NaN unless the text is a decimal number, with or without an exponent. */
double lav_symbol_number(const LavSymbols *symbols, LavSymbol symbol);
/* With 12 significant digits at most, and no ".0". `number` is finite. */
LavSymbol lav_symbol_of_number(LavSymbols *symbols, double number);
/* All symbols are below this. */
size_t lav_symbol_count(const LavSymbols *symbols);

/* Relations */

enum { LAV_MOST_ARGUMENTS = 12 };

/* A set, in the order of its tuples' coming. Only datalog/ changes its fields. */
typedef struct {
    const char *name;
    size_t arity; /* may be 0 */
    size_t count;
    LavSymbol *cells; /* tuple after tuple; they move as it grows */
    uint64_t digest;  /* of the tuples' texts, in their order, whatever their symbols; 0 if it is empty */
    struct LavTupleStore *store;
} LavTuples;

static inline const LavSymbol *lav_tuple(const LavTuples *tuples, size_t index) {
    return tuples->cells + index * tuples->arity;
}

/* Loops with `tuple` at each in turn. The set may not grow meanwhile. */
#define LAV_EACH_TUPLE(tuple, tuples)                                                                                  \
    for (size_t tuple##_index = 0, tuple##_once = 1; tuple##_once; tuple##_once = 0)                                   \
        for (const LavSymbol *tuple;                                                                                   \
             tuple##_index < (tuples)->count && ((tuple) = lav_tuple(tuples, tuple##_index), (void)(tuple), true);     \
             tuple##_index++)

/* Whether it is new. `tuples` may be NULL, for lack of memory. */
bool lav_tuples_add(LavTuples *tuples, const LavSymbol *tuple);
bool lav_tuples_have(const LavTuples *tuples, const LavSymbol *tuple);
/* The earliest tuple that begins with these `length` symbols, or NULL. The first call for a length makes an index. */
const LavSymbol *lav_tuples_find(const LavTuples *tuples, const LavSymbol *start, size_t length);

/* Knowledge */

/* Several may share their symbols. */
typedef struct {
    LavArena *arena;
    LavSymbols *symbols;
    LAV_VEC(LavTuples *) relations; /* in the order of their coming */
} LavKnowledge;

/* It is empty, and in the arena of the symbols. */
LavKnowledge lav_knowledge(LavSymbols *symbols);
/* Never NULL: a relation that is absent is an empty one, of no arity. */
const LavTuples *lav_known(const LavKnowledge *knowledge, const char *name);
/* Finds or adds it, with a copy of the name. One that is there has this arity. NULL if there is no memory. */
LavTuples *lav_knowledge_relation(LavKnowledge *knowledge, const char *name, size_t arity);
/* Adds the tuples of a set that has the same symbols. While it is the only one of its name, it is shared and not
 * copied, so it may not change any more. It is never changed through `knowledge`. */
void lav_knowledge_include(LavKnowledge *knowledge, const LavTuples *tuples);

/* Adds a tuple of the symbols that follow. */
#define LAV_TELL(knowledge, name, ...)                                                                                 \
    lav_tuples_add(lav_knowledge_relation(knowledge, name, LAV_COUNT(((const LavSymbol[]){__VA_ARGS__}))),             \
                   (const LavSymbol[]){__VA_ARGS__})
/* The earliest tuple that begins with the symbols that follow, or NULL. */
#define LAV_RECALL(tuples, ...)                                                                                        \
    lav_tuples_find(tuples, (const LavSymbol[]){__VA_ARGS__}, LAV_COUNT(((const LavSymbol[]){__VA_ARGS__})))

#endif

/* Sides of made-up things. Thing number n has the same values wherever it is put, and is named "n". */
#ifndef LAV_TESTS_ALIGN_SIDES_H
#define LAV_TESTS_ALIGN_SIDES_H

#include "align/align.h"
#include "base/buf.h"
#include "unit/unit.h"

void add_text_tests(Suite *suite);
void add_row_tests(Suite *suite);
void add_graph_tests(Suite *suite);

/* It is freed with the arena. */
LavSide *new_side(void);
/* A word of `length` letters that depends only on the two numbers. */
const char *word(unsigned kind, unsigned number, size_t length);
void put(LavSide *side, uint32_t instance, const char *attribute, const char *text);
void relate(LavSide *side, uint32_t instance, const char *attribute, uint32_t other);
/* An instance named "PREFIXnumber". */
uint32_t node(LavSide *side, const char *prefix, unsigned number);

/* Adds the things from `first` to before `end`. Mistyped ones have other attributes, and a typo in every value. */
void add_things(LavSide *side, unsigned first, unsigned end, bool mistyped);

LavAlignment align(const LavSide *left, const LavSide *right, LavAlignSettings settings);

/* Of the pairs whose left name begins with a prefix. Right ones have the same name on both sides. */
typedef struct {
    size_t right, wrong;
} Count;
Count count_pairs(const LavSide *left, const LavSide *right, LavPairs pairs, const char *prefix);

#endif

/* Comparing two answers to one query, as multisets and in bounded memory. */
#ifndef LAV_EVOLVE_RELEASE_ANSWERS_H
#define LAV_EVOLVE_RELEASE_ANSWERS_H

#include "engine/format/rows.h"
#include "evolve/release/impact.h"
#include "evolve/release/pile.h"

typedef enum { LAV_BEFORE, LAV_AFTER } LavWhen;

/* Adds the rows, and counts them. */
LavStatus lav_answer_gather(LavPile *pile, LavWhen when, LavRows *rows, uint64_t *count, LavError **err);

/* A row is known by the fewest leading columns that tell apart the rows of each answer. One that keeps those and
 * differs in others has changed. All blank nodes are alike. */
LavStatus lav_answers_compare(LavPile *pile, size_t width, LavRowChanges *out, LavError **err);

#endif

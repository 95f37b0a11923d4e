/* Rows of one document that give one instance different values. A missing value conflicts with none, and a key that
 * merely repeats, as a foreign one does, is no fault. Lack of memory marks the arena. */
#ifndef LAV_EVOLVE_CHECK_DUPLICATES_H
#define LAV_EVOLVE_CHECK_DUPLICATES_H

#include "catalog/model.h"
#include "engine/format/rows.h"
#include "evolve/check/portrait.h"

typedef struct LavDuplicates LavDuplicates;

LavDuplicates *lav_duplicates_new(LavArena *arena, const LavWrapper *wrapper);
/* The first pass keeps only hashes, and finds the keys whose rows are not all alike. */
void lav_duplicates_screen(LavDuplicates *duplicates, const LavCell *cells, LavWhere where);
bool lav_duplicates_are_suspected(const LavDuplicates *duplicates);
/* If there are any, a second pass compares their values. */
void lav_duplicates_compare(LavDuplicates *duplicates, const LavCell *cells, LavWhere where);
/* By the attribute's index in the wrapper. */
LavIncident lav_duplicates_found(const LavDuplicates *duplicates, size_t attribute);
/* Whole rows that came again, as when pages overlap. The example is the key. */
LavIncident lav_duplicates_repeated(const LavDuplicates *duplicates);

#endif

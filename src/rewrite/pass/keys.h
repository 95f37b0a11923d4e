/* Reasoning from a join's equalities and its tables' keys. */
#ifndef LAV_REWRITE_PASS_KEYS_H
#define LAV_REWRITE_PASS_KEYS_H

#include "rewrite/pass/pass.h"

/* Whether `conditions` make two scans of one table stand on the same row. */
bool lav_same_row(LavBuilder *b, LavScalars conditions, const LavRel *a, const LavRel *other);
/* Whether both are scans, and the conditions make the key of `a` the first columns of the other's. */
bool lav_key_leads(LavBuilder *b, LavScalars conditions, const LavRel *a, const LavRel *other);
/* The scans of `join` of which only one row can go with given values of `known`, in an order in which each is found by
 * its key from those before. */
LavRels lav_determined_scans(LavBuilder *b, const LavRel *join, LavScalars known);
/* Whether the condition compares a column with constants, so that few rows may pass. */
bool lav_is_selective(const LavScalar *condition);
/* Whether it is such a one, of this column and no other. The column is then not NULL where it holds. */
bool lav_picks(const LavScalar *condition, const LavScalar *column);
/* Whether it is likely to, by its conditions and limits. */
bool lav_has_few_rows(const LavRel *rel);
/* Whether a join inside EXISTS reads a column from outside, which picks rows as a constant does. */
bool lav_is_correlated(const LavRel *join);

/* `scan` with the columns of `more`, a scan of the same table, too. */
const LavRel *lav_scan_with(LavBuilder *b, const LavRel *scan, LavDefs more);
/* The conditions, with one name for each field of `scan`, and without those that this shows to be true or repeated. */
LavScalars lav_tidy_conditions(LavBuilder *b, LavScalars conditions, const LavRel *scan);

#endif

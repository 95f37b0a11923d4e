/* Arranging joins so that no subquery is a product of tables that the plan ties together. Lack of memory marks the
 * arena. */
#ifndef LAV_ENGINE_SQL_JOINS_H
#define LAV_ENGINE_SQL_JOINS_H

#include "rewrite/rel.h"

/* For a join that has to be cut into subqueries: the same, with each input after one that a condition ties it to. */
const LavRel *lav_sql_in_tied_order(LavArena *arena, const LavRel *join);
/* The same left join, but the conditions among the tables of its optional part are inside that. */
const LavRel *lav_sql_tie_optional_part(LavArena *arena, const LavRel *left_join);

#endif

/* The tables that a database's lav:records reads, as far as its text tells. */
#ifndef LAV_SOURCE_RELATIONS_H
#define LAV_SOURCE_RELATIONS_H

#include "base/vec.h"

/* Past white space, comments and any of `also`. */
const char *lav_sql_skip_blank(const char *sql, const char *also);

/* Its own name, or of a query the names after FROM and JOIN. Lack of memory marks the arena. */
LavTexts lav_relations_of(LavArena *arena, const char *records);
/* How many of `some` are among `others`. A name without a schema stands for that table in any. */
size_t lav_count_shared_relations(LavTexts some, LavTexts others);

#endif

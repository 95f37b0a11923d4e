/* Calls of our evaluator (LAV_SCALAR_CALL and LAV_SCALAR_FOLD) that another engine can make exactly in its own SQL.
 *
 * A sort key and a LAV_CALL_ROW are written as stand-ins, which sort, or are equal, just as ours do. Plans have them
 * only as what to sort by and inside COUNT(DISTINCT), so they never leave the engine. Their domain is the stand-in's.
 */
#ifndef LAV_ENGINE_SQL_CALLS_CALLS_H
#define LAV_ENGINE_SQL_CALLS_CALLS_H

#include "engine/sql/dialect.h"
#include "rewrite/domain.h"
#include "rewrite/scalar.h"

/* How an engine spells functions. A dialect points to one in its slot `calls`; SQLite's has none. */
extern const struct LavCallSpellings lav_calls_duckdb, lav_calls_postgres, lav_calls_trino;

/* In these, `domains` has one for each of the call's arguments. Lack of memory marks the arena. */

/* Of its result, wherever it is computed. */
LavDomain lav_call_domain(LavArena *arena, const LavScalar *call, const LavDomain *domains);
/* Whether the dialect can write it, given that it can write those of the arguments that are not constants. */
bool lav_call_is_spelt(LavArena *arena, const LavDialect *dialect, const LavScalar *call, const LavDomain *domains);
/* Whether it is written as a condition, of SQL's boolean type, and not as a value. */
bool lav_call_is_condition(const LavScalar *call);
/* For a call that is spelt. `texts` are its arguments as values that are safe as operands; those of constants are not
 * looked at. The result is safe as an operand too. */
const char *lav_call_spell(LavArena *arena, const LavDialect *dialect, const LavScalar *call, const LavDomain *domains,
                           const char *const *texts);

#endif

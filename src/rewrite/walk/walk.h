/* Reading a query: a walk, MDM's form of one, or SPARQL. All three become algebra. */
#ifndef LAV_REWRITE_WALK_WALK_H
#define LAV_REWRITE_WALK_WALK_H

#include "base/monitor.h"
#include "catalog/model.h"
#include "sparql/algebra.h"

typedef struct LavWalk LavWalk;

typedef struct {
    const LavAlgebra *algebra;
    const LavWalk *walk; /* NULL for plain SPARQL */
    const char *sparql;  /* a walk's translation, or the text itself, with the prefixes that it needs declared */
    bool gathers;        /* a walk with a feature marked * */
} LavParsedQuery;

/* `file` names the text in errors. A walk that no wrappers cover is an error; in SPARQL, a term that is unknown or that
 * no wrapper fills is a warning. All that a walk requires is one BGP, the leftmost in its algebra. */
LavStatus lav_query_parse(LavArena *arena, const LavModel *model, LavStr text, const char *file,
                          const LavMonitor *monitor, LavParsedQuery *out, LavError **err);
/* The same, but text that is no SPARQL is a syntax error. `base` may be NULL. */
LavStatus lav_query_parse_sparql(LavArena *arena, const LavModel *model, LavStr text, const char *file,
                                 const char *base, const LavMonitor *monitor, LavParsedQuery *out, LavError **err);
/* A written walk that no wrapper need cover yet. It is not translated, and is written back without prefixes of its own.
 */
LavStatus lav_walk_parse_uncovered(LavArena *arena, const LavModel *model, LavStr text, const char *file,
                                   const LavMonitor *monitor, LavWalk **out, LavError **err);
/* As lav_query_parse(), for the text of the file. */
LavStatus lav_query_read(LavArena *arena, const LavModel *model, const char *file, const LavMonitor *monitor,
                         LavParsedQuery *out, LavError **err);

/* The walk as it is understood, with every relation named and `separator` between its lines. */
void lav_walk_write(LavBuf *out, const LavWalk *walk, const char *separator);

#endif

/* Prefixes, and the short names that they give to IRIs. */
#ifndef LAV_TERM_PREFIX_H
#define LAV_TERM_PREFIX_H

#include "base/vec.h"
#include "term/term.h"

typedef struct {
    const char *name; /* without the colon */
    const char *iri;  /* NULL if the workspace's files disagree about it, so that a query must declare it */
} LavPrefix;

/* A later entry hides an earlier one of the same name. */
typedef LAV_VEC(LavPrefix) LavPrefixes;

/* NULL if there is none. */
const LavPrefix *lav_prefix_find(const LavPrefixes *prefixes, LavStr name);
/* What follows the last '#', '/' or ':'. */
const char *lav_local_name(const char *iri);
/* "ex:height" where a prefix gives a valid name, and otherwise "<…>". */
const char *lav_iri_short(LavArena *arena, const LavPrefixes *prefixes, const char *iri);
/* As SPARQL and Turtle have it, as briefly as reads back to the same term. `prefixes` may be NULL. */
void lav_term_write_short(LavBuf *out, const LavPrefixes *prefixes, LavTerm term);

#endif

/* The domains of a plan's columns, and what an engine that needs them can compute exactly as SQLite and we would. */
#ifndef LAV_ENGINE_SQL_ABILITY_H
#define LAV_ENGINE_SQL_ABILITY_H

#include "engine/sql/dialect.h"
#include "rewrite/rel.h"

/* Zero but for the builder is ready for use. */
typedef struct {
    LavBuilder *builder;
    LavDomains columns; /* by id */
} LavColumnDomains;

/* Learns the domains of all the columns in a tree, those inside EXISTS too. */
void lav_domains_learn(LavColumnDomains *domains, const LavRel *root);
/* Of a scalar whose columns it has learnt. */
LavDomain lav_domain_of(const LavColumnDomains *domains, const LavScalar *scalar);
/* One for each of its arguments. NULL once building has stopped. */
const LavDomain *lav_domains_of_args(const LavColumnDomains *domains, const LavScalar *scalar);
/* That in which the arguments of a comparison or of IN are compared. */
LavDomain lav_domain_compared(const LavColumnDomains *domains, LavScalars args);

static inline bool lav_is_odd_real(LavDomain domain) {
    return domain.kind == LAV_DOMAIN_REAL && domain.odd;
}

/* Whether it is one of dates or of times, in which every engine has the value with this text. */
bool lav_domain_has_moment(LavDomain domain, LavValue value);

bool lav_dialect_holds(const LavDialect *dialect, LavDomain domain);
/* Whether it can run this one relation with its scalars, given its inputs and the relations inside its EXISTS. */
bool lav_dialect_runs(const LavDialect *dialect, const LavColumnDomains *domains, const LavRel *rel);
/* Whether it can take this form of a correlated subquery, which stands in `user`. It can run each relation in it. */
bool lav_dialect_correlates(const LavDialect *dialect, const LavRel *user, const LavRel *subquery);

#endif

/* Terms of the global graph that were renamed or deprecated.
 *
 * A renamed term is in the model under its present name alone: wherever the workspace's files have a former one, they
 * are read as if they had that. */
#ifndef LAV_CATALOG_RETIRED_H
#define LAV_CATALOG_RETIRED_H

#include "catalog/model.h"

struct LavRetired {
    LavName id;
    const char *present; /* the IRI at the end of its chain of renamings; NULL if it is only deprecated */
    bool is_first;       /* no other name was renamed to it */
};

/* NULL if nothing is said of this IRI. */
const LavRetired *lav_retired(const LavModel *model, LavStr iri);
/* The former name that is this IRI or, with NULL, has this local name. NULL if the term has no such. */
const LavRetired *lav_former_name(const LavModel *model, const LavName *term, const char *iri, const char *name);
/* What the term was called at first. Instances are named by that, so that renaming a term renames none of them. */
const LavName *lav_first_name(const LavModel *model, const LavName *term);

#endif

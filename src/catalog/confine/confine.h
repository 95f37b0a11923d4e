/* What a stranger may name. Each check comes before the thing is opened, expanded or fetched, passes only what it knows
 * to be harmless, and otherwise gives LAV_ERR_DENIED. */
#ifndef LAV_CATALOG_CONFINE_CONFINE_H
#define LAV_CATALOG_CONFINE_CONFINE_H

#include "catalog/model.h"
#include "catalog/rdf/parse.h"

/* Advice for the operator. */
#define LAV_BY_COMMAND "The operator can register it with `lavish release`."

typedef struct {
    LavArena *arena;
    const char *root; /* resolved */
    LavTexts hosts;
    LavError **err;
} LavConfines;

#define lav_deny(confines, where, hint, ...) lav_fail((confines)->err, LAV_ERR_DENIED, where, hint, __VA_ARGS__)

static inline bool lav_has_variable(const char *text) {
    return strstr(text, "${") != NULL;
}

/* paths.c */

/* A path or a glob from the root. It need not match anything. */
LavStatus lav_confine_path(const LavConfines *confines, const char *path, LavWhere where);
/* Adds the files that such a path may name and that start with `prefix`, until there are `most`. */
LavStatus lav_confined_files(const LavConfines *confines, const char *prefix, bool (*is_wanted)(const char *path),
                             size_t most, LavTexts *paths);

/* locations.c. These are for what none of the operator's wrappers has. */

LavStatus lav_confine_location(const LavConfines *confines, const char *location, LavWhere where);
LavStatus lav_confine_url(const LavConfines *confines, const char *url, LavWhere where);
/* The lav:records of a PostgreSQL database or a Trino cluster. */
LavStatus lav_confine_table(const LavConfines *confines, LavScheme scheme, const char *records, LavWhere where);

/* statements.c */

/* A file of wrappers at the root. `present` are the workspace's own files, parsed. */
LavStatus lav_confine_release(const LavConfines *confines, const LavRdfFile *file, LavRdfFiles present);

/* conceal.c */

/* With ${NAME} where a path in it has the value of a variable in one of the wrappers' locations, and with "…" for a
 * URL's secrets and a command's arguments. Never NULL. */
const char *lav_conceal(LavArena *arena, const LavModel *model, const char *text);
/* The same in two steps, for many texts. The first finds the few locations that matter, and is NULL without memory. */
typedef struct LavGiveaways LavGiveaways;
const LavGiveaways *lav_giveaways(LavArena *arena, const LavModel *model);
const char *lav_conceal_giveaways(LavArena *arena, const LavGiveaways *giveaways, const char *text);

#endif

/* A SQL function takes only so many arguments. A call with more gets them in bundles, each a BLOB of several values. */
#ifndef LAV_ENGINE_RUN_BUNDLES_H
#define LAV_ENGINE_RUN_BUNDLES_H

#include "engine/load/cache.h"

/* Defines LAV_SQL_BUNDLE. */
LavStatus lav_bundles_define(sqlite3 *db, LavError **err);

/* The arguments of a call, bundled or not. */
typedef struct {
    sqlite3_value **rest;
    bool are_bundled;
    LavStr bundle; /* what is left of the current one */
} LavArgumentReader;

LavValue lav_unbundle(LavArgumentReader *reader);

/* It borrows from the argument. */
static inline LavValue lav_next_argument(LavArgumentReader *reader) {
    return reader->are_bundled ? lav_unbundle(reader) : lav_db_value(*reader->rest++);
}

#endif

/* A relational plan as one SQL statement. */
#ifndef LAV_ENGINE_SQL_SQL_H
#define LAV_ENGINE_SQL_SQL_H

#include "engine/sql/dialect.h"
#include "rewrite/rel.h"

/* The name under which the statement makes call N, counting from 1. */
#define LAV_SQL_FUNCTION "lavish_%zu"
/* A call with more arguments than this gets them in bundles, which that function makes. */
enum { LAV_SQL_MOST_ARGUMENTS = 120 };
#define LAV_SQL_BUNDLE "lavish_bundle"

typedef struct {
    const char *text;             /* without a semicolon */
    LAV_VEC(LavValue) parameters; /* ?1, ?2… */
    LAV_VEC(const LavCall *) calls;
} LavSql;

typedef enum { LAV_SQL_TO_RUN, LAV_SQL_TO_READ /* with literals in place of parameters */ } LavSqlUse;

/* `root` is a projection. */
LavStatus lav_sql_write(LavBuilder *b, const LavRel *root, const LavDialect *dialect, LavSqlUse use, LavSql *out,
                        LavError **err);

#endif

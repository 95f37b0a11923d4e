/* What the writers of relations and of scalars share. */
#ifndef LAV_ENGINE_SQL_WRITER_H
#define LAV_ENGINE_SQL_WRITER_H

#include "engine/sql/ability.h"
#include "engine/sql/sql.h"

/* How to refer to a column of the plan at this point of the statement. */
typedef struct {
    const char *text;   /* safe as an operand */
    const char *test;   /* likewise as a condition, if it is one with types */
    size_t size, depth; /* of the expression that it spells out */
    size_t source;      /* for a field, the number in the name of its table or subquery; else 0 */
    bool of_subquery, constant;
    bool complete;                  /* never NULL */
    const char *native, *from_text; /* the field that it is the text of, and the way back; see LavStoredTable */
} LavSpelling;

typedef struct {
    const char *value, *order;
} LavSqlSortKey;

typedef struct {
    LavBuilder *builder;
    LavArena *arena;
    const LavDialect *dialect;
    const LavSqlTypes *typing; /* the dialect's */
    LavColumnDomains domains;  /* with that */
    LavSqlUse use;
    LavSql *sql;
    LavBuf text;            /* a stack: a piece is written at its end, and then cut off */
    LavSpelling *spellings; /* by column */
    const bool *used;       /* by column */
    LavTexts subqueries;    /* the named ones that the current statement will begin with */
    size_t names;           /* given to tables and subqueries so far */
    size_t outer_names;     /* of them, those before the EXISTS or the optional part that is being written */
    const char *recursion;  /* the name of the one whose steps are being written */
    size_t exists_count;    /* written so far */
    bool in_exists, recurs;
    bool nests; /* subqueries are written where they are read */
} LavSqlWriter;

/* Whether to give up, as for lack of memory. A plan that shares its parts may be far larger when it is written out. */
bool lav_sql_stopped(LavSqlWriter *w);
/* Removes the text from `start` on, and returns it. */
const char *lav_sql_cut(LavSqlWriter *w, size_t start);
/* Writes `texts` with an associative operator between them. */
void lav_sql_connect(LavSqlWriter *w, LavTexts texts, const char *separator);

/* operand.c */

const char *lav_sql_value(LavSqlWriter *w, const LavScalar *scalar);
/* In a domain that holds its own. */
const char *lav_sql_value_as(LavSqlWriter *w, const LavScalar *scalar, LavDomain domain);
/* To stand beside AND. */
const char *lav_sql_condition(LavSqlWriter *w, const LavScalar *scalar);
/* To group by. */
const char *lav_sql_key(LavSqlWriter *w, const LavScalar *scalar);
LavSqlSortKey lav_sql_sort_key(LavSqlWriter *w, const LavScalar *scalar);
LavSpelling lav_sql_spell(LavSqlWriter *w, const LavScalar *scalar);

/* statement.c */

void lav_sql_write_exists(LavSqlWriter *w, const LavRel *rel);

#endif

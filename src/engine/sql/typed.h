/* What the writer adds for an engine whose columns have types. For any other, each of these changes nothing. */
#ifndef LAV_ENGINE_SQL_TYPED_H
#define LAV_ENGINE_SQL_TYPED_H

#include "engine/sql/writer.h"

/* How an operator is written so that it means what it does in SQLite. A NULL pattern leaves its operand as it is. */
typedef struct {
    LavDomain domain;  /* to which the operands are brought */
    const char *each;  /* a pattern for each of them then */
    const char *whole; /* one for the result */
} LavSqlForm;

LavSqlForm lav_sql_form(LavSqlWriter *w, const LavScalar *scalar);
/* For a value by which rows are told apart. */
LavSqlForm lav_sql_key_form(LavSqlWriter *w, const LavScalar *key);
/* What follows a sort key, DESCENDING or not. */
const char *lav_sql_key_order(LavSqlWriter *w, const LavScalar *key);

LavDomain lav_sql_domain(const LavSqlWriter *w, const LavScalar *scalar);
/* Whether SQL has it as a boolean, which is not the 0 or 1 of a column. */
bool lav_sql_is_condition(const LavSqlWriter *w, const LavScalar *scalar);
/* An equal scalar that the engine takes better, or the same. */
const LavScalar *lav_sql_restate(LavSqlWriter *w, const LavScalar *scalar);

/* Patterns: one that casts to a domain's type, and one that brings a value from one domain to another. */
const char *lav_sql_cast(LavSqlWriter *w, LavDomain domain);
const char *lav_sql_conversion(LavSqlWriter *w, LavDomain from, LavDomain to);
const char *lav_sql_fill(LavSqlWriter *w, const char *pattern, const char *operand);
/* For the branches of a recursion, which must agree in the very type and collation. Only with types. */
const char *lav_sql_in_exact_type(LavSqlWriter *w, const char *value, LavDomain domain);

#endif

/* A scalar as its place wants it. With types, a value is written in a domain, and a condition is no value.
 * Whatever binds less tightly than `least` is put in parentheses. */
#ifndef LAV_ENGINE_SQL_OPERAND_H
#define LAV_ENGINE_SQL_OPERAND_H

#include "engine/sql/typed.h"

typedef enum { ANY, OR, AND, NOT, COMPARISON, SUM, PRODUCT, CONCATENATION, ATOM } LavPrecedence;

void lav_sql_write_operand(LavSqlWriter *w, const LavScalar *scalar, LavSqlForm form, LavPrecedence least);
const char *lav_sql_operand_in(LavSqlWriter *w, const LavScalar *scalar, LavSqlForm form, LavPrecedence least);
/* In its own domain. */
const char *lav_sql_operand(LavSqlWriter *w, const LavScalar *scalar, LavPrecedence least);
void lav_sql_write_condition(LavSqlWriter *w, const LavScalar *scalar, LavPrecedence least);
const char *lav_sql_test(LavSqlWriter *w, const LavScalar *scalar, LavPrecedence least);

/* scalar.c */

/* As a value or as a condition, whichever SQL has it as. */
void lav_sql_write_scalar(LavSqlWriter *w, const LavScalar *scalar, LavPrecedence least);
void lav_sql_write_when(LavSqlWriter *w, const LavScalar *scalar, bool as_condition);

#endif

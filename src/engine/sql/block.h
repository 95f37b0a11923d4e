/* One SELECT while it is put together, and its closing as a named subquery. */
#ifndef LAV_ENGINE_SQL_BLOCK_H
#define LAV_ENGINE_SQL_BLOCK_H

#include "engine/sql/writer.h"

typedef struct {
    const char *joiner, *table;
    LavTexts on;
} LavSqlSource;

/* A SELECT without its list, which is left to whoever uses it. */
typedef struct {
    LAV_VEC(LavSqlSource) from;
    LavTexts where, group_by;
    LAV_VEC(LavSqlSortKey) order_by;
    const LavRel *slice;
    bool distinct;
    bool computes; /* some columns are expressions, which a left join would not make NULL */
    LavScalars columns;
} LavSqlBlock;

/* `gap` goes before each clause. */
void lav_sql_write_select(LavSqlWriter *w, const LavSqlBlock *block, LavTexts list, const char *gap);
const char *lav_sql_gap(const LavSqlWriter *w);
const char *lav_sql_select_text(LavSqlWriter *w, const LavSqlBlock *block, LavTexts list);
void lav_sql_spell_as_field(LavSqlWriter *w, const LavScalar *column, const char *alias, const char *field);
/* For the column at this place in a subquery. No other there has it, in any case of letters. */
const char *lav_sql_field_name(LavSqlWriter *w, const char *name, size_t index);
const char *lav_sql_new_name(LavSqlWriter *w, char letter);
void lav_sql_write_subquery_name(LavSqlWriter *w, const char *alias);
/* A block that reads the rows of the subquery `name`. */
LavSqlBlock lav_sql_read_subquery(LavSqlWriter *w, const char *name, LavScalars columns);
LavSqlBlock lav_sql_define_subquery(LavSqlWriter *w, const char *name, const char *query, LavScalars columns);
LavSqlBlock lav_sql_name_subquery(LavSqlWriter *w, const char *query, LavScalars columns);
/* Where an engine would forget its order, the new block is sorted likewise. */
LavSqlBlock lav_sql_close(LavSqlWriter *w, LavSqlBlock block);
/* Closes it so that the engine can't merge it back. */
LavSqlBlock lav_sql_seal(LavSqlWriter *w, LavSqlBlock block);

/* select.c */

LavSqlBlock lav_sql_block_of(LavSqlWriter *w, const LavRel *rel);
/* One to which tables, conditions or groups can still be added, for a use that keeps no order. */
LavSqlBlock lav_sql_unordered_block(LavSqlWriter *w, const LavRel *rel);

/* merge.c: given the text of each of its branches. */
LavSqlBlock lav_sql_merge(LavSqlWriter *w, const LavRel *rel, LavTexts branches);

#endif

/* Defining a wrapper's snapshot over a server's table. It follows engine/load: `values` and `expressions` those of
 * the same names there, and `define` the shaper. Whatever they can't follow exactly is an obstacle. */
#ifndef LAV_ENGINE_INPLACE_DEFINER_H
#define LAV_ENGINE_INPLACE_DEFINER_H

#include "engine/inplace/doubts.h"
#include "rewrite/virtual.h"

/* A column of the table that a snapshot is defined over. */
typedef struct {
    const char *sql;       /* NULL for the numbers of an instance's blank nodes */
    const char *name;      /* that of the server's column which it is from */
    const char *from_text; /* see LavColumnReading */
} LavServerField;

typedef struct {
    LavBuilder *b;
    LavArena *arena;
    const LavServerKind *kind;
    const LavWrapper *wrapper;
    const LavServerTable *table; /* NULL if its release reads nothing there */
    const LavDocument *document;
    const bool *used; /* by the snapshot's columns. The others are defined as NULL */
    LavDoubts *doubts;
    size_t blank_ranges; /* how many of them the query's wrappers have taken, this one's too */

    const char *obstacle; /* the first */
    LavStoredTable *stored;
    LAV_VEC(LavServerField) fields; /* parallel to its columns */
    LavMap names;                   /* that those have taken */
    LavRel scan;
} LavDefiner;

/* A column of the snapshot, or a value on the way to one. */
typedef struct {
    const LavScalar *value;
    LavColumnFacts facts;
    const LavServerColumn *origin; /* whose different values give different ones; may be NULL */
} LavDefined;

/* define.c */

/* `*out` is NULL if there is an obstacle. */
LavStatus lav_define_snapshot(LavDefiner *d, const LavSnapshotFacts **out, LavError **err);
/* Adds the doubts that defining it starts with, so that several tables' can be settled together. False if there is an
 * obstacle. */
bool lav_raise_doubts(LavDefiner d);
/* Notes one, and gives NULL as the value. */
LavDefined lav_obstruct(LavDefiner *d, const char *format, ...) LAV_PRINTF(2, 3);
/* The scan's column for it. */
const LavScalar *lav_field(LavDefiner *d, LavServerField field, LavColumnFacts facts);
/* The facts of a wrapper with this definition, which has a value for each of `columns`. NULL if there is no memory. */
const LavSnapshotFacts *lav_facts_in_place(LavArena *arena, const LavVirtual *definition,
                                           const LavColumnFacts *columns);

/* join.c */

/* Of a wrapper that is derived by lav:join, from the facts of its ends, which may be NULL. `*out` is NULL unless one
 * backend has both, and can join them. */
LavStatus lav_define_join(LavBuilder *b, const LavWrapper *wrapper, const LavSnapshotFacts *const *in_place,
                          const LavSnapshotFacts **out, LavError **err);

/* values.c */

/* NULL if it has no path, or an optional one that the table lacks. */
const LavServerColumn *lav_column_read_by(const LavDefiner *d, const LavAttribute *attribute);
/* Its text after lav:missing and lav:recode, as a value of `datatype`. If it `identifies`, it is worth asking whether
 * it is ever missing. */
LavDefined lav_define_input(LavDefiner *d, const LavAttribute *attribute, LavDatatype datatype, bool identifies);
/* A text that the wrapper itself has, as a value of the attribute. */
LavDefined lav_define_constant(LavDefiner *d, const LavAttribute *attribute, LavDatatype datatype, LavStr text);
/* After all its steps. */
LavDefined lav_define_attribute(LavDefiner *d, const LavAttribute *attribute, bool identifies);

/* expressions.c */

LavDefined lav_define_result(LavDefiner *d, const LavAttribute *attribute, LavDatatype datatype);
const LavScalar *lav_define_filter(LavDefiner *d);
/* A string as a tagged term. `language` may be NULL. */
LavDefined lav_define_tagged(LavDefiner *d, LavDefined text, const char *language);
/* What is stored of the IRI of an instance whose space is spelt out. `columns` are the snapshot's. */
LavDefined lav_define_iri(LavDefiner *d, const LavInstance *instance, const LavDefined *columns);

#endif

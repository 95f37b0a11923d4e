/* What is known of the data. Facts only ever make a plan faster: without them it is still right. */
#ifndef LAV_REWRITE_FACTS_H
#define LAV_REWRITE_FACTS_H

#include "catalog/model.h"
#include "rewrite/domain.h"

typedef struct LavBackend LavBackend; /* see engine/backend/backend.h */
typedef struct LavVirtual LavVirtual;
typedef struct LavVirtualMerge LavVirtualMerge;

/* Each flag is a promise, so zero knows nothing. */
typedef struct {
    bool complete; /* never NULL */
    bool regular;  /* every value is lav_native_is_regular() */
    bool small;    /* every value is an INTEGER within 32 bits, so no sum of them overflows */
    bool keyed;    /* a node column: never a blank node */
    LavDomain domain;
} LavColumnFacts;

typedef struct {
    uint64_t generation; /* differs whenever the rows do, and is never used again */
    uint64_t rows;
    bool flat; /* each record gave at most one row */
    const LavColumnFacts *columns;
    const LavVirtual *in_place; /* NULL unless it is read in place */
} LavSnapshotFacts;

typedef struct {
    const char *name;
    LavColumnFacts facts;
} LavStoredColumn;

/* A table that plans can scan. */
typedef struct {
    const char *name;
    LAV_VEC(LavStoredColumn) columns;
    size_t key_count; /* no two rows agree on this many leading columns; 0 promises nothing */
    bool key_indexed;
    bool skewed; /* any one value may be in far more rows than values are on average */
    uint64_t rows;
    uint64_t stamp;       /* in the cache: with its name, differs whenever the rows do. 0 promises nothing */
    LavBackend *backend;  /* NULL in the cache */
    const char *spelling; /* at a backend: what stands for it after FROM, which may be a subquery */
    /* With that, by column; may be NULL. For a TEXT that the spelling has in another type, such as a UUID, whose
     * indexes should serve: SQL for the value whose text is $, or for NULL if none has it. */
    const char *const *from_text;
    /* With either of these it is virtual, and no finished plan scans it. See virtual.h. */
    const LavVirtual *in_place;
    const LavVirtualMerge *merge;
} LavStoredTable;

/* A property's triples after releases were merged: each is in the table once. The subject's parts come first. */
typedef struct {
    const LavStoredTable *table;
    bool blank_subjects;
    size_t column;     /* the first of the object's parts; for a class, a flag. NULL there means no triple */
    size_t provenance; /* the column that lists its wrappers, if that was asked for */
} LavMergedProperty;

typedef struct LavRdfFacts LavRdfFacts;

typedef struct {
    const LavRdfFacts *rdf;             /* NULL if it is unknown, or there are no RDF sources */
    const LavSnapshotFacts **snapshots; /* by wrapper; NULL where unknown */
    const LavMergedProperty **merged;   /* by property; NULL where there is none */
} LavFacts;

#endif

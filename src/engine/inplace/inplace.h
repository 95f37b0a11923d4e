/* Reading wrappers in place, on the servers that hold their tables. A kind of server says what it has, and how its SQL
 * reads a column. The rest is here, and follows copying: the user's leave, which release reads, and a wrapper's steps.
 */
#ifndef LAV_ENGINE_INPLACE_INPLACE_H
#define LAV_ENGINE_INPLACE_INPLACE_H

#include "engine/backend/engines.h"
#include "source/fetch/fetch.h"

typedef struct {
    const char *name;
    const char *type; /* as people know it */
    bool is_text;     /* so a number or a date in it may be spelt in any way */
    bool not_null;
    const void *detail; /* for `read_as` */
} LavServerColumn;

typedef LAV_VEC(size_t) LavColumnSet;

/* What a lav:records names. */
typedef struct {
    const char *from;     /* what follows FROM: a name, or a subquery with its alias */
    const char *obstacle; /* why it can only be copied; else NULL */
    LAV_VEC(LavServerColumn) columns;
    LAV_VEC(LavColumnSet) keys; /* on each of which no two rows agree, unless one is NULL */
    uint64_t rows;              /* an estimate */
    /* SQL for a number below 2^48 that only this row has, throughout the query. Without it, rows are sorted to be
     * numbered. */
    const char *row_number;
    /* It has no keys, no estimate and no index. Its rows are counted and its keys tried, in one scan with all else that
     * is asked of it. */
    bool needs_census;
    uint64_t stamp; /* differs whenever the rows do; 0 promises nothing */
} LavServerTable;

/* A column as values of one type. The texts are SQL over the table's `from`, and none of them fails on any row. A
 * condition is NULL if the column's type rules it out. The server is asked about those that matter to the query. */
typedef struct {
    const char *value;    /* what loading makes of the copy's text. For a string it is that text, even if it is empty */
    LavColumnFacts facts; /* its domain, `regular` and `small`, where none of the conditions holds */
    bool is_one_to_one;   /* values that differ in the table differ here */
    bool may_be_empty;    /* a string */
    const char *from_text; /* a string from another type, which CAST gives; see LavStoredTable. May be NULL */

    const char *inexact;    /* `value` is not that, or the text can't be read: then the wrapper is copied */
    const char *odd;        /* a double or a float: it is NaN or -0 */
    const char *uncomposed; /* a string: it is not in NFC */
    const char *padded;     /* a string: it starts or ends with white space */
} LavColumnReading;

/* One source's tables on a server. */
typedef struct {
    LavFetchJob *job; /* without a copy. The outlooks that are served are those which the query needs */
    bool asks_again;  /* whatever is remembered of them */

    /* For the server to fill, in the job's arena */
    LavStr copy;                   /* the bytes of a copy without rows, by which the releases are judged */
    const LavServerTable **tables; /* by outlook, of those that are served; left NULL where the server lacks it */
} LavSurveyed;
typedef LAV_VEC(LavSurveyed *) LavSurveyList;

/* The first member of a server's own struct. Questions about its rows go to the backend's `run`, in standard SQL. */
typedef struct {
    LavBackend backend;
    const char *obstacle; /* why no plan can run there; else NULL */
} LavDataServer;

typedef struct {
    const char *name;    /* such as "PostgreSQL" */
    const char *example; /* of a URL */
    LavScheme scheme;
    const char *format; /* of its copies */
    /* Wrappers whose locations come to the same text, which this gives, share a server. NULL for the URL itself. */
    const char *(*address)(LavArena *arena, const char *url);
    /* The server lasts as long as the job's arena, which is the query's. For `--server`, the job has no name. */
    LavStatus (*connect)(LavFetchJob *job, LavDataServer **out, LavError **err);
    /* Called once, with all that the query needs of it. It fails where fetching would. */
    LavStatus (*survey)(LavDataServer *server, LavSurveyList sources, LavError **err);
    /* `type` is one from LAV_TYPE_STRING to LAV_TYPE_DATE_TIME. Without a `value`, it can't be read so in place. */
    LavColumnReading (*read_as)(LavArena *arena, const LavServerColumn *column, LavType type);
} LavServerKind;

/* All that an opener has to do: it reads in place what it can, notes why it can't, and makes `--server` the home. */
LavStatus lav_open_in_place(LavOpening *opening, const LavServerKind *kind, LavError **err);

#endif

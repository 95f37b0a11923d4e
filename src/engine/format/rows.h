/* What is behind LavRows. An implementation embeds the struct as its first member. */
#ifndef LAV_ENGINE_FORMAT_ROWS_H
#define LAV_ENGINE_FORMAT_ROWS_H

#include "base/monitor.h"
#include "base/vec.h"
#include "term/native.h"
#include "term/prefix.h"

typedef enum {
    LAV_ROWS_REPORT,    /* a plain table */
    LAV_ROWS_SOLUTIONS, /* SELECT: written in the W3C formats */
    LAV_ROWS_BOOLEAN,   /* ASK */
    LAV_ROWS_GRAPH      /* a subject, a predicate, an object and perhaps a graph, unbound for the default one */
} LavRowsKind;

/* How far a source says what its values are. Where it can't, a string may stand for something else. */
typedef enum { LAV_TYPING_FULL, LAV_TYPING_NO_DATES, LAV_TYPING_NONE } LavTyping;

/* What one column has in one row. */
typedef struct {
    const LavTerm *values; /* unbound where one is missing */
    size_t count;          /* 1, unless it is a list */
    bool list;
    LavTyping typing;
} LavCell;

/* The two halves of next(), for rows that are made from native values. A writer can then share the second among
 * threads. */
typedef struct {
    size_t width; /* of the values; zero where there are no such halves */
    /* `*row` lasts until the next call, and is NULL after the last. */
    LavStatus (*next)(LavRows *rows, const LavValue **row, LavError **err);
    /* Safe on any thread. The cells borrow from the row and `scratch`, or live in `arena`, which may be marked. */
    void (*decode)(const LavRows *rows, const LavValue *row, LavArena *arena, LavBuf *scratch, LavTerm *cells);
} LavNativeRows;

typedef struct {
    const char *source, *version, *wrapper;
} LavReleaseRead;
typedef LAV_VEC(LavReleaseRead) LavReleasesRead;

struct LavRows {
    LavRowsKind kind;
    size_t width;
    const char *const *names;
    const LavTerm *cells;        /* the current row; a list is here as its JSON text */
    const LavCell *whole;        /* the same with the lists' members; NULL where every cell is one typed term */
    const LavPrefixes *prefixes; /* shorten IRIs in a table, Turtle and TriG; may be NULL */
    const LavMonitor *monitor;   /* for a writer that has much to do after the last row; may be NULL */
    LavStatus (*next)(LavRows *rows, bool *found, LavError **err);
    void (*free)(LavRows *rows);
    LavNativeRows native;
    LavReleasesRead releases; /* those that a query has read, by source and from the oldest */
    bool has_total;           /* in its last row, so a table ends without a count */
    unsigned line;            /* on which the current row starts in its document; 0 if that is not known */
    const char *datasheet;    /* may be NULL */
};

static inline LavCell lav_rows_cell(const LavRows *rows, size_t column) {
    return rows->whole ? rows->whole[column] : (LavCell){.values = &rows->cells[column], .count = 1};
}

#endif

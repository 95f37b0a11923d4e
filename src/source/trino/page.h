/* One reply to a statement: a QueryResults document of the client protocol. It is read twice, from its file: all but
 * the rows first, so that none is given from a reply which is malformed or tells of a failure. */
#ifndef LAV_SOURCE_TRINO_PAGE_H
#define LAV_SOURCE_TRINO_PAGE_H

#include "source/http/message.h"
#include "source/json/value.h"

typedef struct LavTrinoType {
    const char *name;                     /* without its parameters, such as "timestamp with time zone" */
    unsigned precision, scale;            /* its first two numbers */
    LAV_VEC(struct LavTrinoType *) parts; /* of an array, a map or a row */
    const char *field;                    /* its name in a row, or NULL */
} LavTrinoType;

static inline bool lav_trino_type_is_whole(const LavTrinoType *type) {
    return type->name && (!lav_same_text(type->name, "array") || type->parts.count == 1);
}

typedef struct {
    const char *name;
    const char *declared; /* such as "decimal(10, 2)" */
    LavTrinoType *type;
} LavTrinoColumn;
typedef LAV_VEC(LavTrinoColumn) LavTrinoColumns;

typedef struct {
    const char *id;
    const char *next;                     /* NULL after the last */
    const char *error_name, *error_words; /* both NULL unless the statement has failed */
    const LavJsonValue *columns;          /* NULL until they are known */

    LavDocument document;
    LavScan scan;
    LavJsonTokens *rows; /* NULL once there are no more */
} LavTrinoPage;

/* These give LAV_ERR_SOURCE, with a fault for which the caller has better words, if it is no such document. */

/* It borrows the reply, and lives in `arena`. */
LavStatus lav_trino_page_open(LavArena *arena, const LavHttpReply *reply, LavTrinoPage *page, LavError **err);
/* They are copied to `arena`. */
LavStatus lav_trino_page_columns(LavArena *arena, const LavTrinoPage *page, LavTrinoColumns *out, LavError **err);
/* Unless `page->rows` is then NULL, points `cells` to the first tokens of a row's values, until the next call. */
LavStatus lav_trino_page_row(LavTrinoPage *page, const LavJsonToken **cells, size_t width, LavError **err);

/* The first token after a value's own. */
static inline const LavJsonToken *lav_trino_after(const LavJsonToken *value) {
    return value + value->span + 1;
}

#endif

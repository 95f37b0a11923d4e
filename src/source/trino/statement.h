/* A statement on a Trino cluster, page by page. Memory holds one row, and two pages lie in files without a name. */
#ifndef LAV_SOURCE_TRINO_STATEMENT_H
#define LAV_SOURCE_TRINO_STATEMENT_H

#include "source/trino/page.h"
#include "source/trino/session.h"

typedef struct {
    LavTrinoColumns columns;
    const char *error_name, *error_words; /* if the cluster has said that it failed */

    LavArena *arena, *page_arena;
    LavTrinoSession *session;
    const char *id;
    LavTrinoPage page;
    LavBuf pending; /* the URL that is being asked for; empty once it is over */
    const LavJsonToken **cells;
    bool is_broken; /* by a failure, after which its page tells nothing */
} LavTrinoStatement;

/* Returns once its columns are known. A session has one statement at a time. If it is not over when `arena` is reset,
 * which must be before the session's, it is cancelled. `*out` is set after a failure too, unless memory was lacking. */
LavStatus lav_trino_start(LavArena *arena, LavTrinoSession *session, const char *sql, LavTexts path,
                          LavTrinoStatement **out, LavError **err);
/* The first token of each value, until the next call. NULL after the last, once the cluster has said that it was. */
LavStatus lav_trino_next(LavTrinoStatement *statement, const LavJsonToken *const **row, LavError **err);
/* Starts one and passes over its rows, so that it ends as a success there. It is over when this returns. */
LavStatus lav_trino_columns(LavArena *arena, LavTrinoSession *session, const char *sql, LavTexts path,
                            LavTrinoStatement **out, LavError **err);

#endif

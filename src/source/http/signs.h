/* What shows that a reply is not the last page, where the wrapper takes it for that. */
#ifndef LAV_SOURCE_HTTP_SIGNS_H
#define LAV_SOURCE_HTTP_SIGNS_H

#include "source/fetch/remote.h"
#include "source/http/message.h"

typedef struct {
    const char *place; /* NULL if there is no sign */
    LavPaging paging;  /* that would follow it, without its parameter */
} LavSignOfMore;

#define LAV_UNCOUNTED INT64_MAX

/* `records` is how many `selection` finds in the body, or LAV_UNCOUNTED. Lack of memory marks the arena. */
LavSignOfMore lav_sign_of_more(LavArena *arena, const LavHttpReply *reply, const LavDocument *body,
                               const LavSelection *selection, uint64_t records);

#endif

/* What the routes that run a query share. */
#ifndef LAV_SERVER_ROUTES_ASKING_H
#define LAV_SERVER_ROUTES_ASKING_H

#include "server/call.h"
#include "server/media.h"

/* A query as a request gives it. */
typedef struct {
    const char *text;
    const char *name; /* that stands for it in errors; may be NULL */
    LavQueryOptions opts;
    int conflicts; /* these two are put in `opts` */
    LavTexts as_of;
} Asking;

#define ASKING_INIT ((Asking){.opts = LAV_QUERY_OPTIONS_INIT})

/* In the order of LavConflicts, and ending with NULL. */
extern const char *const conflict_rules[];

/* Those that every body with a query may have. */
/* clang-format off */
#define ASKING_MEMBERS(asking) \
    {"query", MEMBER_TEXT, &(asking).text, .is_required = true}, \
    {"conflicts", MEMBER_CHOICE, &(asking).conflicts, .choices = conflict_rules}, \
    {"as_of", MEMBER_TEXTS, .out = &(asking).as_of}, \
    {"current", MEMBER_FLAG, .out = &(asking).opts.current}, \
    {"catalog", MEMBER_FLAG, .out = &(asking).opts.catalog}, \
    {"provenance", MEMBER_FLAG, .out = &(asking).opts.provenance}, \
    {"strict", MEMBER_FLAG, .out = &(asking).opts.strict}
/* clang-format on */

/* The same options, from the URL or a form. */
LavStatus asking_read_parameters(Exchange *exchange, Asking *asking, LavError **err);
/* `*out` stays as it is if the parameter is absent. */
LavStatus asking_flag(Exchange *exchange, const char *name, bool *out, LavError **err);

/* The query lasts as long as the exchange. */
LavStatus asking_prepare(Exchange *exchange, const Asking *asking, LavQuery **out, LavError **err);
/* Makes its answer the reply. Without `media`, the Accept header chooses. */
LavStatus asking_answer(Exchange *exchange, const Asking *asking, const Media *media, LavError **err);

#endif

/* From a wrapper's settings to its requests. */
#ifndef LAV_SOURCE_HTTP_REQUEST_H
#define LAV_SOURCE_HTTP_REQUEST_H

#include "source/fetch/fetch.h"
#include "source/http/message.h"

/* The request for a `row`, at the `position` in its pages, which has no name if there is no such parameter. That goes
 * where the settings have its name in braces, or else into the query. */
LavStatus lav_request_make(LavArena *arena, const LavFetchJob *job, LavArguments row, LavArgument position,
                           LavHttpRequest *out, LavError **err);

/* Fails, at `where`, if the value would break out of its line. */
LavStatus lav_request_add_header(LavArena *arena, LavHttpRequest *request, LavHeaderLine header, LavWhere where,
                                 LavError **err);
/* Those of lav:header. */
LavStatus lav_request_add_headers(LavArena *arena, LavSettings headers, LavArguments arguments, LavHttpRequest *request,
                                  LavError **err);

#endif

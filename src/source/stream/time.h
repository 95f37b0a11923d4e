/* The time of a stream, in microseconds since 1970. */
#ifndef LAV_SOURCE_STREAM_TIME_H
#define LAV_SOURCE_STREAM_TIME_H

#include "base/error.h"

typedef int64_t LavTime;

#define LAV_TIME_MS INT64_C(1000)
#define LAV_TIME_SECOND (1000 * LAV_TIME_MS)
/* Longer than from any time to any other, and yet a few can be added without overflow. */
#define LAV_FOREVER (INT64_C(1) << 60)

LavTime lav_time_now(void);
/* ISO 8601, in UTC unless it has a zone; or Unix time, whose size tells seconds from milli-, micro- and nanoseconds. */
bool lav_time_read(LavStr text, LavTime *out);
/* As an xsd:dateTime in UTC. Never NULL. */
const char *lav_time_text(LavArena *arena, LavTime time);

/* Leaves `*out` as it is if `text` is NULL. `option` names it in the error. */
LavStatus lav_span_read(const char *option, const char *text, LavTime *out, LavError **err);
/* Such as "1h 30m", with its two largest units. Never NULL. */
const char *lav_span_text(LavArena *arena, LavTime span);

#endif

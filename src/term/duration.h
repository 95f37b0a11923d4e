/* Lengths of time as people write them, in milliseconds. */
#ifndef LAV_TERM_DURATION_H
#define LAV_TERM_DURATION_H

#include <stdint.h>

#include "base/str.h"

/* Such as "90", "1.5h", "1h 30m" or "PT15M". -1 if it is none. */
int64_t lav_duration_read(LavStr rest);

/* Its parts, from the front of `*rest`. The first gives -1 if there is none, and the second 0. */
int64_t lav_take_thousandths(LavStr *rest);
int64_t lav_take_time_unit(LavStr *rest);

#endif

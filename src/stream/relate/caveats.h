/* Warnings that relations may be missed. Each is given once in a run. Lack of memory marks the watch's scratch. */
#ifndef LAV_STREAM_RELATE_CAVEATS_H
#define LAV_STREAM_RELATE_CAVEATS_H

#include "stream/profile/watch.h"
#include "stream/relate/tracker.h"

typedef struct LavKinCaveats LavKinCaveats;

/* It is freed with the watch's arena. NULL if there is no memory. */
LavKinCaveats *lav_kin_caveats_new(const LavWatch *watch);
/* Notes a window of the tracker, and warns if it is widened, or if a stream keeps being thin. */
void lav_kin_caveats_note(LavKinCaveats *caveats, LavInterval meant, LavInterval when,
                          const LavStreamPortrait *portraits);
/* Warns of the streams that were thin in most windows. */
void lav_kin_caveats_finish(LavKinCaveats *caveats);
/* Warns of the streams that have too few records in the interval of an answer. */
void lav_kin_caveats_check(LavKinCaveats *caveats, LavInterval when);

#endif

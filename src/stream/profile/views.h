/* Profiles as rows and as text. Lack of memory marks the arena. */
#ifndef LAV_STREAM_PROFILE_VIEWS_H
#define LAV_STREAM_PROFILE_VIEWS_H

#include "stream/profile/history.h"
#include "stream/profile/listing.h"

LavTexts lav_stream_view_columns(LavStreamProfileView view);
/* Adds a stream's rows for any view but that of drift. `when` cuts no bucket. */
void lav_stream_view_list(LavListing *rows, LavStreamProfileView view, const LavProfiler *stream, LavInterval when);
/* Its attributes, for people. */
void lav_stream_describe(LavArena *arena, const LavProfiler *stream, LavInterval when, LavBuf *out);
/* Their names and types, in one line. */
void lav_stream_outline(LavArena *arena, const LavProfiler *stream, LavInterval when, LavBuf *out);

void lav_drift_list(LavListing *rows, const LavStreamHistory *history, const LavStreamFinding *drift);
const char *lav_drift_sentence(LavArena *arena, const LavStreamHistory *history, const LavStreamFinding *drift);

#endif

/* The map of related streams, and below it when each relation held. */
#ifndef LAV_STREAM_RELATE_MAP_H
#define LAV_STREAM_RELATE_MAP_H

#include "stream/profile/canvas.h"
#include "stream/relate/survey.h"
#include "stream/relate/tracker.h"

void lav_draw_stream_map(LavCanvas *canvas, const LavStreamSurvey *survey);
void lav_draw_kin_history(LavCanvas *canvas, const LavKinTracker *tracker);

#endif

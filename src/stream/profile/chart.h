/* Profiles over time: for each stream its rate, and a lane for each attribute, with its drift marked. */
#ifndef LAV_STREAM_PROFILE_CHART_H
#define LAV_STREAM_PROFILE_CHART_H

#include "stream/profile/canvas.h"
#include "stream/profile/history.h"

void lav_chart_profiles(LavCanvas *canvas, const LavStreamHistory *history);

#endif

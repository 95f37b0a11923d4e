/* What would run, for people. */
#ifndef LAV_ENGINE_RUN_SHOW_H
#define LAV_ENGINE_RUN_SHOW_H

#include "engine/run/prepare.h"

LavStatus lav_show_plan(const LavRequest *request, LavBuf *out, LavError **err);
/* A script for the sqlite3 shell, which begins by attaching the cache. */
LavStatus lav_show_sql(const LavRequest *request, LavBuf *out, LavError **err);

#endif

/* Running a query. */
#ifndef LAV_ENGINE_RUN_ANSWER_H
#define LAV_ENGINE_RUN_ANSWER_H

#include "engine/format/rows.h"
#include "engine/run/prepare.h"

/* The rows borrow what `request` points to. They all come from one state of the cache, whatever others commit. */
LavStatus lav_answer(const LavRequest *request, LavRows **out, LavError **err);

#endif

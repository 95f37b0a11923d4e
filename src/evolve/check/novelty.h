/* Fields that a wrapper's documents did not use to have. */
#ifndef LAV_EVOLVE_CHECK_NOVELTY_H
#define LAV_EVOLVE_CHECK_NOVELTY_H

#include "engine/load/assign.h"
#include "evolve/check/judge.h"

/* Each is a warning, and in a document that has fallen back to an older release, as a probable rename, a fault. */
LavStatus lav_judge_fields(const LavInquiry *inquiry, const LavAssignment *assignment, LavError **err);

#endif

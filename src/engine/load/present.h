/* Which release reads a document, in a view that leaves some releases out. */
#ifndef LAV_ENGINE_LOAD_PRESENT_H
#define LAV_ENGINE_LOAD_PRESENT_H

#include "engine/load/assign.h"

/* As lav_assign(), but absent wrappers read nothing. A document that only they fit is passed over, and is no fault. */
LavStatus lav_assign_present(LavArena *arena, const LavAssignJob *job, LavAssignment *out, LavError **err);

#endif

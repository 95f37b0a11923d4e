/* Running a query. */
#ifndef LAV_ENGINE_RUN_ANSWER_H
#define LAV_ENGINE_RUN_ANSWER_H

#include "engine/format/rows.h"
#include "engine/run/prepare.h"

/* The rows borrow what `request` points to. They all come from one state of the cache, whatever others commit. */
LavStatus lav_answer(const LavRequest *request, LavRows **out, LavError **err);
/* The same for rows of the plan that the caller has made. On success they own `arena`, in which all the rest lives. */
LavStatus lav_answer_over(LavArena *arena, const LavRequest *request, const LavPrepared *prepared, LavCursor *cursor,
                          LavRows **out, LavError **err);

static inline LavReleaseRead lav_release_of(const LavWrapper *wrapper) {
    return (LavReleaseRead){wrapper->source->name, wrapper->version, wrapper->id.name};
}

#endif

/* Going through a stream, and giving each record in the window to the wrappers that read it. */
#ifndef LAV_ENGINE_LOAD_SORTER_H
#define LAV_ENGINE_LOAD_SORTER_H

#include "engine/load/sorted.h"

/* Writes the excerpts into `out->copy`, and fills in the rest of `out`, in `arena`. */
LavStatus lav_sort_records(LavArena *arena, const LavSortJob *job, LavSorted *out, LavError **err);

#endif

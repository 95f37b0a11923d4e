/* The profile of one stream over some time. Lack of memory marks its arena. */
#ifndef LAV_STREAM_PROFILE_SUMMARY_H
#define LAV_STREAM_PROFILE_SUMMARY_H

#include "stream/profile/field.h"

/* Set the first, and leave the rest zero. */
typedef struct {
    LavArena *arena;
    uint64_t records;
    uint64_t unprofiled;              /* values of attributes that the stream has no room for */
    LAV_VEC(LavFieldSketch *) fields; /* by the attributes' numbers; NULL for one that no record named */
} LavStreamSummary;

/* NULL if it has none. */
static inline const LavFieldSketch *lav_summary_find(const LavStreamSummary *summary, size_t attribute) {
    return attribute < summary->fields.count ? summary->fields.items[attribute] : NULL;
}

/* Makes one if it has none. NULL if there is no memory. */
LavFieldSketch *lav_summary_field(LavStreamSummary *summary, size_t attribute);
void lav_summary_merge(LavStreamSummary *summary, const LavStreamSummary *later);
void lav_summary_code(LavCoder *coder, LavStreamSummary *summary);

#endif

/* Some of the records of a draft's documents, with all their fields, in memory.
 *
 * It has the first records, an even spread of the others, and those that show something new: a field that is seldom
 * filled, or another of a field's few values. */
#ifndef LAV_EVOLVE_WRAP_SAMPLE_H
#define LAV_EVOLVE_WRAP_SAMPLE_H

#include "evolve/wrap/job.h"

enum { LAV_SAMPLED_CODES = 64 }; /* the different values of a field that has only a few */

typedef struct LavSampledField {
    const char *path;
    LavField *cells;                      /* for each row */
    const struct LavSampledField *origin; /* if it gives only some of that one's values; else NULL */
    uint64_t present, filled;             /* of all the records that were read: those that have it, and a value in it */
    bool is_list;
    bool is_position; /* in its origin's list */
    bool is_lacking;  /* in some document that has records, or some record of a stream */
} LavSampledField;
typedef LAV_VEC(LavSampledField *) LavSampledFields;

typedef struct {
    LavSampledFields fields;
    size_t rows;
    LAV_VEC(const LavDocument *) documents; /* of each row */
    uint64_t records;                       /* that were read */
    bool is_whole;                          /* those are all that there are */
} LavSample;

/* Reads the `paths` of at most `records` records. */
LavStatus lav_sample_take(const LavWrapJob *job, LavDocuments documents, LavSelection selection, LavTexts paths,
                          uint64_t records, LavSample *out);

/* The cell's only value, or no text. */
static inline LavStr lav_only_value(const LavField *cell) {
    return cell->count == 1 && !cell->not_plain ? cell->values[0] : (LavStr){0};
}

#endif

/* Where a document's records are. */
#ifndef LAV_EVOLVE_WRAP_RECORDS_H
#define LAV_EVOLVE_WRAP_RECORDS_H

#include "evolve/wrap/job.h"

typedef struct {
    LavSelection selection; /* without fields */
    LavPathLanguage language;
    LavTexts paths;    /* of the fields of the first records */
    LavTexts others;   /* where else the records could be */
    bool keeps_layout; /* the earlier wrapper's settings for the format still apply */
    double likeness;   /* the share of the earlier wrapper's fields whose names are there */
} LavRecordsChoice;

/* Where the user says, or else where they are most like those of `earlier`, which may be NULL, or else where there are
 * the most. It is an error if there are none. */
LavStatus lav_choose_records(const LavWrapJob *job, const LavDocument *document, const LavWrapper *earlier,
                             LavRecordsChoice *out, LavError **err);

/* The fields of up to `records` records; of fewer, if those have too many. */
LavStatus lav_first_fields(const LavWrapJob *job, const LavDocument *document, LavSelection selection, uint64_t records,
                           LavTexts *out, LavError **err);

#endif

/* Random rows of a query's answer, and its size. docs/sampling.md tells how. */
#ifndef LAV_SAMPLE_SAMPLE_H
#define LAV_SAMPLE_SAMPLE_H

#include "engine/format/rows.h"
#include "sample/sampling.h"

/* The rows borrow what the job's request points to, as an answer does. */
LavStatus lav_sample_answer(const LavSampleJob *job, LavRows **out, LavError **err);
LavStatus lav_estimate_size(const LavSampleJob *job, LavRows **out, LavError **err);

#endif

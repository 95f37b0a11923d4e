/* What the transducers did in the last runs. */
#ifndef LAV_WRANGLE_TRACE_H
#define LAV_WRANGLE_TRACE_H

#include "wrangle/transducer.h"

/* The arguments of its one relation, "step". */
enum { LAV_TRACE_RUN, LAV_TRACE_STEP, LAV_TRACE_WIDTH = 7 };

typedef struct {
    LavKnowledge log;
    size_t run, steps; /* of the run at hand */
} LavTrace;

/* Begins a run, after the latest of those in `earlier`. */
LavTrace lav_trace_begin(const LavKnowledge *earlier);
/* For a firing that is over. `before` is what its transducer had written. */
void lav_trace_step(LavTrace *trace, const LavFiring *f, const char *why, bool is_ready, const LavKnowledge *before);
void lav_trace_failure(LavTrace *trace, const char *transducer, const char *why, const char *message);

#endif

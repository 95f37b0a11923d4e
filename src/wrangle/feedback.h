/* From feedback on the result to hints about the sources' records, which outlast any one result. */
#ifndef LAV_WRANGLE_FEEDBACK_H
#define LAV_WRANGLE_FEEDBACK_H

#include "wrangle/hints.h"
#include "wrangle/transducer.h"

/* `f` looks at the result that it is about. Earlier feedback that says otherwise is forgotten. */
LavStatus lav_hint_feedback(const LavFiring *f, const LavFeedback *feedback, LavHints *hints);

#endif

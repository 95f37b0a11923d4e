/* The part of the global graph that a drafted wrapper fills, as a steward draws round it. */
#ifndef LAV_EVOLVE_WRAP_CONTOUR_H
#define LAV_EVOLVE_WRAP_CONTOUR_H

#include "evolve/wrap/draft.h"

/* Makes what was chosen its contour and its named graph. If nothing was, it has no named graph. */
LavStatus lav_draw_contour(const LavWrapJob *job, const LavChosenMapping *chosen, LavDraftedWrapper *draft);
/* That which was drawn, or else that of `valid`, the wrapper that the draft gives. Without one, its features tell. */
LavContour lav_contour_of(const LavWrapJob *job, const LavDraftedWrapper *draft, const LavWrapper *valid);

/* Fails unless the global graph has it. */
LavStatus lav_check_relation(const LavWrapJob *job, const char *iri);
LavStatus lav_fail_unknown_term(const LavWrapJob *job, const char *kind, const char *iri);

#endif

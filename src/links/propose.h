/* Proposing links: finding them, which takes long and locks nothing, and then storing them. */
#ifndef LAV_LINKS_PROPOSE_H
#define LAV_LINKS_PROPOSE_H

#include "links/linker.h"

typedef struct {
    LavLinkRecord *link;
    const LavSource *left, *right; /* that were compared */
    const char *subject;           /* the name of the concept, or of the feature */
} LavProposal;

typedef struct {
    LavArena *arena;
    LavLinker *linker;
    const LavLinkFilter *filter;
    bool many;
    LAV_VEC(LavProposal) found;
    bool has_compared; /* anything at all */
} LavProposing;

LavReport *lav_proposal_report(void);
LavStatus lav_propose(LavProposing *p, LavReport *report, LavError **err);

/* Its stages. These add to `found`, the second also several features for one attribute. */
LavStatus lav_find_same_instances(LavProposing *p, LavError **err);
LavStatus lav_find_features(LavProposing *p, LavError **err);
void lav_add_proposal(LavProposing *p, LavEnds ends, double score, const char *evidence, LavProposal origin);

#endif

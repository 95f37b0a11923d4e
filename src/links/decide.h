/* Accepting and rejecting links. */
#ifndef LAV_LINKS_DECIDE_H
#define LAV_LINKS_DECIDE_H

#include "links/linker.h"

typedef struct {
    LavLinkState verdict; /* LAV_LINK_PROPOSED takes a decision back */
    LavLinkState was;     /* the state that they must all have, or LAV_LINK_ANY_STATE */
    LavLinkNames names;
    const LavLinkFilter *filter; /* in place of names; flagged links are then left out */
    bool force;
} LavDecision;

typedef struct {
    uint64_t changed, unchanged, left_out;
} LavDecided;

LavStatus lav_decide(LavArena *arena, LavLinker *linker, const LavDecision *decision, LavDecided *out, LavError **err);

#endif

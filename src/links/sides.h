/* Sources and wrappers as the aligner takes them. Each side is freed with its arena. */
#ifndef LAV_LINKS_SIDES_H
#define LAV_LINKS_SIDES_H

#include "align/side.h"
#include "links/census.h"

/* The concepts that its wrappers fill; of an RDF source, all. */
LavConcepts lav_source_concepts(LavArena *arena, const LavModel *model, const LavSource *source);
bool lav_source_fills(const LavSource *source, const LavFeature *feature);
/* Whether it is one of them, or above or below one. */
bool lav_has_kin_among(const LavConcept *concept, LavConcepts concepts);

typedef struct {
    const LavSourcePart *part;
    LavSide *side;
    LAV_VEC(const LavNode *) nodes; /* by their numbers in the side */
} LavSourceSide;

/* The nodes that have kin among `concepts`, and those without a concept. Local keys are left out. */
LavStatus lav_side_of_part(LavArena *arena, const LavSourcePart *part, LavConcepts concepts, LavSourceSide *out,
                           LavError **err);
/* Its first records, with its attributes in their order. */
LavStatus lav_side_of_wrapper(LavArena *arena, const LavCensus *census, const LavWrapper *wrapper, uint64_t limit,
                              LavSide **out, LavError **err);

#endif

/* The diagrams of a catalog. Lack of memory marks the arena. */
#ifndef LAV_DRAW_SUBJECTS_H
#define LAV_DRAW_SUBJECTS_H

#include "catalog/model.h"
#include "draw/diagram.h"

typedef struct {
    LavConcepts concepts;
    LavFeatures features;
    LavRelations relations;
} LavTerms;

LavDiagram lav_global_diagram(LavArena *arena, const LavModel *model);
LavDiagram lav_neighbourhood_diagram(LavArena *arena, const LavModel *model, LavTerms focus);
/* `relations` are those that the wrapper fills. */
LavDiagram lav_mapping_diagram(LavArena *arena, const LavModel *model, const LavWrapper *wrapper,
                               LavRelations relations);
/* The wrappers are in the model's order. */
LavDiagram lav_source_diagram(LavArena *arena, const LavModel *model, LavWrappers wrappers);

/* What the above share. A concept goes by its local name, unless another has that too. */
LavCaption lav_concept_caption(LavArena *arena, const LavModel *model, const LavConcept *concept);
LavCaption lav_feature_caption(LavArena *arena, const LavModel *model, const LavFeature *feature);
LavCaption lav_term_caption(LavArena *arena, const LavName *id, LavHue hue);

#endif

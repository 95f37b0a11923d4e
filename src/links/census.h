/* What each source says of its instances: its part of the virtual graph, with its releases merged, before any link. */
#ifndef LAV_LINKS_CENSUS_H
#define LAV_LINKS_CENSUS_H

#include "engine/run/prepare.h"
#include "links/link.h"

typedef struct {
    const char *iri;
    const LavFeature *feature; /* NULL for a relation, and for a term of an RDF source that the catalog lacks */
    bool is_local_key;         /* it means something only in this source */
} LavPredicate;

typedef struct LavNodeFact {
    const LavPredicate *predicate;
    LavStr value;
    const struct LavNode *object; /* of a relation; else NULL */
    struct LavNodeFact *next;
} LavNodeFact;

typedef struct LavNode {
    LavStr name;               /* terminated: an IRI, or "_:" and a label */
    const LavConcept *concept; /* its most specific; NULL if it has none of the catalog's */
    bool is_blank;
    LavNodeFact *facts;
} LavNode;
typedef LAV_VEC(LavNode *) LavNodes;

typedef enum { LAV_DEPTH_UNREAD, LAV_DEPTH_CONCEPTS, LAV_DEPTH_FACTS } LavDepth;

typedef struct {
    const LavSource *source;
    LavDepth depth;
    LavNodes nodes;
    LavMap by_name, predicates;
} LavSourcePart;

typedef struct {
    LavArena *arena;
    LavRequest request;           /* without a query */
    LAV_VEC(LavSourcePart) parts; /* parallel to the model's sources */
    bool is_spoilt;               /* a reading failed, and what it gave takes up the arena */
} LavCensus;

/* Nothing is read yet, and the caller is to set the request. Lack of memory marks the arena. */
LavCensus lav_census(LavArena *arena, const LavModel *model);
/* Changes when a census of the model may: with its files, or those of its sources; and every few minutes if a source
 * can't tell. It reads no data. Lack of memory marks the arena. */
uint64_t lav_census_stamp(LavArena *arena, const LavModel *model);
/* Whether all its wrappers have a location. One that doesn't has an empty part. */
bool lav_source_is_readable(const LavSource *source);
/* These read only what has not been read. */
LavStatus lav_census_read(LavCensus *census, LavSourcePart *part, LavDepth depth, LavError **err);
/* The parts of the sources that can have any of these links' instances. */
LavStatus lav_census_cover(LavCensus *census, LavLinkList links, LavDepth depth, LavError **err);

/* NULL if it has no such instance. */
static inline const LavNode *lav_part_node(const LavSourcePart *part, const char *iri) {
    return lav_map_get(&part->by_name, lav_str(iri));
}

/* In the first source that has it, which is set in `*source` unless that is NULL. NULL if none does. */
const LavNode *lav_census_node(const LavCensus *census, const char *iri, const LavSource **source);

#endif

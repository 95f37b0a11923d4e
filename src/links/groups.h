/* The instances that links make one, and what speaks against joining more. Unlike the catalog's clusters, groups grow
 * link by link, and know their members' sources. Lack of memory marks the arena. */
#ifndef LAV_LINKS_GROUPS_H
#define LAV_LINKS_GROUPS_H

#include "links/census.h"

typedef struct LavGroup LavGroup;

typedef struct {
    LavArena *arena;
    const LavCensus *census;
    LavMap by_iri;
} LavGroups;

typedef enum {
    LAV_CLASH_NONE,
    LAV_CLASH_ONE_ALREADY,
    LAV_CLASH_SAME_SOURCE, /* two instances of one source would be one */
    LAV_CLASH_REJECTED     /* so would a pair that is rejected */
} LavClashKind;

typedef struct {
    LavClashKind kind;
    const char *one, *other; /* those two */
    const LavSource *source; /* and theirs */
} LavClash;

/* With only those joined whose keys hold linked instances. */
LavGroups lav_groups(LavArena *arena, const LavCensus *census);

/* These borrow the IRIs, and pass over links from attributes. */
void lav_groups_join(LavGroups *groups, LavEnds ends);
void lav_groups_keep_apart(LavGroups *groups, LavEnds ends);
/* Does the one for each accepted link, and the other for each rejected. */
void lav_groups_follow(LavGroups *groups, LavLinkList links);
/* What joining them would do. */
LavClash lav_groups_clash(LavGroups *groups, LavEnds ends);

/* The same for all the instances that are one. NULL if no link has named it. */
const LavGroup *lav_group_of(const LavGroups *groups, const char *iri);

#endif

/* Shortest paths between concepts, along relations in either direction. */
#ifndef LAV_REWRITE_WALK_ROUTE_H
#define LAV_REWRITE_WALK_ROUTE_H

#include "catalog/model.h"

/* How many choices an error lists. */
enum { LAV_MOST_CHOICES = 8 };

typedef struct {
    const LavConcept *start;
    const LavRelation *relation;
    bool backward;
    const LavConcept *end;
} LavHop;
typedef LAV_VEC(LavHop) LavRoute;
typedef LAV_VEC(LavRoute) LavRoutes;

/* The shortest routes of one hop or more, up to LAV_MOST_CHOICES and one. Concepts use the relations that they
 * inherit. Only where it makes a route, or a shorter one, may `start` and `end` use those of concepts below them. */
LavRoutes lav_shortest_routes(LavArena *arena, const LavModel *model, const LavConcept *start, const LavConcept *end);

/* Whether they are one edge, whichever way it is crossed. */
bool lav_hops_coincide(LavHop a, LavHop b);

#endif

/* One link, and all that the files in links/ say of it. */
#ifndef LAV_LINKS_LINK_H
#define LAV_LINKS_LINK_H

#include <math.h>

#include "base/buf.h"
#include "base/error.h"
#include "base/vec.h"

/* IRIs: of two instances, the lesser first; or of a wrapper and a feature. */
typedef struct {
    const char *left, *right;
    const char *attribute; /* the wrapper's; NULL between instances */
} LavEnds;

enum { LAV_SHORT_ID = 8, LAV_LONG_ID = 12 };

typedef struct {
    LavEnds ends;
    LavStr key;                    /* the ends as the files spell them: `<a> <b>` or `<wrapper> "name" <feature>` */
    char id[LAV_LONG_ID + 1];      /* a hash of the key */
    bool is_accepted, is_rejected; /* neither in a proposal; both only through a slip of the hand */
    bool is_by_hand;               /* a file that is not the command's speaks of it */
    double score;                  /* NAN if it has none */
    const char *evidence;          /* may be NULL */
    LavWhere where;                /* of the last statement that decides it */
} LavLinkRecord;
typedef LAV_VEC(LavLinkRecord *) LavLinkList;

/* A proposal without a score. It has its own copy of the ends. NULL if there is no memory. */
LavLinkRecord *lav_link_new(LavArena *arena, LavEnds ends);

static inline LavLinkState lav_link_state(const LavLinkRecord *link) {
    return link->is_accepted ? LAV_LINK_ACCEPTED : link->is_rejected ? LAV_LINK_REJECTED : LAV_LINK_PROPOSED;
}

static inline const char *lav_state_name(LavLinkState state) {
    return state == LAV_LINK_ACCEPTED ? "accepted" : state == LAV_LINK_REJECTED ? "rejected" : "proposed";
}

/* The best first, and those without a score, which somebody vouches for, before them. */
void lav_sort_by_score(LavLinkList links);

#endif

/* What a person should know before trusting a link. Lack of memory marks the arena. */
#ifndef LAV_LINKS_FLAG_H
#define LAV_LINKS_FLAG_H

#include "links/groups.h"
#include "links/linker.h"

typedef struct {
    LavClash clash;
    bool is_after_better; /* the clash comes only once better proposals are accepted */
    const char *fault;    /* of the link itself, such as an end that is gone; may be NULL */
} LavFlag;

/* NULL if it has none. The census covers the link. */
const char *lav_link_fault(LavArena *arena, const LavLinker *linker, const LavLinkRecord *link);
/* From the keys of flagged links to their flags: of all the decided ones, and of `links`. Proposals also clash with the
 * better ones among those. */
LavMap lav_flag_links(LavArena *arena, const LavLinker *linker, LavLinkList links);
/* What goes after "the link". `brief` leaves out the IRIs. NULL if there is nothing to say. */
const char *lav_flag_text(LavArena *arena, const LavModel *model, LavFlag flag, bool brief);

#endif

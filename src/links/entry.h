/* What a list says of a link, in rows or in JSON. Lack of memory marks the arena. */
#ifndef LAV_LINKS_ENTRY_H
#define LAV_LINKS_ENTRY_H

#include "links/flag.h"

/* All but `name` may be NULL. */
typedef struct {
    const char *name; /* as lav_links_decide() takes it */
    const char *label;
    const LavSource *source;
    const LavConcept *concept;
} LavEnd;

typedef struct {
    const LavLinkRecord *link;
    const char *id; /* short, unless another link has that too */
    LavEnd left, right;
    const LavConcept *concept; /* this and the next may be NULL */
    const LavFlag *flag;
} LavLinkEntry;

typedef struct {
    const LavLinker *linker;
    LavMap ids, flags;
} LavLinkIndex;

/* Proposals among `links` are flagged if they clash with the better ones there. */
LavLinkIndex lav_link_index(LavArena *arena, const LavLinker *linker, LavLinkList links);
LavLinkEntry lav_link_entry(LavArena *arena, const LavLinkIndex *index, const LavLinkRecord *link);
LavEnd lav_instance_end(LavArena *arena, const LavLinker *linker, const char *iri);

#endif

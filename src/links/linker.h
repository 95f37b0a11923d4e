/* What is behind LavLinks, and the things that it does. */
#ifndef LAV_LINKS_LINKER_H
#define LAV_LINKS_LINKER_H

#include "engine/format/report.h"
#include "links/book.h"
#include "links/census.h"

typedef struct {
    const LavModel *model;
    const LavMonitor *monitor;
    LavBook book;
    LavCensus census;
} LavLinker;

/* LavLinkOptions, with the names looked up. */
typedef struct {
    LavLinkState state;
    LavLinkKind kind;
    LavConcepts concepts;
    LavSources sources;
    double above, below;
} LavLinkFilter;

/* `concept` may be NULL. */
bool lav_filter_has_concept(const LavLinkFilter *filter, const LavConcept *concept);
bool lav_filter_has_sources(const LavLinkFilter *filter, const LavSource *one, const LavSource *other);
/* Whether its kind, concept and sources pass, as far as the census has been read. */
bool lav_filter_has_link(LavArena *arena, const LavLinker *linker, const LavLinkFilter *filter,
                         const LavLinkRecord *link);
/* The book's links that pass, the best first. */
LavStatus lav_choose_links(LavArena *arena, LavLinker *linker, const LavLinkFilter *filter, LavDepth depth,
                           LavLinkList *out, LavError **err);

/* A link as a user names it. */
typedef struct {
    const char *id; /* or else */
    LavEnds ends;
    bool was_seen; /* so that an unknown id is a conflict, and no slip */
} LavLinkName;
typedef LAV_VEC(LavLinkName) LavLinkNames;

/* Each once. A pair that the book lacks gets a new link in `arena`, provided that its instances exist. */
LavStatus lav_find_links(LavArena *arena, LavLinker *linker, LavLinkNames names, LavDepth depth, LavLinkList *out,
                         LavError **err);
/* From each short id to the book's link that has it, or to lav_shared_id. */
LavMap lav_short_ids(LavArena *arena, const LavBook *book);
extern const LavLinkRecord lav_shared_id;

/* These are NULL where the catalog has no such thing, and for a link between instances. */
const LavWrapper *lav_link_wrapper(const LavModel *model, LavEnds ends);
const LavAttribute *lav_link_attribute(const LavModel *model, LavEnds ends);
/* Links keep the name that it had when they were made. */
const LavFeature *lav_link_feature(const LavModel *model, const char *iri);
/* An IRI as a message shows it. Never NULL. */
const char *lav_link_name(LavArena *arena, const LavModel *model, const char *iri);

#endif

/* Links for a person to judge: many in a list, or one with its two ends side by side. */
#ifndef LAV_LINKS_LIST_H
#define LAV_LINKS_LIST_H

#include "links/linker.h"

LavReport *lav_list_report(bool brief);
LavStatus lav_list_links(LavArena *arena, LavLinker *linker, const LavLinkFilter *filter, bool brief, LavReport *report,
                         LavError **err);

LavStatus lav_describe_links(LavArena *arena, LavLinker *linker, LavLinkNames names, LavBuf *out, LavError **err);

typedef struct {
    uint64_t offset, limit;
    uint64_t counts[LAV_LINK_ANY_STATE]; /* of the links of each state that the rest of the filter passes */
} LavLinkPage;

LavStatus lav_list_links_as_json(LavArena *arena, LavLinker *linker, const LavLinkFilter *filter, LavLinkPage *page,
                                 LavBuf *out, LavError **err);
LavStatus lav_describe_link_as_json(LavArena *arena, LavLinker *linker, const char *id, LavBuf *out, LavError **err);

#endif

/* Links for a person to judge: many as rows, or one with its two ends side by side. */
#ifndef LAV_LINKS_LIST_H
#define LAV_LINKS_LIST_H

#include "links/linker.h"

LavReport *lav_list_report(bool brief);
LavStatus lav_list_links(LavArena *arena, LavLinker *linker, const LavLinkFilter *filter, bool brief, LavReport *report,
                         LavError **err);

LavStatus lav_describe_links(LavArena *arena, LavLinker *linker, LavLinkNames names, LavBuf *out, LavError **err);

#endif

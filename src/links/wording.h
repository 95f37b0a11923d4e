/* Instances and evidence in a few words. Lack of memory marks the arena. */
#ifndef LAV_LINKS_WORDING_H
#define LAV_LINKS_WORDING_H

#include "align/align.h"
#include "links/sides.h"

/* Its name or title, or else its first few values. NULL if it has none. */
const char *lav_node_label(LavArena *arena, const LavNode *node);
/* At most `most` characters of it, of which the last is then an ellipsis. */
LavStr lav_clipped(LavArena *arena, LavStr text, size_t most);

/* Such as: same phone ("555 0134"); similar name ("Cafe Luna", "Luna Café"); other city ("Paris", "Lyon"). */
const char *lav_evidence_text(LavArena *arena, const LavSourceSide *left, const LavSourceSide *right,
                              LavEvidences evidence, bool right_first);
/* That without the values. NULL gives NULL. */
const char *lav_evidence_gist(LavArena *arena, const char *text);

#endif

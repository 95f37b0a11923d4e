/* The fields of a document's records that a wrapper's release neither reads nor ignores. */
#ifndef LAV_ENGINE_LOAD_UNREAD_H
#define LAV_ENGINE_LOAD_UNREAD_H

#include "catalog/model.h"

typedef struct {
    LavTexts paths;  /* in the order first seen, and fit for lav:ignores. A name that is data is written as * */
    bool is_partial; /* the records have too many different fields, so only the first were looked at */
} LavUnread;

/* The release's other wrappers count if they share a location with `wrapper`. So does what `newer`, which may be NULL,
 * ignores. A document without the records path has no such fields. */
LavStatus lav_unread_in(LavArena *arena, const LavWrapper *wrapper, const LavWrapper *newer,
                        const LavDocument *document, const LavMonitor *monitor, LavUnread *out, LavError **err);

/* Of all that the above depends on, but for the document. */
uint64_t lav_unread_hash(uint64_t seed, const LavWrapper *wrapper, const LavWrapper *newer);

/* For a message: the first few, with commas between them. */
const char *lav_list_fields(LavArena *arena, LavTexts paths);

#endif

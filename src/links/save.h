/* Writing changes to the files in links/. */
#ifndef LAV_LINKS_SAVE_H
#define LAV_LINKS_SAVE_H

#include "links/book.h"

/* Validates, and then writes all or none. The book's lock is exclusive. A crash may leave some links as they were and
 * others changed, or a reversed decision as a proposal, but no contradiction. */
LavStatus lav_book_save(LavOpenBook *open, LavChanges changes, LavError **err);
/* Whether the catalog would still load if this link from an attribute were accepted. */
LavStatus lav_book_would_load(const LavOpenBook *open, const LavLinkRecord *link, bool *loads, LavError **err);

#endif

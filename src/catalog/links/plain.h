/* The lines that `lavish links` writes, and most scripts would. Raptor takes ten times as long over them. */
#ifndef LAV_CATALOG_LINKS_PLAIN_H
#define LAV_CATALOG_LINKS_PLAIN_H

#include "catalog/links/read.h"

/* Takes lines off `*text`, which is UTF-8 and all of a file's, up to the first that needs a real parser, and counts
 * them. What is left means the same without them. `descriptions` may be NULL. */
unsigned lav_take_plain_links(LavArena *arena, LavLinkFile file, LavStr *text, LavLinkStatements *links,
                              LavLinkStatements *descriptions);

#endif

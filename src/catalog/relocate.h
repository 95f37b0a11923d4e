/* Moving a file of wrappers to another folder. */
#ifndef LAV_CATALOG_RELOCATE_H
#define LAV_CATALOG_RELOCATE_H

#include "catalog/rdf/parse.h"

/* The file's text for `folder`, which need not exist: the same, but with each relative lav:location and lav:recode
 * leading where it did before. The file's own folder has no links in its path. */
LavStatus lav_relocate(LavArena *arena, const LavRdfFile *file, const char *folder, LavStr *out, LavError **err);
/* A statement's object, and a lav:location, as that text would have them. NULL if there is no memory. */
const char *lav_relocated_text(LavArena *arena, const LavStatement *statement, const char *folder);
const char *lav_relocated_location(LavArena *arena, const char *location, const char *old_folder, const char *folder);

#endif

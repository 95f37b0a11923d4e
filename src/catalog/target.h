/* Where in a workspace a file belongs. */
#ifndef LAV_CATALOG_TARGET_H
#define LAV_CATALOG_TARGET_H

#include "base/map.h"
#include "catalog/rdf/parse.h"

/* Whether it has wrappers or named graphs. For a broken file, its name tells. */
bool lav_file_has_wrappers(const LavRdfFile *file);

bool lav_file_declares_wrapper(const LavRdfFile *file);
/* The name of the source that it gives to a wrapper, before anything is validated. */
const char *lav_declared_source(const LavRdfFile *file, const char *wrapper);

/* An absolute path, or NULL if there is no memory. That is the path of one of `present`, the workspace's files, if
 * `file` is a copy of it or is to take its place. It is none of `taken` if the file may go by another name. */
const char *lav_file_target(LavArena *arena, const char *root, const LavRdfFile *file, LavRdfFiles present,
                            const LavMap *taken);

#endif

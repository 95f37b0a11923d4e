/* What `release` adds at the end of its copy of a file: the lav:ignores of wrappers that have none. */
#ifndef LAV_CATALOG_POSTSCRIPT_H
#define LAV_CATALOG_POSTSCRIPT_H

#include "catalog/rdf/parse.h"

typedef struct {
    const char *wrapper; /* its IRI */
    LavTexts fields;
} LavIgnored;
typedef LAV_VEC(LavIgnored) LavIgnoredList;

/* `text`, which declares `prefixes`, and after it the statements. None if there is no memory. */
LavStr lav_with_postscript(LavArena *arena, LavStr text, const LavPrefixes *prefixes, LavIgnoredList ignored);

/* Whether the file is `text`, but for what `release` and `freeze` add at the end. */
bool lav_is_copy_of(const LavRdfFile *file, LavStr text);

#endif

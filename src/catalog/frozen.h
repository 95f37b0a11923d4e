/* A frozen wrapper reads the values of its attributes from one file, in place of its locations, paths and steps.
 *
 * That is N-Quads for a wrapper of RDF, and otherwise JSON Lines, with an object for each record:
 *   - A member has its attribute's name. It is a value as the feature's type spells it, null, or an array of those.
 *   - A language or a datatype that came from another attribute follows its value: "Paris@fr", "7^^http://…".
 *   - The member "" is for a record that had to be written as several. It has a place for each instance, which says
 *     how many lines above its blank node was first written. */
#ifndef LAV_CATALOG_FROZEN_H
#define LAV_CATALOG_FROZEN_H

#include "catalog/model.h"

/* A file whose rows are among the frozen ones. While it stays as it was, it is no other release's to read or to fit. */
typedef struct {
    const char *file;   /* its base name */
    const char *digest; /* see lav_held_digest() */
} LavHeld;
typedef LAV_VEC(LavHeld) LavHolds;

typedef struct {
    const char *file; /* absolute, or from the wrapper's file */
    LavHolds holds;
} LavFrozen;

static inline const char *lav_frozen_extension(const LavWrapper *wrapper) {
    return wrapper->rdf ? ".nq" : ".jsonl";
}

/* What comes between a value and its language or datatype; NULL if those are the same for all its values. */
static inline const char *lav_frozen_separator(const LavAttribute *attribute) {
    return attribute->language.attribute ? "@" : attribute->datatype.attribute ? "^^" : NULL;
}

/* Takes that from the end of `text`. */
LavStr lav_frozen_qualifier(const LavAttribute *attribute, LavStr *text);

/* A wrapper like this one for reading records, but from frozen rows. It has no location. NULL if there is no memory. */
const LavWrapper *lav_frozen_reader(LavArena *arena, const LavWrapper *wrapper);

/* Those that its locations match now. */
LavDocuments lav_local_files(LavArena *arena, const LavWrapper *wrapper);
/* Of a file's size and start, and so the same in every clone. NULL if it can't be read. */
const char *lav_held_digest(LavArena *arena, const LavDocument *document);
/* Its lav:when, without what keeps it from the files of frozen wrappers. May be NULL. */
const LavExpr *lav_written_when(const LavWrapper *wrapper);
/* Whether its locations stand for a series of files, and not for one that changes in place. */
bool lav_has_series(const LavWrapper *wrapper);

#endif

/* A Turtle or TriG file for people to read, which remembers where in the mapping each of its lines comes from. */
#ifndef LAV_IMPORT_WRITE_PAGE_H
#define LAV_IMPORT_WRITE_PAGE_H

#include "import/draft/draft.h"

/* How the first remark of each file begins. */
#define LAV_IMPORTED_FROM "Imported from "

/* The text from `offset` on stems from `where`. */
typedef struct {
    size_t offset;
    LavWhere where;
} LavOrigin;

typedef struct {
    const char *path; /* absolute */
    LavStr text;
    LAV_VEC(LavOrigin) origins;
} LavImportedFile;

typedef struct {
    const LavDraft *draft;
    LavBuf head, body; /* the prefixes go between them */
    LAV_VEC(const LavPrefix *) prefixes;
    LavImportedFile *file;
} LavImportPage;

/* As Turtle has them. The results are never NULL. */
const char *lav_turtle_iri(LavImportPage *page, const char *iri);
const char *lav_turtle_text(const LavImportPage *page, const char *text);

/* Adds one line of comment to the head. */
void lav_turtle_remark(LavImportPage *page, const char *text);
/* What was not carried over of the triples map or, with NULL, of none that has a wrapper. */
void lav_turtle_omissions(LavImportPage *page, const LavTriplesMap *map);
void lav_turtle_from(LavImportPage *page, LavWhere where);
/* A space or, if `text` would make the line too long, a new line; and then `text`. */
void lav_turtle_flow(LavImportPage *page, const char *text, int indent);
void lav_turtle_finish(LavImportPage *page);

/* Where in the mapping a line of the file comes from. */
LavWhere lav_imported_origin(const LavImportedFile *file, unsigned line);

/* They set the text of `file`, whose path is known. `about_ontology` may be NULL. */
void lav_write_global_graph(const LavDraft *draft, const char *about_ontology, LavImportedFile *file);
void lav_write_wrapper(const LavDraft *draft, const LavDraftWrapper *wrapper, LavImportedFile *file);

#endif

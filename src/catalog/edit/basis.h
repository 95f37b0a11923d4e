/* What the one who edits has to know beforehand. */
#ifndef LAV_CATALOG_EDIT_BASIS_H
#define LAV_CATALOG_EDIT_BASIS_H

#include "catalog/model.h"
#include "catalog/rdf/parse.h"

#define LAV_EXAMPLE_NAMESPACE "http://example.org/"

/* Stands for this text. "" if there is no memory. */
const char *lav_text_revision(LavArena *arena, LavStr text);
/* Stands for the names and the texts of the ontologies among the files, in any order. */
const char *lav_ontologies_revision(LavArena *arena, const char *root, LavRdfFiles files);

/* An IRI without its local name. */
static inline LavStr lav_namespace_of(const char *iri) {
    return (LavStr){iri, (size_t)(lav_local_name(iri) - iri)};
}

/* Where a new term with a bare name goes: where most of the user's own are. */
const char *lav_home_namespace(LavArena *arena, const LavModel *model);

#endif

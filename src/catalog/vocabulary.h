/* The terms that the catalog's files are written in. */
#ifndef LAV_CATALOG_VOCABULARY_H
#define LAV_CATALOG_VOCABULARY_H

#include "catalog/model.h"

#define LAV_G_CONCEPT LAV_GLOBAL "Concept"
#define LAV_G_FEATURE LAV_GLOBAL "Feature"
#define LAV_G_HAS_FEATURE LAV_GLOBAL "hasFeature"
#define LAV_G_HAS_DATATYPE LAV_GLOBAL "hasDatatype"
#define LAV_S_DATA_SOURCE LAV_SOURCE "DataSource"
#define LAV_S_WRAPPER LAV_SOURCE "Wrapper"
#define LAV_S_ATTRIBUTE LAV_SOURCE "Attribute"
#define LAV_S_HAS_WRAPPER LAV_SOURCE "hasWrapper"
#define LAV_S_HAS_ATTRIBUTE LAV_SOURCE "hasAttribute"
#define LAV_SUBCLASS_OF LAV_RDFS "subClassOf"
#define LAV_SAME_AS LAV_OWL "sameAs"
#define LAV_IDENTIFIER LAV_SCHEMA "identifier"
#define LAV_TERM(name) LAV_VOCABULARY name

/* Whether the IRI is a term of RDF, OWL or the catalog's own vocabularies, and so none of the user's. */
bool lav_is_vocabulary(const char *iri);
/* Whether it is one of the catalog's own that something reads. */
bool lav_is_known_term(const char *iri);

#endif

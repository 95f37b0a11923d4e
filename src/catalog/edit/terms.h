/* What an edit means in statements, in the vocabulary that the term's neighbours use. */
#ifndef LAV_CATALOG_EDIT_TERMS_H
#define LAV_CATALOG_EDIT_TERMS_H

#include "catalog/edit/editor.h"

#define LAV_DOMAIN LAV_RDFS "domain"
#define LAV_RANGE LAV_RDFS "range"

#define lav_refuse_edit(editor, hint, ...) lav_fail((editor)->err, LAV_ERR_MAPPING, LAV_NOWHERE, hint, __VA_ARGS__)

/* Names */

const char *lav_kind_name(LavEditKind kind);
/* For a message. */
const char *lav_short_name(const LavEditor *editor, const char *iri);
/* Of a name as the user gives it, where a bare one is in `namespace`. */
LavStatus lav_read_name(const LavEditor *editor, const char *name, const char *namespace, const char **iri);
/* The term of that name; of several, the one of `concept`, which may be NULL. */
LavStatus lav_find_entry(const LavEditor *editor, LavEditKind kind, const char *name, const LavGraphEntry *concept,
                         LavGraphEntry **out);
/* The IRI for a new term, which is no other's. Only a relation may take one that is there, for another pair. */
LavStatus lav_name_new_entry(const LavEditor *editor, const char *name, LavGraphEntry *entry);
LavStatus lav_expect_unused(const LavEditor *editor, const char *iri);

/* Whether it is declared as in OWL, and so are the terms that it gets. */
static inline bool lav_is_owl_class(const LavEditor *editor, const LavGraphEntry *concept) {
    return !lav_find_one(editor, concept->iri, LAV_RDF_TYPE, LAV_G_CONCEPT) &&
           !lav_find_one(editor, concept->iri, LAV_G_HAS_FEATURE, NULL);
}

/* Removes the term, all that is said of it, and all that names it. */
LavStatus lav_purge(LavEditor *editor, LavGraphEntry *entry);
/* Its features and relations go with it, and the concepts below it move up. */
LavStatus lav_remove_concept(LavEditor *editor, LavGraphEntry *concept);

/* Keys */

bool lav_is_in_key(const LavEditor *editor, const LavGraphEntry *member);
LavStatus lav_join_key(LavEditor *editor, const LavGraphEntry *member);
/* That of its own concept, or of every concept. */
LavStatus lav_leave_key(LavEditor *editor, const LavGraphEntry *member, bool everywhere);

/* Relations */

/* The pair that the edit names, or if it is about them all, one of them. */
LavStatus lav_find_pair(const LavEditor *editor, const LavEdit *edit, LavGraphEntry **out);
LavStatus lav_add_relation(LavEditor *editor, const LavEdit *edit, LavGraphEntry **out);
LavStatus lav_retarget(LavEditor *editor, LavGraphEntry *pair, const char *name);
LavStatus lav_remove_pair(LavEditor *editor, LavGraphEntry *pair);

LavStatus lav_rename_entry(LavEditor *editor, const LavGraphEntry *entry, const char *name);

#endif

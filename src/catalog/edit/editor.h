/* The global graph as it is being edited: the ontologies, and the terms that they have so far. Nothing here
 * writes a file, and between two edits the graph need not be valid. */
#ifndef LAV_CATALOG_EDIT_EDITOR_H
#define LAV_CATALOG_EDIT_EDITOR_H

#include "base/monitor.h"
#include "catalog/catalog.h"
#include "catalog/edit/change.h"
#include "catalog/vocabulary.h"

#define LAV_DCTERMS "http://purl.org/dc/terms/"

/* A concept, a feature, or one of the pairs that a relation joins. */
typedef struct LavGraphEntry {
    LavEditKind kind;
    const char *iri;
    const struct LavGraphEntry *concept; /* a feature's, or where a relation starts */
    const struct LavGraphEntry *target;
    bool is_gone;
} LavGraphEntry;

typedef struct {
    LavArena *arena;
    LavArena *scratch; /* for one edit: statements last that long, but are found anew after each change */
    const char *root, *namespace;
    LavPrefixes prefixes; /* the workspace's, and those that it can be given */
    LAV_VEC(LavOntology *) ontologies;
    LAV_VEC(LavGraphEntry *) entries;
    LavMap index;   /* from an IRI to its last entry */
    LavMap renamed; /* from a former IRI to the next */
    const LavMonitor *monitor;
    LavError **err;
} LavEditor;

/* It borrows from the catalog, and lives in `arena`. */
LavStatus lav_editor_new(LavArena *arena, const LavCatalog *catalog, const LavMonitor *monitor, LavEditor **out,
                         LavError **err);
LavStatus lav_editor_apply(LavEditor *editor, const LavEdit *edit);

/* Terms */

const char *lav_present_name(const LavEditor *editor, const char *iri);
/* By its present name or a former one. NULL if there is none. */
LavGraphEntry *lav_entry_of(const LavEditor *editor, const char *iri);
/* NULL if there is no memory. */
LavGraphEntry *lav_add_entry(LavEditor *editor, LavGraphEntry entry);
void lav_drop_entry(LavEditor *editor, LavGraphEntry *entry);

/* Statements. A term's former names count as its present one. */

static inline LavAssertion lav_assertion(const char *subject, const char *predicate, const char *object) {
    return (LavAssertion){subject, predicate, .object = lav_node_term(object)};
}

/* NULL stands for any. */
LavStatements lav_find_all(const LavEditor *editor, const char *subject, const char *predicate, const char *object);
/* The first of those, or NULL. */
const LavStatement *lav_find_one(const LavEditor *editor, const char *subject, const char *predicate,
                                 const char *object);

/* The outermost symbolic link below ontologies/ that leads to the file, which may be the file itself; or NULL. */
const char *lav_link_on_way(const LavEditor *editor, const char *path);
/* Starts an empty ontology. NULL if there is no memory. */
LavOntology *lav_add_ontology(LavEditor *editor, const char *path);
LavOntology *lav_ontology_of(const LavEditor *editor, const LavStatement *statement);
LavTextChange lav_change_of(const LavEditor *editor, LavOntology *ontology);
/* The same for the statement's ontology, unless that can't be changed. */
LavStatus lav_change_at(const LavEditor *editor, const LavStatement *statement, LavTextChange *out);

/* Its subject has an entry, by which it finds its place. */
LavStatus lav_affirm(LavEditor *editor, LavAssertion assertion);
/* In a sentence of its own, after those about its subject. */
LavStatus lav_affirm_apart(LavEditor *editor, LavAssertion assertion);
LavStatus lav_restate(LavEditor *editor, const LavStatement *statement, LavTerm object);
/* Gives all such statements the other object. */
LavStatus lav_redirect(LavEditor *editor, const char *subject, const char *predicate, const char *old, const char *new);
LavStatus lav_retract(LavEditor *editor, LavStatements statements);

/* The ontology that has most concepts, those of this IRI's namespace first; NULL if there is none at all. */
LavOntology *lav_home_of_concepts(const LavEditor *editor, const char *iri);
/* Whether it says that its subject is a concept. */
bool lav_declares_concept(const LavStatement *statement);

#endif

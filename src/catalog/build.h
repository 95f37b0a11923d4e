/* Building the model from the store's graphs, in stages. A stage records the faults that it finds and goes on, leaving
 * out what is faulty, so that one run reports them all and none is reported for another's sake. */
#ifndef LAV_CATALOG_BUILD_H
#define LAV_CATALOG_BUILD_H

#include "catalog/links/read.h"
#include "catalog/rdf/store.h"
#include "catalog/view.h"
#include "catalog/vocabulary.h"

typedef struct {
    LavStatus status;
    LavWhere where;
    const char *message, *hint;
    size_t order;
} LavFault;

/* What the stages know of an attribute and of a wrapper besides what the model keeps. */
typedef struct {
    LavAttribute *attribute;
    const char *node;
    LavStatements about;
    LavStatements via;        /* whose objects are its relations */
    const LavStatement *link; /* the owl:sameAs in `about` that an accepted link gives it; may be NULL */
} LavAttributeDraft;

typedef struct {
    LavWrapper *wrapper;
    const LavStatement *declaration;
    const LavGraph *mapping; /* its named graph; may be NULL */
    const char *source_iri;  /* NULL unless it is written in the long form */
    LAV_VEC(LavAttributeDraft) attributes;
    LAV_VEC(LavInstance *) instances;
    bool is_unclear; /* a fault leaves it open what the wrapper fills */
} LavWrapperDraft;
typedef LAV_VEC(LavWrapperDraft *) LavWrapperDrafts;

typedef enum {
    LAV_LOOK_AT_FILE,    /* the text is its absolute path */
    LAV_LOOK_AT_FOLDER,  /* likewise; the names of its folders and of its RDF files matter */
    LAV_LOOK_AT_NAMES,   /* the text is a lav:location, and which files it leads to matters */
    LAV_LOOK_AT_CONTENTS /* and so does what they hold */
} LavLookKind;

/* Something on which the model depends. */
typedef struct {
    LavLookKind kind;
    const char *folder, *text;
    uint64_t seen;  /* a hash of what it gave */
    uint64_t stamp; /* a folder's, or zero */
} LavLook;
typedef LAV_VEC(LavLook) LavLooks;

typedef struct {
    LavArena *arena;
    const LavMonitor *monitor;
    LavModel *model;
    LavRdfFiles files;         /* whose text it is built from */
    LavGraphs graphs, written; /* the first has the present names of terms that were renamed */
    LavMap renamed;            /* from each former IRI to the present one */
    LAV_VEC(LavFault) faults;
    bool was_valid;                      /* these same files have passed every check before */
    bool lacks_ontology, lacks_wrappers; /* such a file is broken, so what seems unknown may not be */
    bool lacks_links;                    /* likewise for the attributes' links */
    bool is_installing;                  /* files are being added, and more may follow */
    const char *only_source;             /* whose triples alone the model is to have, without links; or NULL */
    LavView view;                        /* zero for the workspace as it is */
    LavTexts link_files;                 /* those about instances */
    const LavRdfFile *attribute_file;    /* that about attributes; may be NULL */
    LavLinkStatements attribute_links;   /* the accepted ones */
    LavLinkStatements rejected_attribute_links;
    struct LavKeys *keys;
    LavMap faulty;                  /* IRIs whose fault is recorded */
    LavMap relations;               /* from an IRI to its LavRelations */
    LavMap leaving;                 /* from a concept's IRI to the LavRelations that are stated of it */
    LavTexts passed_over;           /* RDF files that are not read, unless as a source's data */
    LAV_VEC(LavConcept *) concepts; /* as in the model */
    LavWrapperDrafts drafts;        /* in the end, parallel to the model's wrappers */
    bool will_be_kept;              /* in the cache, with the next two; see kept/kept.h */
    LavLooks looks;
    uint64_t link_seal;
} LavBuild;

struct LavCatalog {
    LavBuild build; /* finished, and without faults */
    bool is_bare;   /* it has nothing but its model, which is from the cache */
};

static inline bool lav_source_counts(const LavBuild *b, const LavSource *source) {
    return !b->only_source || strcmp(b->only_source, source->name) == 0;
}

/* Starts with an empty model. */
LavStatus lav_build_start(LavBuild *b, LavArena *arena, const char *root, const LavMonitor *monitor, LavError **err);
/* Reads the text of the workspace's ontologies, wrappers and attributes' links. */
LavStatus lav_build_read_workspace(LavBuild *b, LavRdfFiles *files, LavError **err);
/* Fills the model from the graphs of the files, or reports every fault. */
LavStatus lav_build_finish(LavBuild *b, LavRdfFiles files, LavError **err);

/* A stage calls this before it looks at a file, or at the environment, so that a change there is noticed. */
void lav_note_look(LavBuild *b, LavLookKind kind, const char *folder, const char *text);
/* The same for a folder and all those below it. */
void lav_note_folders(LavBuild *b, const char *path);

/* The stages, in order */

void lav_check_vocabulary(LavBuild *b);
void lav_read_retired(LavBuild *b);
void lav_rename_terms(LavBuild *b);
void lav_read_global_graph(LavBuild *b);
void lav_settle_retired(LavBuild *b);
void lav_read_aliases(LavBuild *b);
void lav_read_keys(LavBuild *b);
void lav_read_attribute_links(LavBuild *b);
void lav_read_wrappers(LavBuild *b);
void lav_read_attributes(LavBuild *b, LavWrapperDraft *draft);
void lav_apply_attribute_links(LavBuild *b, LavWrapperDraft *draft);
void lav_read_remote(LavBuild *b, LavWrapperDraft *draft);
void lav_read_wrapper_steps(LavBuild *b, LavWrapper *wrapper, LavStatements about);
void lav_read_attribute_steps(LavBuild *b, const LavAttributeDraft *draft);
void lav_read_recode(LavBuild *b, const LavWrapper *wrapper, const LavAttributeDraft *draft);
void lav_read_qualifiers(LavBuild *b, const LavWrapper *wrapper, const LavAttributeDraft *draft);
void lav_read_parents(LavBuild *b);
void lav_read_mapping(LavBuild *b, LavWrapperDraft *draft);
/* Names them in the hints of the faults from this one on, which they may have caused. */
void lav_blame_attribute_links(LavBuild *b, const LavWrapperDraft *draft, size_t first_fault);
/* Adds the derived wrappers. */
void lav_read_joins(LavBuild *b);
void lav_finish_steps(LavBuild *b);
void lav_read_local_ids(LavBuild *b);
void lav_read_preferences(LavBuild *b);
void lav_check_frozen(LavBuild *b);
/* Only for a model without faults. */
void lav_apply_view(LavBuild *b);
void lav_warn_of_idle_links(LavBuild *b);
LavStatus lav_open_links(LavBuild *b, LavError **err);
/* Gives a model from the cache its clusters again. False if those in that folder have another seal. */
bool lav_reopen_links(LavArena *arena, const LavModel *model, const char *folder, uint64_t seal);
void lav_make_spaces(LavBuild *b);
void lav_compile_columns(LavBuild *b);
void lav_compile_quads(LavBuild *b);
void lav_level_standings(LavBuild *b);
void lav_apply_replaces(LavBuild *b);
void lav_apply_frozen(LavBuild *b);
/* Keeps the other releases from those of the files that are unchanged. */
void lav_withhold(LavBuild *b, const LavWrapper *thawed, LavHolds holds);
/* Keeps every glob from a file of frozen rows. */
void lav_hide_rows(LavBuild *b, const char *path);
uint64_t lav_fingerprint(LavArena *arena, const LavModel *model, const LavWrapper *wrapper);

/* Wrappers of RDF files */

void lav_read_rdf_source(LavBuild *b, LavWrapperDraft *draft);
void lav_list_rdf_sources(LavBuild *b);
void lav_make_rdf_wrapper(LavArena *arena, LavWrapper *wrapper, LavRdfRole role);
/* Whether its extension is that of an RDF syntax that we read. */
bool lav_names_rdf(const char *path);
/* Or of one that we don't. No other file in the catalog's folders bears on the model. */
bool lav_may_hold_rdf(const char *path);
/* Its keys are the paths that a lav:location in one of the files leads to. */
LavMap lav_located_files(LavBuild *b, LavRdfFiles files);
/* Empties the parsed files in wrappers/ that are a source's data. */
void lav_set_data_aside(LavBuild *b, LavRdfFiles files);

/* Faults */

void lav_fault_as(LavBuild *b, LavStatus status, LavWhere where, const char *hint, const char *format, ...)
    LAV_PRINTF(5, 6);
#define lav_fault(b, where, ...) lav_fault_as(b, LAV_ERR_MAPPING, where, __VA_ARGS__)
/* Records errors that another part made. */
void lav_faults_copy(LavBuild *b, const LavError *errors);
/* Hands the faults over, by file and line, each once. */
LavStatus lav_faults_report(LavBuild *b, LavError **err);

/* Marks a term so that its uses raise no more faults. False if it was marked before. */
bool lav_mark_faulty(LavBuild *b, const char *iri);
bool lav_is_faulty(const LavBuild *b, const char *iri);

/* A node or an object as the file of `at` would write it. Never NULL. */
const char *lav_shown(const LavBuild *b, const LavStatement *at, const char *node);
const char *lav_shown_object(const LavBuild *b, const LavStatement *at);
/* The same with the workspace's prefixes. */
const char *lav_shown_name(const LavBuild *b, const LavName *name);
/* "file:line", from the workspace's root if it is there. */
const char *lav_shown_place(const LavBuild *b, LavWhere where);

/* Reading statements. These record a fault, and give NULL or false, where they don't find what they expect. */

const LavConcept *lav_expect_concept(LavBuild *b, const LavStatement *at, const char *iri);
const LavFeature *lav_expect_feature(LavBuild *b, const LavStatement *at, const char *iri);
const LavRelations *lav_expect_relations(LavBuild *b, const LavStatement *at, const char *iri);
/* Whether its subject is any of those three. */
bool lav_expect_term(LavBuild *b, const LavStatement *at);
/* "concept", "feature" or "relation"; NULL if it is none of them. */
const char *lav_term_kind(const LavBuild *b, const char *iri);
/* The statement's object. A NULL statement gives NULL, and is no fault. */
const char *lav_expect_iri(LavBuild *b, const LavStatement *statement);
const char *lav_expect_text(LavBuild *b, const LavStatement *statement);
bool lav_expect_flag(LavBuild *b, const LavStatement *statement);
/* A whole number from `least`. */
unsigned lav_expect_count(LavBuild *b, const LavStatement *statement, unsigned least);
/* The first of those with this predicate, or NULL. A second is a fault. */
const LavStatement *lav_at_most_one(LavBuild *b, LavStatements about, const char *predicate);
/* Adds the objects of all those with this predicate. */
void lav_expect_texts(LavBuild *b, LavStatements about, const char *predicate, LavTexts *texts);

/* The wrapper's attribute of this name. */
LavAttribute *lav_expect_attribute(LavBuild *b, const LavStatement *at, const LavWrapper *wrapper, const char *name);

/* Names */

/* Whether its predicate is one that can deprecate or rename a term. */
bool lav_may_retire(const LavStatement *statement);
const char *lav_present_iri(const LavBuild *b, const char *iri);

LavName lav_name_in(const LavGraph *graph, const char *iri, LavWhere where);

/* For a wrapper's or a space's tables. Those that are made without the links must not take the place of the others. */
static inline const char *lav_stored_name(const LavBuild *b, const char *name) {
    const char *apart = b->only_source && b->link_files.count ? lav_format(b->arena, "%s unlinked", name) : NULL;
    return apart ? apart : name;
}

/* Nor must those of a view, where they may differ: a source's tables, or with NULL any space's. */
const char *lav_name_in_view(const LavBuild *b, const LavSource *source, const char *name);

/* For lists of pointers to things that begin with a LavName. */
int lav_compare_iris(const void *a, const void *b);

/* Whether one of the two is the other or above it. */
static inline bool lav_concepts_in_line(const LavConcept *a, const LavConcept *b) {
    return lav_concept_is_a(a, b) || lav_concept_is_a(b, a);
}

/* The model is const for its readers only. All that it points to was made by this build. */
static inline void *lav_unfinished(const void *part) {
    return (void *)part;
}

#endif

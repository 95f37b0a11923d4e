/* The typed model of a workspace. It is valid, never changes, and may be shared between threads. Every list has a
 * fixed order, whatever the store's. */
#ifndef LAV_CATALOG_MODEL_H
#define LAV_CATALOG_MODEL_H

#include "base/map.h"
#include "source/fetch/remote.h"
#include "term/expr.h"
#include "term/template.h"

#define LAV_GLOBAL "http://www.essi.upc.edu/~snadal/BDIOntology/Global/"
#define LAV_SOURCE "http://www.essi.upc.edu/~snadal/BDIOntology/Source/"
#define LAV_SCHEMA "http://schema.org/"
#define LAV_SECURE_SCHEMA "https://schema.org/" /* a workspace takes it for the above */
#define LAV_VOCABULARY "urn:lavish:"

typedef struct LavConcept LavConcept;
typedef struct LavFeature LavFeature;
typedef struct LavRelation LavRelation;
typedef struct LavSource LavSource;
typedef struct LavWrapper LavWrapper;
typedef struct LavAttribute LavAttribute;
typedef struct LavInstance LavInstance;
typedef struct LavJoin LavJoin;
typedef struct LavSpace LavSpace;
typedef struct LavMaker LavMaker;
typedef struct LavQuad LavQuad;
typedef struct LavProperty LavProperty;
typedef struct LavLinking LavLinking;
typedef struct LavRetired LavRetired;

typedef LAV_VEC(const LavConcept *) LavConcepts;
typedef LAV_VEC(const LavFeature *) LavFeatures;
typedef LAV_VEC(const LavRelation *) LavRelations;
typedef LAV_VEC(const LavSource *) LavSources;
typedef LAV_VEC(const LavWrapper *) LavWrappers;
typedef LAV_VEC(const LavAttribute *) LavAttributes;
typedef LAV_VEC(const LavMaker *) LavMakers;
typedef LAV_VEC(const LavQuad *) LavQuads;
typedef LAV_VEC(const LavProperty *) LavProperties;

/* The global graph */

typedef struct {
    const char *iri;
    const char *name;            /* the local name */
    const char *label, *comment; /* may be NULL */
    LavWhere where;
    LavTexts as; /* a concept's, feature's or relation's IRIs in the virtual graph: its own, or those of lav:as */
    LavSources preferred; /* for a feature or a relation, by its lav:prefer or its concept's; the most trusted first */
} LavName;

/* The IRI by which a pattern finds all its triples. */
static inline const char *lav_queried_as(const LavName *id) {
    return id->as.count ? id->as.items[0] : id->iri;
}

/* One value of a key. A relation in a key stands for all the parts of its target's. */
typedef struct {
    LavRelations path; /* to the instance that has the feature; empty for the concept's own */
    const LavFeature *feature;
    const char *name; /* such as "day" or "homeTeam.teamId" */
} LavKeyPart;
typedef LAV_VEC(LavKeyPart) LavKey;

/* Each relation in a key may multiply its parts, and each part is a column of several tables. */
enum { LAV_MOST_KEY_PARTS = 100 };

struct LavConcept {
    LavName id;
    LavConcepts ancestors;       /* itself first, then every concept above it */
    LavFeatures features;        /* its own */
    LavKey key;                  /* its own or inherited, in the order of its members' IRIs; may be empty */
    const LavIriTemplate *iri;   /* over `key`; NULL if each record has a blank node of its own */
    const LavConcept *key_owner; /* itself, or the one above that `key` and `iri` are from; NULL without `iri` */
    size_t clusters;             /* in a key's owner: how many sets of linked IRIs have one that it may give */
    const LavSpace *space;
};

static inline bool lav_has_iris(const LavConcept *concept) {
    return concept->iri && concept->iri->encoding != LAV_ENCODING_BLANK;
}

struct LavFeature {
    LavName id;
    const LavConcept *concept;
    LavDatatype datatype; /* of type LAV_TYPE_IRI if its values are IRIs */
    bool is_tagged;       /* its values are IRIs, or some attribute gives them a language or a datatype */
    LavSources local_in;  /* those that fill it with a lav:localId */
};

/* Whether it is part of its concept's key, and has lav:as (). */
bool lav_is_unlisted_key(const LavFeature *feature);

/* One for each `C p D`, so several may share an IRI. */
struct LavRelation {
    LavName id;
    const LavConcept *from, *to;
};

/* The concept whose whole key begins at this part of a key, or NULL if the part is a feature of the key's own. */
static inline const LavConcept *lav_held_at(const LavConcept *concept, size_t part) {
    LavRelations path = concept->key.items[part].path;
    return path.count ? path.items[0]->to : NULL;
}

static inline bool lav_concept_is_a(const LavConcept *concept, const LavConcept *ancestor) {
    return LAV_CONTAINS(concept->ancestors, ancestor);
}

/* The source graph */

struct LavSource {
    const char *name;
    const char *mark;     /* what goes before its local ids in an IRI; NULL if it has none */
    LavWrappers wrappers; /* oldest release first */
};

typedef struct {
    LavStr from, to;
} LavRecoding;

/* In a wrapper's expressions these come first, and attribute i is variable LAV_VAR_ATTRIBUTES + i. */
enum { LAV_VAR_VALUE, LAV_VAR_FILE, LAV_VAR_LOCATION, LAV_VAR_ATTRIBUTES };
/* A lav:when has no ?value, and in its place the time of a stream's record. */
enum { LAV_VAR_TIME = LAV_VAR_VALUE };

#define LAV_NONE SIZE_MAX /* no such index */

/* A lav:lang or a lav:datatype. Zero is none. */
typedef struct {
    const char *constant;
    const LavAttribute *attribute; /* that holds it */
} LavQualifier;

static inline bool lav_qualifies(LavQualifier qualifier) {
    return qualifier.constant || qualifier.attribute;
}

struct LavAttribute {
    const char *name;
    LavWhere where;
    size_t field; /* in the wrapper's selection, or LAV_NONE */
    LavStr split; /* empty for none */
    LAV_VEC(LavRecoding) recode;
    LavMap recodings;        /* those by their old text, which is composed unless the wrapper is verbatim */
    const char *recode_file; /* that they come from: an absolute path, or NULL */
    const LavExpr *expr;
    LavTexts date_formats;
    char decimal_mark; /* zero if it has none of its own */
    bool is_composed;  /* its values are brought to NFC */
    LavQualifier language, datatype;
    const LavFeature *feature;   /* may be NULL */
    const LavSource *local_in;   /* its source if it has lav:localId, else NULL */
    const LavInstance *instance; /* NULL if it neither fills a feature nor is joined on */
    size_t column;               /* in the snapshot; LAV_NONE without an instance */
};

/* That of its column: zero if it holds tagged terms, and text without a feature. */
static inline LavDatatype lav_attribute_datatype(const LavAttribute *attribute) {
    if (!attribute->feature) return lav_datatype_of(LAV_TYPE_STRING);
    return attribute->feature->is_tagged ? (LavDatatype){0} : attribute->feature->datatype;
}

/* What each row says about one thing: a concept of the named graph, or the end of a lav:via. */
struct LavInstance {
    LavConcepts concepts;      /* the most specific first, then all above it */
    const LavRelation *via;    /* the last of its lav:via; may be NULL */
    const LavInstance *before; /* where that starts, if it is not the first */
    LavAttributes attributes;  /* that fill its features */
    const LavAttribute **key;  /* parallel to its concept's, and NULL where the wrapper lacks that part */
    bool is_joined;            /* it is at an end of a lav:join */
    const LavMaker *node;
    size_t iri_column; /* if its space is spelt out and it has a whole key; else LAV_NONE */
};

static inline const LavConcept *lav_instance_concept(const LavInstance *instance) {
    return instance->concepts.items[0];
}

static inline bool lav_instance_is_a(const LavInstance *instance, const LavConcept *concept) {
    return LAV_CONTAINS(instance->concepts, concept);
}

typedef struct {
    const LavInstance *from, *to;
    const LavRelation *relation;
} LavLink;

/* A column of a wrapper's snapshot. */
typedef struct {
    const char *name;              /* unique in the table, whatever the case, and never "rowid" */
    LavDatatype datatype;          /* of its native values; zero for tagged terms */
    const LavAttribute *attribute; /* NULL for an instance's node column (an integer) or IRI column (a string) */
} LavSnapshotColumn;

typedef struct {
    const char *text; /* as written */
    LavWhere where;
    bool is_command;
} LavLocation;

static inline LavScheme lav_location_scheme(LavArena *arena, LavLocation location) {
    return location.is_command ? LAV_SCHEME_COMMAND : lav_scheme_of(arena, location.text);
}

typedef struct {
    const LavWrapper *wrapper;
    const LavInstance *instance;
    LavAttributes on;
    LAV_VEC(size_t) columns; /* of its snapshot, which the join's has in this order, and the child's first */
} LavJoinEnd;

/* A lav:join with one of the parent's wrappers. Its pairs of nodes are the rows of a derived wrapper, so that each quad
 * template is still over one table. That has the child's IRI, source and release, and no attributes or instances. */
struct LavJoin {
    const LavRelation *relation;
    LavJoinEnd child, parent;
};

/* Where the statements of a wrapper of RDF files go. */
typedef enum {
    LAV_RDF_NONE,   /* it has attributes instead */
    LAV_RDF_SOURCE, /* all into the default graph; and each into its named graph, or else the wrapper's */
    LAV_RDF_DATA,   /* each into its named graph, or else the default graph */
    LAV_RDF_NAMED   /* each into its named graph, or else the wrapper's */
} LavRdfRole;

/* The columns of such a wrapper's snapshot, and of the tables made from those. All are tagged terms. */
enum { LAV_RDF_SUBJECT, LAV_RDF_PREDICATE, LAV_RDF_OBJECT, LAV_RDF_GRAPH, LAV_RDF_COLUMNS };

struct LavWrapper {
    LavName id;
    size_t index; /* in the model */
    const LavSource *source;
    const char *version;
    size_t release;     /* its version's rank in the source, from 0 for the oldest */
    const char *folder; /* of its file; absolute */
    LAV_VEC(LavLocation) locations;
    const LavRemote *remote;  /* how those that are no files are fetched; NULL if it is derived or in a dataset */
    const LavWrapper *parent; /* for each of whose rows it makes a request; may be NULL */
    LavTexts arguments;       /* the parent's attributes that it uses */
    LavSelection selection;
    LavTexts missing;             /* composed, unless it is verbatim */
    char decimal_mark;            /* zero if each column tells */
    const LavExpr *when, *filter; /* may be NULL */
    const char *base;             /* may be NULL */
    LavTexts ignores;             /* the fields that it is known not to read, each with all that is below it */
    bool lists_ignores;           /* it has lav:ignores, if only the empty list */
    bool replaces, needs_key;
    bool combines; /* lists give every combination, and are not paired by position */
    LavAttributes attributes;
    LAV_VEC(const LavInstance *) instances;
    LAV_VEC(LavLink) links;
    LavWrappers joins;   /* derived from it. The model lists them next, but its source does not */
    const LavJoin *join; /* NULL unless it is derived */
    LavRdfRole rdf;
    const struct LavGivenRdf *given; /* in a dataset: its one document, in place of locations */
    const LavWrapper *thawed;        /* if it is frozen: as it is written, with its own locations, paths and steps */
    LavMap renamed; /* if it reads RDF: from the former IRIs of the global graph's terms to the present ones */
    bool is_absent; /* a view leaves its release out, so it has no quads */

    const char *table; /* its snapshot's name: unique whatever the case, without ':', and not beginning "sqlite_" */
    LAV_VEC(LavSnapshotColumn) columns;
    uint64_t fingerprint;      /* of all that decides which rows and columns a given document yields */
    const LavLinking *linking; /* NULL unless links bear on its rows */
    uint64_t link_digest;      /* of those that bear on its IRI columns; 0 for none */
    LavMakers nodes;           /* of its instances */
    LavQuads quads;
};

static inline const LavWrapper *lav_as_written(const LavWrapper *wrapper) {
    return wrapper->thawed ? wrapper->thawed : wrapper;
}

/* Quad templates: all that the planner sees of the above */

/* A set of nodes that are identified alike. No node is in two spaces. Concepts that share a key share a space, and
 * so do those with the same IRI template. Each concept without a template has its own. Concepts whose templates
 * otherwise overlap or can't be inverted share one that is spelt out: its key is the rest of the IRI's text. So is one
 * with local ids or links, and concepts whose instances are linked share it. */
struct LavSpace {
    const char *name;               /* unique */
    size_t index;                   /* in the model */
    LAV_VEC(LavSnapshotColumn) key; /* names and datatypes */
    const LavIriTemplate *iri;      /* invertible; NULL if there is no key or it is spelt out */
    LavStr start;                   /* if it is spelt out: what all its IRIs begin with, which the key leaves out */
    bool is_blank;                  /* it is spelt out by lav:blank, so even its nodes with a key are blank */
    uint64_t link_digest;           /* of the links that bear on its IRIs; 0 for none */
    LavProperties properties;
};

typedef enum { LAV_MAKER_CONSTANT, LAV_MAKER_LITERAL, LAV_MAKER_TAGGED, LAV_MAKER_NODE } LavMakerKind;

/* Makes a term from a snapshot's row, or nothing if `column` is NULL there. */
struct LavMaker {
    LavMakerKind kind;
    LavTerm constant;
    size_t column;        /* LITERAL, TAGGED: the value. NODE: 0 with a whole key, else the number of a blank node */
    LavDatatype datatype; /* LITERAL */

    const LavWrapper *wrapper;   /* the rest is for NODE */
    const LavInstance *instance; /* in a derived wrapper, the child's or the parent's */
    const LavSpace *space;
    const size_t *key;       /* a column for each of the space's, or LAV_NONE */
    bool has_key;            /* the space has one and none of it is LAV_NONE; otherwise every node is blank */
    LavQuads quads;          /* those with this subject */
    LavWrappers replaced_by; /* newer lav:replaces wrappers: its triples last only for nodes that each of them has */
};

static inline bool lav_maker_is_value(const LavMaker *maker) {
    return maker->kind == LAV_MAKER_LITERAL || maker->kind == LAV_MAKER_TAGGED;
}

struct LavQuad {
    const LavMaker *subject, *predicate, *object, *graph; /* `graph` is NULL for the default graph */
    const LavWrapper *wrapper;
    const LavProperty *property;
    size_t standing; /* of its source, by lav:prefer: a higher one puts it out. 0 if it is not listed */
    bool replaced;   /* a newer lav:replaces wrapper maps this property, so the latest graph has none of these */
};

/* The quads that give one predicate, with tagged objects or those of one datatype or space, to the nodes of one space.
 * Each class is a property apart. */
struct LavProperty {
    size_t index; /* in the model */
    const LavSpace *space;
    const char *predicate;
    const char *class_iri; /* the object, if that is a constant, which only rdf:type has; else NULL */
    size_t key_part;       /* if each node that has this part of the key has just that for object; else LAV_NONE */
    bool is_unlisted;      /* a key with lav:as (): it is in no graph, and only a pattern that names it finds it */
    bool has_languages;    /* some of its objects may have one */
    bool is_ranked;        /* lav:prefer lists a source of its, or of a rival's */
    LavQuads quads;        /* never empty; by wrapper */
    LavProperties rivals;  /* itself, then those that differ only in their objects: releases override across them */
};

static inline bool lav_property_is_typing(const LavProperty *property) {
    return property->class_iri || strcmp(property->predicate, LAV_RDF "type") == 0;
}

typedef struct {
    const char *root; /* absolute; NULL for a dataset, which is no workspace */
    uint64_t digest;  /* of the text of its files, but for the links between instances */
    LavPrefixes prefixes;
    bool takes_https_for_http; /* in the IRIs of schema.org */
    LavConcepts concepts;      /* these three by IRI */
    LavFeatures features;
    LavRelations relations;
    LavSources sources;       /* by name */
    LavWrappers wrappers;     /* by source, release and name */
    LavWrappers rdf_wrappers; /* those of them that read RDF */
    LAV_VEC(const LavSpace *) spaces;
    LavProperties properties;
    const LavLinking *linking;           /* NULL if no link between instances is accepted */
    LAV_VEC(const LavRetired *) retired; /* renamed and deprecated terms; see retired.h */
    bool is_view;                        /* see view.h */
    LavMap concept_index, feature_index, predicate_index;
} LavModel;

/* By IRI; NULL if there is none. */
const LavConcept *lav_model_concept(const LavModel *model, const char *iri);
const LavFeature *lav_model_feature(const LavModel *model, const char *iri);
/* By an IRI in the virtual graph. Of several concepts that have it, the first. */
const LavConcept *lav_model_concept_as(const LavModel *model, LavStr iri);
bool lav_model_has_feature_as(const LavModel *model, LavStr iri);
bool lav_model_has_relation_as(const LavModel *model, LavStr iri);
/* The properties with this predicate; empty if no wrapper fills it. */
LavProperties lav_model_properties(const LavModel *model, LavStr predicate);
/* Whether it has all of its concept's key, and so names its nodes. */
bool lav_instance_has_key(const LavInstance *instance);
/* Whether it is a part of the key of one of the wrapper's instances. */
bool lav_fills_key(const LavWrapper *wrapper, const LavAttribute *attribute);
/* Whether it takes IRIs from its documents as they are: it reads RDF, or fills an rdfs:Resource. */
bool lav_takes_iris(const LavWrapper *wrapper);
/* Whether it is `parent`, or of another release and may read the parent's documents in its place. */
bool lav_is_heir(const LavWrapper *wrapper, const LavWrapper *parent);
/* The names of the variables in the wrapper's expressions. */
LavTexts lav_wrapper_variables(LavArena *arena, const LavWrapper *wrapper);

/* The last wrapper of its newest release. */
static inline const LavWrapper *lav_newest_wrapper(const LavSource *source) {
    return source->wrappers.items[source->wrappers.count - 1];
}

static inline bool lav_is_newest(const LavWrapper *wrapper) {
    return wrapper->release == lav_newest_wrapper(wrapper->source)->release;
}

/* NULL if the attribute is only computed. */
static inline const char *lav_path_read_by(const LavWrapper *wrapper, const LavAttribute *attribute) {
    return attribute->field == LAV_NONE ? NULL : wrapper->selection.fields.items[attribute->field].path;
}

#endif

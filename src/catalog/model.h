/* The typed model of a workspace. It is valid, never changes, and may be shared between threads. Every list has a
 * fixed order, whatever the store's. */
#ifndef LAV_CATALOG_MODEL_H
#define LAV_CATALOG_MODEL_H

#include "base/map.h"
#include "source/source.h"
#include "term/expr.h"
#include "term/template.h"

#define LAV_GLOBAL "http://www.essi.upc.edu/~snadal/BDIOntology/Global/"
#define LAV_SOURCE "http://www.essi.upc.edu/~snadal/BDIOntology/Source/"
#define LAV_SCHEMA "http://schema.org/"
#define LAV_VOCABULARY "urn:lavish:"

typedef struct LavConcept LavConcept;
typedef struct LavFeature LavFeature;
typedef struct LavRelation LavRelation;
typedef struct LavSource LavSource;
typedef struct LavWrapper LavWrapper;
typedef struct LavAttribute LavAttribute;
typedef struct LavInstance LavInstance;
typedef struct LavSpace LavSpace;
typedef struct LavMaker LavMaker;
typedef struct LavQuad LavQuad;
typedef struct LavProperty LavProperty;

typedef LAV_VEC(const LavConcept *) LavConcepts;
typedef LAV_VEC(const LavFeature *) LavFeatures;
typedef LAV_VEC(const LavRelation *) LavRelations;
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
} LavName;

struct LavConcept {
    LavName id;
    LavConcepts ancestors;     /* itself first, then every concept above it */
    LavFeatures features;      /* its own */
    LavFeatures key;           /* its own or inherited, in the order of the features' IRIs; may be empty */
    const LavIriTemplate *iri; /* over `key`; NULL without one */
    const LavSpace *space;
};

struct LavFeature {
    LavName id;
    const LavConcept *concept;
    LavDatatype datatype;
};

/* One for each `C p D`, so several may share an IRI. */
struct LavRelation {
    LavName id;
    const LavConcept *from, *to;
};

static inline bool lav_concept_is_a(const LavConcept *concept, const LavConcept *ancestor) {
    return LAV_CONTAINS(concept->ancestors, ancestor);
}

/* The source graph */

struct LavSource {
    const char *name;
    LavWrappers wrappers; /* oldest release first */
};

typedef struct {
    LavStr from, to;
} LavRecoding;

/* In a wrapper's expressions these come first, and attribute i is variable LAV_VAR_ATTRIBUTES + i. */
enum { LAV_VAR_VALUE, LAV_VAR_FILE, LAV_VAR_LOCATION, LAV_VAR_ATTRIBUTES };

#define LAV_NONE SIZE_MAX /* no such index */

struct LavAttribute {
    const char *name;
    LavWhere where;
    size_t field; /* in the wrapper's selection, or LAV_NONE */
    LAV_VEC(LavRecoding) recode;
    const LavExpr *expr;
    LavTexts date_formats;
    const LavFeature *feature; /* NULL if it only serves expressions, and so are the next two */
    const LavInstance *instance;
    size_t column; /* in the snapshot */
};

/* What each row says about one thing: a concept of the named graph, or the end of a lav:via. */
struct LavInstance {
    LavConcepts concepts;   /* the most specific first, then all above it */
    const LavRelation *via; /* may be NULL */
    LavAttributes attributes;
    const LavAttribute **key; /* parallel to concepts.items[0]->key; NULL where the wrapper lacks that feature */
    const LavMaker *node;
    size_t iri_column; /* if its space is spelt out and it has a whole key; else LAV_NONE */
};

/* A column of a wrapper's snapshot. */
typedef struct {
    const char *name;              /* unique in the table, whatever the case, and never "rowid" */
    LavDatatype datatype;          /* of its native values */
    const LavAttribute *attribute; /* NULL for an instance's node column (an integer) or IRI column (a string) */
} LavSnapshotColumn;

typedef struct {
    const char *text; /* as written */
    LavWhere where;
} LavLocation;

struct LavWrapper {
    LavName id;
    size_t index; /* in the model */
    const LavSource *source;
    const char *version;
    size_t release;     /* its version's rank in the source, from 0 for the oldest */
    const char *folder; /* of its file; absolute */
    LAV_VEC(LavLocation) locations;
    LavSelection selection;
    LavTexts missing;
    const LavExpr *when, *filter; /* may be NULL */
    bool replaces;
    LavAttributes attributes;
    LAV_VEC(const LavInstance *) instances;

    const char *table; /* its snapshot's name: unique whatever the case, without ':', and not beginning "sqlite_" */
    LAV_VEC(LavSnapshotColumn) columns;
    uint64_t fingerprint; /* of all that decides which rows and columns a given document yields */
    LavMakers nodes;      /* of its instances */
    LavQuads quads;
};

/* Quad templates: all that the planner sees of the above */

/* A set of nodes that are identified alike. No node is in two spaces. Concepts that share a key share a space, and
 * each concept without a key has its own. Concepts whose IRI templates overlap or can't be inverted share one that is
 * spelt out: its key is the IRI's text. */
struct LavSpace {
    const char *name;               /* unique */
    size_t index;                   /* in the model */
    LAV_VEC(LavSnapshotColumn) key; /* names and datatypes */
    const LavIriTemplate *iri;      /* invertible; NULL if there is no key or it is spelt out */
    LavProperties properties;
};

typedef enum { LAV_MAKER_CONSTANT, LAV_MAKER_LITERAL, LAV_MAKER_NODE } LavMakerKind;

/* Makes a term from a snapshot's row, or nothing if `column` is NULL there. */
struct LavMaker {
    LavMakerKind kind;
    LavTerm constant;
    size_t column;        /* LITERAL: the value. NODE: 0 with a whole key, else the number of a blank node */
    LavDatatype datatype; /* LITERAL */

    const LavWrapper *wrapper; /* the rest is for NODE */
    const LavSpace *space;
    const size_t *key;       /* a column for each of the space's, or LAV_NONE */
    bool has_key;            /* the space has one and none of it is LAV_NONE; otherwise every node is blank */
    LavQuads quads;          /* those with this subject */
    LavWrappers replaced_by; /* newer lav:replaces wrappers: its triples last only for nodes that each of them has */
};

struct LavQuad {
    const LavMaker *subject, *predicate, *object, *graph; /* `graph` is NULL for the default graph */
    const LavWrapper *wrapper;
    const LavProperty *property;
    bool replaced; /* a newer lav:replaces wrapper maps this property, so the latest graph has none of these */
};

/* The quads that give one predicate, with objects of one datatype or space, to the nodes of one space. Each class is a
 * property apart, and so is never overridden. */
struct LavProperty {
    size_t index; /* in the model */
    const LavSpace *space;
    const char *predicate;
    const char *class_iri; /* the object, if the predicate is rdf:type; else NULL */
    size_t key_part;       /* if the object is always this part of the subject's key; else LAV_NONE */
    LavQuads quads;        /* never empty; by wrapper */
    LavProperties
        rivals; /* itself, then those that differ only in their objects' space: releases override across them */
};

typedef struct {
    const char *root; /* absolute */
    LavPrefixes prefixes;
    LavConcepts concepts; /* these three by IRI */
    LavFeatures features;
    LavRelations relations;
    LAV_VEC(const LavSource *) sources; /* by name */
    LavWrappers wrappers;               /* by source, release and name */
    LAV_VEC(const LavSpace *) spaces;
    LavProperties properties;
    LavMap concept_index, feature_index, predicate_index;
} LavModel;

/* By IRI; NULL if there is none. */
const LavConcept *lav_model_concept(const LavModel *model, const char *iri);
const LavFeature *lav_model_feature(const LavModel *model, const char *iri);
/* The properties with this predicate; empty if no wrapper fills it. */
LavProperties lav_model_properties(const LavModel *model, LavStr predicate);
/* The names of the variables in the wrapper's expressions. */
LavTexts lav_wrapper_variables(LavArena *arena, const LavWrapper *wrapper);

#endif

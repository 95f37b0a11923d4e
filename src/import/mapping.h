/* A mapping in R2RML, the older RML or RML-Core, as one model. Shortcuts are spelt out and defaults filled in. */
#ifndef LAV_IMPORT_MAPPING_H
#define LAV_IMPORT_MAPPING_H

#include "catalog/rdf/parse.h"
#include "source/source.h"

typedef struct LavTriplesMap LavTriplesMap;

/* A column or path of one triples map's records. */
typedef struct {
    const char *path; /* as lav:path has it */
    LavWhere where;

    /* Known once the source has been looked at. */
    LavField traits;
    bool absent;      /* no record has it */
    bool is_optional; /* in a tree, not every record has it */
} LavReference;
typedef LAV_VEC(LavReference *) LavReferences;

/* Text made from a record: texts[0] references[0] texts[1]… A constant has one text, and no stencil at all has none. */
typedef struct {
    LavTexts texts;
    LavReferences references;
    bool is_reference; /* and not a template around it, so its values keep their natural type */
} LavStencil;

static inline bool lav_stencil_is_constant(const LavStencil *stencil) {
    return stencil->texts.count == 1;
}

/* Whether its text is one reference's, with nothing around it. */
static inline bool lav_stencil_is_bare(const LavStencil *stencil) {
    return stencil->references.count == 1 && !*stencil->texts.items[0] && !*stencil->texts.items[1];
}

typedef enum { LAV_MAKES_IRI, LAV_MAKES_BLANK, LAV_MAKES_LITERAL } LavMakes;

/* How values are written into an IRI. */
typedef enum { LAV_ESCAPE_NONE, LAV_ESCAPE_IRI, LAV_ESCAPE_URI } LavEscape;

typedef struct LavTermMap {
    LavWhere where;
    LavMakes makes;
    LavEscape escape;
    LavStencil text;                              /* none for a blank node that is new in each record */
    const struct LavTermMap *language, *datatype; /* of a literal; may be NULL */
} LavTermMap;

/* Whether an object is a node with a key or of its own, and not a value that is taken as it is. */
static inline bool lav_object_is_instance(const LavTermMap *object) {
    if (object->makes != LAV_MAKES_IRI) return object->makes == LAV_MAKES_BLANK;
    return object->text.references.count && object->escape != LAV_ESCAPE_NONE;
}

typedef struct {
    LavStencil child, parent;
} LavJoinCondition;

/* One predicate with one object, which is either a term map or another map's subject. */
typedef struct {
    LavWhere where;
    const char *predicate;
    const LavTermMap *object;
    LavTriplesMap *parent;
    LAV_VEC(LavJoinCondition) conditions; /* without any, the parent's subject is that of the same record */
} LavPredicateObject;

typedef enum { LAV_SPEAKS_SQL, LAV_SPEAKS_CSV, LAV_SPEAKS_JSON, LAV_SPEAKS_XML } LavFormulation;

typedef struct {
    LavWhere where;
    LavFormulation formulation;
    const char *path;    /* as written; NULL for a database that is not named */
    const char *records; /* a table, a query or an iterator; may be NULL */
    bool is_table;
    bool has_types;      /* its values have natural datatypes. In the older RML only a database's do */
    LavTexts missing;    /* what stands for null */
    char separator;      /* zero if none is given */
    const char *charset; /* NULL if the content tells */
    LavNamespaces namespaces;

    /* Known once the source has been looked at. */
    const char *file;   /* absolute */
    const char *format; /* NULL if the file's name tells */
} LavLogicalSource;

/* Whether its references may give several values, or none. */
static inline bool lav_source_is_tree(const LavLogicalSource *source) {
    return source->formulation == LAV_SPEAKS_JSON || source->formulation == LAV_SPEAKS_XML;
}

struct LavTriplesMap {
    const char *node;
    const char *label; /* may be NULL */
    LavWhere where;
    LavLogicalSource source;
    const char *base; /* of the relative IRIs that it makes */
    const LavTermMap *subject;
    LavTexts classes; /* also those given by rdf:type and a constant */
    LAV_VEC(LavPredicateObject) pairs;
    LavReferences references;
    bool left_out; /* as a whole */
    bool is_join;  /* not in the mapping, but made of a join that the database is to do */
};

/* Something that the import does not carry over as it is. */
typedef struct {
    LavWhere where;
    const LavTriplesMap *map; /* may be NULL */
    const char *message, *hint;
} LavOmission;

typedef struct {
    LavTexts files;       /* their paths */
    LavPrefixes prefixes; /* of them all */
    LAV_VEC(LavTriplesMap *) maps;
    LAV_VEC(LavOmission) omissions; /* by file and line */
} LavMapping;

/* Reports every fault of the mapping. `base_iri` may be NULL. */
LavStatus lav_mapping_read(LavArena *arena, LavTexts files, const char *base_iri, LavMapping *out, LavError **err);
void lav_mapping_omit(LavArena *arena, LavMapping *mapping, LavOmission omission);

#endif

/* RDF terms. A term borrows its text, and is passed by value. */
#ifndef LAV_TERM_TERM_H
#define LAV_TERM_TERM_H

#include <stdint.h>

#include "base/buf.h"

#define LAV_RDF "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
#define LAV_RDFS "http://www.w3.org/2000/01/rdf-schema#"
#define LAV_XSD "http://www.w3.org/2001/XMLSchema#"
#define LAV_OWL "http://www.w3.org/2002/07/owl#"

typedef enum {
    LAV_TYPE_NONE, /* unbound, or the result of an error */
    LAV_TYPE_BLANK,
    LAV_TYPE_IRI,
    LAV_TYPE_STRING,
    LAV_TYPE_LANG_STRING,
    LAV_TYPE_BOOLEAN,
    LAV_TYPE_INTEGER, /* and the types derived from it */
    LAV_TYPE_DECIMAL,
    LAV_TYPE_FLOAT,
    LAV_TYPE_DOUBLE,
    LAV_TYPE_DATE,
    LAV_TYPE_DATE_TIME,
    LAV_TYPE_OTHER
} LavType;

typedef struct {
    LavType type;
    const char *iri;
} LavDatatype;

/* A zeroed term is unbound. A literal's text may be ill-typed or not canonical. */
typedef struct {
    LavType type;
    LavStr text;          /* the IRI, the label or the lexical form */
    const char *datatype; /* set for every literal */
    const char *language; /* set for LAV_TYPE_LANG_STRING */
} LavTerm;

/* Borrows `iri`. */
LavDatatype lav_datatype(const char *iri);
/* xsd:integer for LAV_TYPE_INTEGER, and so on. */
LavDatatype lav_datatype_of(LavType type);
bool lav_datatype_equal(LavDatatype a, LavDatatype b);

static inline bool lav_type_is_literal(LavType type) {
    return type >= LAV_TYPE_STRING;
}

static inline bool lav_type_is_numeric(LavType type) {
    return type >= LAV_TYPE_INTEGER && type <= LAV_TYPE_DOUBLE;
}

static inline LavTerm lav_iri(LavStr text) {
    return (LavTerm){.type = LAV_TYPE_IRI, .text = text};
}

static inline LavTerm lav_literal(LavStr text, LavDatatype datatype) {
    return (LavTerm){.type = datatype.type, .text = text, .datatype = datatype.iri};
}

static inline LavTerm lav_string(LavStr text) {
    return lav_literal(text, (LavDatatype){LAV_TYPE_STRING, LAV_XSD "string"});
}

LavTerm lav_boolean(bool value);
bool lav_is_language_tag(LavStr tag);
/* Borrows `language`. */
LavTerm lav_lang_string(LavStr text, const char *language);
/* A literal of lav_datatype_of(type), or unbound if there is no text, as when memory ran out. */
LavTerm lav_literal_of(LavType type, LavStr text);
LavTerm lav_term_copy(LavArena *arena, LavTerm term);
/* sameTerm. The case of a language tag does not count. */
bool lav_term_same(LavTerm a, LavTerm b);
/* The same literal in its canonical form. Other terms, ill-typed ones too, are returned as they are. */
LavTerm lav_term_canonical(LavArena *arena, LavTerm term);
/* False for ill-typed literals too. */
bool lav_term_is_canonical(LavTerm term);

typedef enum {
    LAV_ORDER_LESS,
    LAV_ORDER_EQUAL,
    LAV_ORDER_GREATER,
    LAV_ORDER_UNORDERED, /* NaN: every comparison but != is false */
    LAV_ORDER_UNKNOWN    /* every comparison is an error */
} LavOrder;

static inline LavOrder lav_order(int64_t difference) {
    return (LavOrder)(LAV_ORDER_EQUAL + (difference > 0) - (difference < 0));
}

/* By value, as SPARQL's < has it. */
LavOrder lav_term_compare(LavTerm a, LavTerm b);

/* Appends bytes whose memcmp order is ORDER BY's. Terms of equal value, such as 1 and 1.0, get equal keys. */
void lav_term_sort_key(LavBuf *out, LavTerm term);
/* As N-Triples. */
void lav_term_write(LavBuf *out, LavTerm term);
/* In double quotes, with N-Triples' escapes. */
void lav_write_quoted(LavBuf *out, LavStr text);
/* As part of a blank node's label in any syntax: each byte but the letters and digits is "_" and two hex digits. */
void lav_write_in_label(LavBuf *out, LavStr text);

#endif

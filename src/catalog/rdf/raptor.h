/* One document through raptor's parsers, which read nothing but the text that they are given. */
#ifndef LAV_CATALOG_RDF_RAPTOR_H
#define LAV_CATALOG_RDF_RAPTOR_H

#include "base/error.h"
#include "catalog/rdf/xml_pass.h"
#include "term/prefix.h"

/* Turtle is TriG, and N-Triples is N-Quads, which raptor is not given. */
typedef enum { LAV_RDF_TRIG, LAV_RDF_NQUADS, LAV_RDF_XML } LavRdfSyntax;

/* Its text is terminated, and valid during the call. A label that the parser made up begins with a space. */
typedef struct {
    LavTerm subject, predicate, object;
    LavTerm graph; /* unbound for the default graph */
    unsigned line;
} LavRdfQuad;

typedef struct LavRaptorParse LavRaptorParse;
struct LavRaptorParse {
    LavArena *arena;
    const char *path, *base;
    LavRdfSyntax syntax;
    void (*on_quad)(LavRaptorParse *parse, const LavRdfQuad *quad);
    void (*on_prefix)(LavRaptorParse *parse, LavPrefix prefix); /* may be NULL */
    unsigned lines_before, last_line; /* of the document: before the text that is given, and the last with any text */

    void *world, *parser;
    LavXmlPass *xml_pass;
    const char *complaint;
    unsigned complaint_line;
    uint64_t made_up_labels;
};

/* After success the caller must end the parse. Others may be under way, since Redland is held only while it works. */
LavStatus lav_raptor_begin(LavRaptorParse *parse, LavError **err);
/* Statements may have been reported before a fault is. After the `last` text, more may follow as if it were a new
 * document with the same blank nodes. */
LavStatus lav_raptor_feed(LavRaptorParse *parse, LavStr text, bool last, LavError **err);
void lav_raptor_end(LavRaptorParse *parse);

/* From a file's name and its first bytes, which are terminated. */
LavRdfSyntax lav_rdf_syntax_of(const char *path, const char *start);
/* The last that has more than white space. */
unsigned lav_last_line(LavStr text);
/* `text` begins on `where`'s line. */
LavStatus lav_rdf_check_encoding(LavStr text, LavWhere where, LavError **err);

#endif

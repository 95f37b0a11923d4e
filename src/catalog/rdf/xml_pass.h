/* Reads RDF/XML ahead of raptor, which leaves xml:lang off the properties that are attributes, drops the text of an
 * entity that is declared in another file, and opens the file that a parameter entity names. */
#ifndef LAV_CATALOG_RDF_XML_PASS_H
#define LAV_CATALOG_RDF_XML_PASS_H

#include "base/error.h"
#include "term/term.h"

typedef struct LavXmlPass LavXmlPass;

/* It ends with `arena`. NULL if there is no memory. */
LavXmlPass *lav_xml_pass_new(LavArena *arena, const char *path);
/* Refuses those entities. Other faults in the text are left for raptor to report. */
LavStatus lav_xml_pass_feed(LavXmlPass *pass, LavStr text, LavError **err);
/* `object`, with the language of the first such attribute that has not been asked for yet. */
LavTerm lav_xml_pass_restore_language(LavXmlPass *pass, LavStr predicate, LavTerm object);

#endif

/* Raptor leaves xml:lang off the properties that RDF/XML writes as attributes. This reads the text ahead of it, to put
 * the language back. */
#ifndef LAV_CATALOG_RDF_XML_LANG_H
#define LAV_CATALOG_RDF_XML_LANG_H

#include "term/term.h"

typedef struct LavXmlLanguages LavXmlLanguages;

/* It ends with `arena`, and marks that if there is no memory. */
LavXmlLanguages *lav_xml_languages_new(LavArena *arena);
/* Faults in the text are left for raptor to report. */
void lav_xml_languages_feed(LavXmlLanguages *languages, LavStr text);
/* `object`, with the language of the first such attribute that has not been asked for yet. */
LavTerm lav_xml_languages_restore(LavXmlLanguages *languages, LavStr predicate, LavTerm object);

#endif

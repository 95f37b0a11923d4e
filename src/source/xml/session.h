/* The use of libxml2 on this thread for as long as an arena lives. Its errors are caught, never printed. */
#ifndef LAV_SOURCE_XML_SESSION_H
#define LAV_SOURCE_XML_SESSION_H

#include "source/source.h"
#include "source/xml/library.h"

/* The XPath variable that holds the default namespace. */
#define LAV_XML_DEFAULT "default"
/* The XPath function that is lav_names_match(). */
#define LAV_XML_NAMES_MATCH "names-match"

typedef struct {
    enum { LAV_XML_SOUND, LAV_XML_MALFORMED, LAV_XML_TRUNCATED, LAV_XML_REFUSED, LAV_XML_NO_MEMORY } kind;
    unsigned line;
    char cause[200];
    const char *hint; /* if it was refused; may be NULL */
} LavXmlFault;

typedef struct {
    LavArena *arena;
    LavXmlFault fault; /* the first since it was last cleared */
    xmlXPathContext *xpath;
    xmlDoc *empty; /* for trying expressions on */
    const LavNamespaces *namespaces;
} LavXmlSession;

/* The arena must be freed on the same thread. */
LavStatus lav_xml_begin(LavArena *arena, const LavNamespaces *namespaces, LavXmlSession **out, LavError **err);
/* NULL unless the prefix, which may be empty, is declared. */
const char *lav_xml_namespace(const LavXmlSession *session, LavStr prefix);

static inline LavStr lav_xml_str(const xmlChar *text) {
    return lav_str((const char *)text);
}

#endif

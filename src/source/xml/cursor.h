/* One reading of an XML document, node by node. The current node's ancestors stay, with their attributes. */
#ifndef LAV_SOURCE_XML_CURSOR_H
#define LAV_SOURCE_XML_CURSOR_H

#include <libxml/xmlreader.h>

#include "source/reader.h"
#include "source/xml/session.h"

enum { LAV_XML_DEEPEST = 256 };

typedef struct {
    xmlNode *node;                    /* NULL at the end */
    bool opens, closes;               /* it is at an element's start, or end; at both for <a/> */
    unsigned depth;                   /* the root's is 0 */
    uint64_t opened[LAV_XML_DEEPEST]; /* how many elements have started at each depth */
    size_t held;                      /* the memory expanded into since the caller zeroed this */

    LavScan *scan;
    LavXmlSession *session;
    LavInput *input;
    xmlTextReader *reader;
    xmlDoc *kept;
    bool expanding;
    LavStatus input_status;
} LavXmlCursor;

/* Starts on the root element. */
LavStatus lav_xml_open(LavScan *scan, LavXmlSession *session, LavXmlCursor **out);
LavStatus lav_xml_advance(LavXmlCursor *cursor);

/* Reads the whole of the current element, if `held` stays within a limit. If not, the error says that the XPath
 * `needed_by` needs too much. Its parts are still visited, and freed, as the cursor goes on. */
LavStatus lav_xml_expand(LavXmlCursor *cursor, const char *needed_by);
/* Expands the root, which the cursor is on, and frees nothing until the cursor has left it. */
LavStatus lav_xml_keep_all(LavXmlCursor *cursor, const char *needed_by);
/* Counts against the same limit what the caller keeps without expanding. */
LavStatus lav_xml_hold(LavXmlCursor *cursor, size_t size, const char *needed_by);

unsigned lav_xml_line(const LavXmlCursor *cursor, const xmlNode *node);

#endif

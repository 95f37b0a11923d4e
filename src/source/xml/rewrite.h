/* One pass over an XPath's tokens (XPath 1.0, 3.7). It spells out the name tests that libxml2 would match otherwise
 * than we do, and sees how far the expression reaches, which libxml2's compiled form doesn't tell. */
#ifndef LAV_SOURCE_XML_REWRITE_H
#define LAV_SOURCE_XML_REWRITE_H

#include "source/xml/session.h"

typedef struct {
    const char *text;
    bool leaves;     /* it may look outside its context node */
    bool positional; /* it calls position() or last() */
    bool compound;   /* it has an operator outside all brackets */
    LavStr unknown;  /* a function, axis or variable that isn't available */
} LavXmlRewrite;

/* `text` is NULL, with the arena marked, if there is no memory. Syntax errors pass through. */
LavXmlRewrite lav_xml_rewrite(const LavXmlSession *session, const char *expression);

/* The length of the name test that starts `text`: name, prefix:name, prefix:* or *. */
size_t lav_xml_name_length(const char *text);

#endif

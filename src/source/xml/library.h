/* libxml2, which is opened on first use: it may bring ICU and the C++ runtime, which most commands don't need. */
#ifndef LAV_SOURCE_XML_LIBRARY_H
#define LAV_SOURCE_XML_LIBRARY_H

#include <libxml/SAX2.h>
#include <libxml/entities.h>
#include <libxml/parser.h>
#include <libxml/xpathInternals.h>

#include "base/library.h"

/* xmlFree is a variable that holds a function. Those of __xml give the places of this thread's handlers. */
/* clang-format off */
#define LAV_XML_FUNCTIONS(X) \
    X(xml, AddChild) X(xml, AddDocEntity) X(xml, CreateIntSubset) X(xml, CreatePushParserCtxt) \
    X(xml, CtxtUseOptions) X(xml, DictGetUsage) X(xml, DictSize) X(xml, DocCopyNode) X(xml, Free) X(xml, FreeDoc) \
    X(xml, FreeNode) X(xml, FreeParserCtxt) X(xml, GetDocEntity) X(xml, GetPredefinedEntity) X(xml, InitParser) \
    X(xml, IsBlankNode) X(xml, NewDoc) X(xml, ParseChunk) X(xml, ResetLastError) X(xml, SAX2AttributeDecl) \
    X(xml, SAX2Characters) X(xml, SAX2Comment) X(xml, SAX2EndElementNs) X(xml, SAX2EntityDecl) \
    X(xml, SAX2GetLineNumber) X(xml, SAX2InternalSubset) X(xml, SAX2ProcessingInstruction) \
    X(xml, SAX2StartDocument) X(xml, SAX2StartElementNs) X(xml, SetGenericErrorFunc) X(xml, SetStructuredErrorFunc) \
    X(xml, StopParser) X(xml, UnlinkNode) X(xml, XPathCastNodeToString) X(xml, XPathCastToBoolean) \
    X(xml, XPathCastToString) X(xml, XPathCompiledEval) X(xml, XPathCtxtCompile) X(xml, XPathErr) \
    X(xml, XPathFreeCompExpr) X(xml, XPathFreeContext) X(xml, XPathFreeObject) X(xml, XPathFunctionLookup) \
    X(xml, XPathNewBoolean) X(xml, XPathNewContext) X(xml, XPathNewString) X(xml, XPathOrderDocElems) \
    X(xml, XPathPopString) X(xml, XPathRegisterFunc) X(xml, XPathRegisterNs) X(xml, XPathRegisterVariable) \
    X(__xml, GenericError) X(__xml, GenericErrorContext) X(__xml, StructuredError) X(__xml, StructuredErrorContext) \
    X(value, Push)
/* clang-format on */

#define LAV_XML_MEMBER(prefix, name) __typeof__(prefix##name) *name; /* NOLINT(bugprone-macro-parentheses) */
extern struct LavXml { LAV_XML_FUNCTIONS(LAV_XML_MEMBER) } lav_xml;

LavStatus lav_xml_load(LavError **err);

#endif

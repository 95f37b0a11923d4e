#include "source/xml/parser.h"

#include <stdarg.h>
#include <stdio.h>

#include "term/cursor.h"

enum {
    PIECE = 8 << 10,
    LONGEST_MARKUP = LAV_LONGEST_TEXT + (64 << 10), /* a tag is more than its longest value */
    MOST_NAMES = 200000,
    MOST_ATTRIBUTES = 10000,
    LONGEST_DECLARED = 256,
    MOST_DECLARATIONS = 5000,
    MOST_REFERENCES = 10000,
    FREELY_ADDED = 10 << 20,
    MOST_GROWTH = 10,
};

#define EXPAND_FIRST "If you trust the file, expand it first: xmllint --noent --loaddtd --dtdattr --dropdtd FILE."

/* Faults */

/* An entity's text is parsed with a context of its own, which shares `_private`. */
static LavXmlParser *parser_of(void *context) {
    return ((xmlParserCtxt *)context)->_private;
}

static bool is_sound(const LavXmlParser *parser) {
    return parser->session->fault.kind == LAV_XML_SOUND;
}

LAV_PRINTF(3, 4) static void refuse(const LavXmlParser *parser, const char *hint, const char *format, ...) {
    LavXmlFault *fault = &parser->session->fault;
    if (!is_sound(parser)) return;
    *fault = (LavXmlFault){LAV_XML_REFUSED, (unsigned)lav_xml.SAX2GetLineNumber(parser->context), .hint = hint};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(fault->cause, sizeof fault->cause, format, arguments);
    va_end(arguments);
}

static void refuse_length(const LavXmlParser *parser) {
    refuse(parser, "If it isn't, a closing quote or the end of a comment or CDATA section is missing.",
           "a text, tag or comment is longer than %d MB", LAV_LONGEST_TEXT_MB);
}

static void check_attribute_count(const LavXmlParser *parser, size_t count) {
    if (count > MOST_ATTRIBUTES) refuse(parser, NULL, "an element has more than %d attributes", MOST_ATTRIBUTES);
}

/* Stopping frees the parser's input, so a handler that is given a part of that must not call this before using it. */
static bool goes_on(void *context) {
    if (!is_sound(parser_of(context))) lav_xml.StopParser(context);
    return is_sound(parser_of(context));
}

static LavStatus report(const LavXmlParser *parser) {
    const LavXmlFault *fault = &parser->fault;
    const LavScan *scan = parser->scan;
    unsigned line = fault->line ? fault->line : (unsigned)lav_xml.SAX2GetLineNumber(parser->context);
    switch (fault->kind) {
    case LAV_XML_NO_MEMORY: return lav_fail_nomem(scan->err);
    case LAV_XML_REFUSED: return lav_scan_fail(scan, line, fault->hint, "%s", fault->cause);
    case LAV_XML_TRUNCATED:
        return lav_scan_fail(scan, line, LAV_TRUNCATED_HINT, "the XML %s",
                             parser->root ? "ends before its elements are closed" : "has no root element");
    default:
        if (strstr(fault->cause, "EntityRef"))
            return lav_scan_fail(scan, line, "Write it as &amp;.", "malformed XML: an & starts no entity");
        return lav_scan_fail(scan, line, "Check that the file is whole, and in the encoding that it declares.",
                             "malformed XML: %s", *fault->cause ? fault->cause : "it can't be decoded");
    }
}

/* Declarations */

static void count_declaration(LavXmlParser *parser) {
    if (++parser->declarations > MOST_DECLARATIONS)
        refuse(parser, EXPAND_FIRST, "the DOCTYPE declares more than %d entities and attributes", MOST_DECLARATIONS);
}

static void count_added(LavXmlParser *parser, size_t length) {
    if ((parser->added += length) > FREELY_ADDED + MOST_GROWTH * parser->fed)
        refuse(parser, EXPAND_FIRST, "entities and default values make the XML more than %d times as long",
               MOST_GROWTH);
}

/* It may have XML's own entities, which each stand for one character. */
static bool is_plain(LavStr text) {
    static const char *const own[] = {"&amp;", "&lt;", "&gt;", "&quot;", "&apos;"};
    while (lav_take_until(&text, "&<"), text.length) {
        size_t i = 0;
        while (i < LAV_COUNT(own) && !lav_take_text(&text, lav_str(own[i]))) i++;
        if (i == LAV_COUNT(own)) return false;
    }
    return true;
}

/* Only a short text is let in, which reaches nothing outside the document and can't multiply. */
static void on_entity(void *context, const xmlChar *name, int type, const xmlChar *public_id, const xmlChar *system_id,
                      xmlChar *content) {
    LavXmlParser *parser = parser_of(context);
    LavStr text = lav_xml_str(content);
    if (type == XML_INTERNAL_GENERAL_ENTITY && lav_xml.GetPredefinedEntity(name)) return;
    count_declaration(parser);
    if (type != XML_INTERNAL_GENERAL_ENTITY) {
        refuse(parser, EXPAND_FIRST, "the entity \"%.40s\" is %s, and is not read", name,
               system_id ? "external" : "a parameter entity");
    } else if (text.length > LONGEST_DECLARED || !is_plain(text)) {
        refuse(parser, EXPAND_FIRST, "the entity \"%.40s\" is nested or longer than %d bytes, and is not read", name,
               LONGEST_DECLARED);
    }
    if (goes_on(context)) lav_xml.SAX2EntityDecl(context, name, type, public_id, system_id, content);
}

static void on_attribute(void *context, const xmlChar *element, const xmlChar *name, int type, int presence,
                         const xmlChar *value, xmlEnumeration *choices) {
    count_declaration(parser_of(context));
    if (lav_xml_str(value).length > LONGEST_DECLARED)
        refuse(parser_of(context), EXPAND_FIRST, "the default value of \"%.40s\" is longer than %d bytes", name,
               LONGEST_DECLARED);
    lav_xml.SAX2AttributeDecl(context, element, name, type, presence, value, choices);
    goes_on(context);
}

/* libxml2 goes over a text again for each entity that it adds to it. */
static xmlEntity *on_reference(void *context, const xmlChar *name) {
    LavXmlParser *parser = parser_of(context);
    xmlEntity *entity = lav_xml.GetDocEntity(parser->context->myDoc, name);
    size_t length = entity ? (size_t)entity->length : 0;
    if (!entity)
        refuse(parser, "Write its character, or &amp; for an &. A DTD in another file is never read. " EXPAND_FIRST,
               "the entity \"%.40s\" is not defined", name);
    if (++parser->references > MOST_REFERENCES)
        refuse(parser, EXPAND_FIRST, "a text or tag refers to entities more than %d times", MOST_REFERENCES);
    count_added(parser, length);
    parser->built += 2 * length;
    return goes_on(context) ? entity : NULL;
}

/* Content. After a fault nothing is built, so no element that has one is ever whole. */

/* A text is copied once more on its way to a value. */
static void count_node(LavXmlParser *parser, size_t length) {
    parser->built += sizeof(xmlNode) + 2 * length;
}

static void count_attributes(LavXmlParser *parser, int count, int defaulted, const xmlChar **fields) {
    enum { NAME, PREFIX, IRI, VALUE, VALUE_END, FIELDS };
    for (int i = 0; i < count; i++, fields += FIELDS) {
        size_t length = (size_t)(fields[VALUE_END] - fields[VALUE]);
        if (length > LAV_LONGEST_TEXT) refuse_length(parser);
        if (i >= count - defaulted) count_added(parser, lav_xml_str(fields[NAME]).length + length);
        parser->built += sizeof(xmlAttr);
        count_node(parser, length);
    }
}

/* Which of them are defaults isn't told. */
static void count_namespaces(LavXmlParser *parser, int count, const xmlChar **prefixes_and_iris) {
    for (int i = 0; i < 2 * count; i++) {
        size_t length = lav_xml_str(prefixes_and_iris[i]).length;
        count_added(parser, length);
        parser->built += sizeof(xmlNs) + length;
    }
}

static void on_open(void *context, const xmlChar *name, const xmlChar *prefix, const xmlChar *iri, int namespace_count,
                    const xmlChar **namespaces, int count, int defaulted, const xmlChar **fields) {
    LavXmlParser *parser = parser_of(context);
    if (parser->depth == LAV_XML_DEEPEST) refuse(parser, NULL, "the XML is nested more than %d deep", LAV_XML_DEEPEST);
    check_attribute_count(parser, (size_t)count);
    count_node(parser, 0);
    count_attributes(parser, count, defaulted, fields);
    count_namespaces(parser, namespace_count, namespaces);
    if (!goes_on(context)) return;
    /* Defaults pass for written ones, since the option that would keep them loads external DTDs too. */
    lav_xml.SAX2StartElementNs(context, name, prefix, iri, namespace_count, namespaces, count, 0, fields);
    if (!goes_on(context)) return;
    xmlNode *element = parser->open[parser->depth++] = parser->context->node;
    element->psvi = (void *)(uintptr_t)lav_xml.SAX2GetLineNumber(context); /* NOLINT(performance-no-int-to-ptr) */
    if (!parser->root) parser->root = element;
    parser->text_length = parser->references = 0;
}

/* An element's own field for it has 16 bits. */
unsigned lav_xml_line(const xmlNode *node) {
    while (node && node->type != XML_ELEMENT_NODE) node = node->parent;
    return node ? (unsigned)(uintptr_t)node->psvi : 1;
}

static void on_close(void *context, const xmlChar *name, const xmlChar *prefix, const xmlChar *iri) {
    LavXmlParser *parser = parser_of(context);
    if (!is_sound(parser)) return;
    lav_xml.SAX2EndElementNs(context, name, prefix, iri);
    parser->depth--;
    parser->text_length = parser->references = 0;
}

static void on_text(void *context, const xmlChar *text, int length) {
    LavXmlParser *parser = parser_of(context);
    if (!parser->text_length) count_node(parser, 0);
    parser->built += 2 * (size_t)length;
    if ((parser->text_length += (size_t)length) > LAV_LONGEST_TEXT) refuse_length(parser);
    if (is_sound(parser)) lav_xml.SAX2Characters(context, text, length);
}

/* Those outside the root are dropped. */
static bool keeps_remark(LavXmlParser *parser, const xmlChar *text) {
    count_node(parser, lav_xml_str(text).length);
    parser->text_length = 0;
    return parser->depth && is_sound(parser);
}

static void on_comment(void *context, const xmlChar *text) {
    if (keeps_remark(parser_of(context), text)) lav_xml.SAX2Comment(context, text);
}

static void on_instruction(void *context, const xmlChar *target, const xmlChar *text) {
    if (keeps_remark(parser_of(context), text)) lav_xml.SAX2ProcessingInstruction(context, target, text);
}

/* Feeding */

/* What the parser holds until it has seen the end of a tag, a comment or the like. */
static LavStr pending(const LavXmlParser *parser) {
    const xmlParserInput *input = parser->context->input;
    return input && input->cur ? (LavStr){(const char *)input->cur, (size_t)(input->end - input->cur)} : (LavStr){0};
}

/* libxml2 compares each attribute with all the others, so a tag with too many must not reach its end. */
static size_t count_quoted(LavStr tag) {
    size_t count = 0;
    for (size_t i = 0; i < tag.length && tag.data[i] != '>'; i++) {
        if (tag.data[i] != '"' && tag.data[i] != '\'') continue;
        const char *close = memchr(tag.data + i + 1, tag.data[i], tag.length - i - 1);
        i = close ? (size_t)(close - tag.data) : tag.length;
        count++;
    }
    return count;
}

static void check_holdings(const LavXmlParser *parser) {
    xmlDict *names = parser->context->dict;
    if (pending(parser).length > LONGEST_MARKUP) refuse_length(parser);
    if (parser->context->instate == XML_PARSER_START_TAG) check_attribute_count(parser, count_quoted(pending(parser)));
    if (lav_xml.DictSize(names) > MOST_NAMES || lav_xml.DictGetUsage(names) > LAV_LONGEST_TEXT)
        refuse(parser, "If some names are data, such as ids, have them written as attributes, or split the file.",
               "the XML has more than %d different names, or %d MB of them", MOST_NAMES, LAV_LONGEST_TEXT_MB);
}

/* Templates often leave a blank line above the declaration. The two change places, so that lines keep their numbers. */
static void feed_declaration_first(LavXmlParser *parser) {
    LavStr rest = lav_input_window(parser->input), spaces = lav_take_while(&rest, lav_ascii_is_space);
    const char *start = rest.data;
    if (!spaces.length || !lav_take_text(&rest, LAV_STR("<?xml "))) return;
    lav_take_until(&rest, ">");
    if (!lav_take_char(&rest, '>')) return;
    lav_xml.ParseChunk(parser->context, start, (int)(rest.data - start), false);
    lav_xml.ParseChunk(parser->context, spaces.data, (int)spaces.length, false);
    parser->fed = (size_t)(rest.data - spaces.data);
    parser->input->next += parser->fed;
}

LavStatus lav_xml_parse_more(LavXmlParser *parser) {
    if (parser->fault.kind != LAV_XML_SOUND) return report(parser);
    /* What is pending may be searched again with each piece, so the pieces grow with it. */
    size_t length = PIECE + pending(parser).length / 16;
    LAV_TRY(lav_input_want(parser->input, length, parser->scan->err));
    if (!parser->fed) feed_declaration_first(parser);
    LavStr window = lav_input_window(parser->input);
    if (length > window.length) length = window.length;
    parser->input->next += length;
    parser->fed += length;
    lav_xml.ParseChunk(parser->context, window.data, (int)length, length == 0);
    check_holdings(parser);
    parser->fault = parser->session->fault;
    parser->session->fault = (LavXmlFault){0};
    if (parser->fault.kind != LAV_XML_SOUND) return LAV_OK;
    if (!parser->context->wellFormed) {
        parser->fault.kind = LAV_XML_MALFORMED;
    } else if (!length && (parser->depth || !parser->root)) {
        parser->fault.kind = LAV_XML_TRUNCATED;
    } else {
        parser->ended = !length;
    }
    return LAV_OK;
}

static void free_context(void *object) {
    xmlParserCtxt *context = object;
    lav_xml.FreeDoc(context->myDoc);
    lav_xml.FreeParserCtxt(context);
}

LavStatus lav_xml_parser_new(LavScan *scan, LavXmlSession *session, bool keeps_ids, LavXmlParser **out) {
    /* There is no handler for an external DTD, so none is loaded. */
    xmlSAXHandler handler = {.initialized = XML_SAX2_MAGIC,
                             .startDocument = lav_xml.SAX2StartDocument,
                             .internalSubset = lav_xml.SAX2InternalSubset,
                             .entityDecl = on_entity,
                             .attributeDecl = on_attribute,
                             .getEntity = on_reference,
                             .startElementNs = on_open,
                             .endElementNs = on_close,
                             .characters = on_text,
                             .ignorableWhitespace = on_text,
                             .comment = on_comment,
                             .processingInstruction = on_instruction};
    LavXmlParser *parser = *out = LAV_NEW(scan->arena, LavXmlParser);
    if (!parser) return lav_fail_nomem(scan->err);
    parser->scan = scan;
    parser->session = session;
    LAV_TRY(lav_scan_reopen(scan, scan->arena, &parser->input));
    xmlParserCtxt *context = parser->context = lav_xml.CreatePushParserCtxt(&handler, NULL, NULL, 0, NULL);
    if (!context || !lav_arena_own(scan->arena, context, free_context)) return lav_fail_nomem(scan->err);
    context->_private = parser;
    /* HUGE leaves the limits to the handlers. */
    lav_xml.CtxtUseOptions(context,
                           XML_PARSE_NOENT | XML_PARSE_NONET | XML_PARSE_NOCDATA | XML_PARSE_COMPACT | XML_PARSE_HUGE);
    if (!keeps_ids) context->loadsubset |= XML_SKIP_IDS;
    return LAV_OK;
}

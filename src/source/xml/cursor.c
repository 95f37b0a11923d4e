#include "source/xml/cursor.h"

enum { MOST_HELD_MB = 128, MOST_HELD = MOST_HELD_MB << 20 };

static bool is_open(const LavXmlParser *parser, const xmlNode *element, unsigned level) {
    return level < parser->depth && parser->open[level] == element;
}

/* A text may go on, until something follows it. An element shows whether it is empty. */
static LavStatus arrive(LavXmlCursor *cursor, xmlNode *node) {
    LavXmlParser *parser = cursor->parser;
    cursor->node = node;
    cursor->opens = node->type == XML_ELEMENT_NODE;
    while (cursor->opens ? !node->children && is_open(parser, node, cursor->level)
                         : !node->next && is_open(parser, node->parent, cursor->level - 1))
        LAV_TRY(lav_xml_parse_more(parser));
    cursor->closes = cursor->opens && !node->children;
    if (cursor->opens) cursor->opened[cursor->depth = cursor->level]++;
    return LAV_OK;
}

static LavStatus leave_root(LavXmlCursor *cursor) {
    while (!cursor->parser->ended) LAV_TRY(lav_xml_parse_more(cursor->parser));
    cursor->node = NULL;
    cursor->opens = cursor->closes = false;
    return LAV_OK;
}

LavStatus lav_xml_advance(LavXmlCursor *cursor) {
    xmlNode *node = cursor->node, *parent = node->parent;
    if (cursor->opens && !cursor->closes) {
        cursor->level++;
        return arrive(cursor, node->children);
    }
    if (!cursor->level) return leave_root(cursor);
    while (!node->next && is_open(cursor->parser, parent, cursor->level - 1))
        LAV_TRY(lav_xml_parse_more(cursor->parser));
    xmlNode *next = node->next;
    if (!cursor->keeps_all) {
        lav_xml.UnlinkNode(node);
        lav_xml.FreeNode(node);
    }
    if (next) return arrive(cursor, next);
    cursor->node = parent;
    cursor->depth = --cursor->level;
    cursor->opens = false;
    cursor->closes = true;
    return LAV_OK;
}

LavStatus lav_xml_hold(LavXmlCursor *cursor, size_t size, const char *needed_by) {
    if ((cursor->held += size) <= MOST_HELD) return LAV_OK;
    LavWhere where = {.file = cursor->scan->document->location, .line = lav_xml_line(cursor->node)};
    return lav_fail(
        cursor->scan->err, LAV_ERR_UNSUPPORTED, where,
        "Select small elements as the records. They stream, with paths like /a/b/c, //c[@d='e'] and ../name.",
        "the XPath \"%s\" needs too much of the document at once: over %d MB in memory", needed_by, MOST_HELD_MB);
}

LavStatus lav_xml_expand(LavXmlCursor *cursor, const char *needed_by) {
    LavXmlParser *parser = cursor->parser;
    while (is_open(parser, cursor->node, cursor->level)) {
        uint64_t before = parser->built;
        LAV_TRY(lav_xml_parse_more(parser));
        LAV_TRY(lav_xml_hold(cursor, parser->built - before, needed_by));
    }
    return LAV_OK;
}

LavStatus lav_xml_open(LavScan *scan, LavXmlSession *session, const char *needs_whole, LavXmlCursor **out) {
    LavXmlCursor *cursor = *out = LAV_NEW(scan->arena, LavXmlCursor);
    if (!cursor) return lav_fail_nomem(scan->err);
    cursor->scan = scan;
    cursor->session = session;
    cursor->keeps_all = needs_whole != NULL;
    LAV_TRY(lav_xml_parser_new(scan, session, cursor->keeps_all, &cursor->parser));
    while (!cursor->parser->root) LAV_TRY(lav_xml_parse_more(cursor->parser));
    LAV_TRY(arrive(cursor, cursor->parser->root));
    return needs_whole ? lav_xml_expand(cursor, needs_whole) : LAV_OK;
}

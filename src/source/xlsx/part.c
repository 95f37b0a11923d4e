/* libxml2's SAX parser is pushed a piece at a time, and its events wait in a queue. */
#include "source/xlsx/part.h"

#include "term/cursor.h"

enum { PIECE = 16 << 10, DEEPEST = 256 };

typedef struct {
    const char *name;
    LavStr value;
} Attribute;

typedef struct {
    enum { OPENS, CLOSES, TEXT } kind;
    const char *name; /* the parser keeps names */
    LavStr text;
    const Attribute *attributes;
    size_t attribute_count;
} Event;

struct LavPart {
    const LavPackage *package;
    const char *name;
    LavInput *input;
    xmlParserCtxt *parser;
    bool has_doctype, is_parsed;
    LavStatus status;

    LavArena *arena, *scratch; /* the second holds the texts of the queue */
    LAV_VEC(Event) queue;
    size_t taken;
    const Event *event;
    unsigned depth;
};

static LavStr copy_text(LavPart *part, const xmlChar *start, const xmlChar *end) {
    return lav_str_copy(part->scratch, (LavStr){(const char *)start, (size_t)(end - start)});
}

static void on_open(void *context, const xmlChar *name, const xmlChar *prefix, const xmlChar *iri, int namespace_count,
                    const xmlChar **namespaces, int count, int defaulted, const xmlChar **fields) {
    enum { NAME, PREFIX, IRI, VALUE, VALUE_END, FIELDS };
    (void)prefix, (void)iri, (void)namespace_count, (void)namespaces, (void)defaulted;
    LavPart *part = context;
    Attribute *attributes = count ? LAV_NEW_ARRAY(part->scratch, Attribute, (size_t)count) : NULL;
    for (int i = 0; attributes && i < count; i++, fields += FIELDS)
        attributes[i] = (Attribute){(const char *)fields[NAME], copy_text(part, fields[VALUE], fields[VALUE_END])};
    LAV_PUSH(
        part->arena, &part->queue,
        (Event){.kind = OPENS, .name = (const char *)name, .attributes = attributes, .attribute_count = (size_t)count});
}

static void on_close(void *context, const xmlChar *name, const xmlChar *prefix, const xmlChar *iri) {
    (void)name, (void)prefix, (void)iri;
    LavPart *part = context;
    LAV_PUSH(part->arena, &part->queue, (Event){.kind = CLOSES});
}

static void on_text(void *context, const xmlChar *text, int length) {
    LavPart *part = context;
    LAV_PUSH(part->arena, &part->queue, (Event){.kind = TEXT, .text = copy_text(part, text, text + length)});
}

static void on_doctype(void *context, const xmlChar *name, const xmlChar *public_id, const xmlChar *system_id) {
    (void)name, (void)public_id, (void)system_id;
    LavPart *part = context;
    part->has_doctype = true;
    lav_xml.StopParser(part->parser);
}

static LavStatus check_parser(const LavPart *part, int code) {
    LavScan *scan = part->package->scan;
    const LavXmlFault *fault = &part->package->xml->fault;
    if (lav_arena_failed(part->arena) || lav_arena_failed(part->scratch) || fault->kind == LAV_XML_NO_MEMORY)
        return lav_fail_nomem(scan->err);
    if (part->has_doctype)
        return lav_scan_fail(scan, 0, LAV_DAMAGED_BOOK_HINT, "%s declares a document type, which a workbook may not",
                             part->name);
    if (code == XML_ERR_OK || part->parser->wellFormed) return LAV_OK;
    return lav_scan_fail(scan, 0, LAV_DAMAGED_BOOK_HINT, "%s is malformed XML: %s", part->name,
                         *fault->cause ? fault->cause : "it can't be decoded");
}

static LavStatus parse_piece(LavPart *part) {
    LAV_TRY(lav_input_want(part->input, 1, part->package->scan->err));
    size_t length = lav_input_window(part->input).length;
    if (length > PIECE) length = PIECE;
    lav_arena_reset(part->scratch);
    part->queue.count = part->taken = 0;
    part->is_parsed = length == 0;
    int code = lav_xml.ParseChunk(part->parser, part->input->next, (int)length, part->is_parsed);
    part->input->next += length;
    return check_parser(part, code);
}

static bool advance(LavPart *part) {
    while (part->status == LAV_OK && part->taken == part->queue.count && !part->is_parsed)
        part->status = parse_piece(part);
    if (part->status != LAV_OK || part->taken == part->queue.count) return false;
    part->event = &part->queue.items[part->taken++];
    if (part->event->kind == CLOSES) part->depth--;
    if (part->event->kind != OPENS || ++part->depth <= DEEPEST) return true;
    part->status = lav_scan_fail(part->package->scan, 0, NULL, "%s is nested more than %d deep", part->name, DEEPEST);
    return false;
}

LavStatus lav_package_input(LavArena *arena, const LavPackage *package, const char *name, LavInput **out) {
    LavScan *scan = package->scan;
    const LavZipMember *member = lav_zip_find(&package->zip, name);
    if (!member) return lav_scan_fail(scan, 0, LAV_DAMAGED_BOOK_HINT, "the workbook lacks its part %s", name);
    LavStream *stream = NULL;
    LAV_TRY(lav_zip_open(arena, &package->zip, member, &stream, scan->err));
    return lav_input_over(arena, stream, scan->monitor, out, scan->err);
}

static void free_parser(void *parser) {
    lav_xml.FreeParserCtxt(parser);
}

LavStatus lav_part_open(LavArena *arena, const LavPackage *package, const char *name, LavPart **out) {
    xmlSAXHandler handler = {.initialized = XML_SAX2_MAGIC,
                             .startElementNs = on_open,
                             .endElementNs = on_close,
                             .characters = on_text,
                             .ignorableWhitespace = on_text,
                             .internalSubset = on_doctype};
    LavPart *part = *out = LAV_NEW(arena, LavPart);
    if (!part) return lav_fail_nomem(package->scan->err);
    *part = (LavPart){.package = package, .name = name, .arena = arena, .scratch = lav_inner_arena(arena)};
    LAV_TRY(lav_package_input(arena, package, name, &part->input));
    part->parser = lav_xml.CreatePushParserCtxt(&handler, part, NULL, 0, NULL);
    if (!part->parser || !lav_arena_own(arena, part->parser, free_parser) || !part->scratch)
        return lav_fail_nomem(package->scan->err);
    /* There are only XML's own entities to replace, which attributes would otherwise keep. */
    lav_xml.CtxtUseOptions(part->parser, XML_PARSE_NOENT | XML_PARSE_NONET | XML_PARSE_NOCDATA);
    if (lav_part_next_child(part, 0) || part->status != LAV_OK) return part->status;
    return lav_scan_fail(package->scan, 0, LAV_DAMAGED_BOOK_HINT, "%s has no root element", name);
}

LavStatus lav_part_status(const LavPart *part) {
    return part->status;
}

LavStatus lav_part_finish(LavPart *part) {
    while (advance(part)) continue;
    if (part->status != LAV_OK || !part->depth) return part->status;
    return part->status = lav_scan_fail(part->package->scan, 0, LAV_DAMAGED_BOOK_HINT,
                                        "%s ends before its elements are closed", part->name);
}

bool lav_part_next_child(LavPart *part, unsigned depth) {
    while (part->depth >= depth && advance(part))
        if (part->event->kind == OPENS && part->depth == depth + 1) return true;
    return false;
}

bool lav_part_find_child(LavPart *part, unsigned depth, const char *name) {
    while (lav_part_next_child(part, depth))
        if (lav_part_is(part, name)) return true;
    return false;
}

unsigned lav_part_depth(const LavPart *part) {
    return part->depth;
}

bool lav_part_is(const LavPart *part, const char *name) {
    return *part->event->name == *name && strcmp(part->event->name, name) == 0;
}

LavStr lav_part_attribute(const LavPart *part, const char *name) {
    for (size_t i = 0; i < part->event->attribute_count; i++) {
        const Attribute *attribute = &part->event->attributes[i];
        if (*attribute->name == *name && strcmp(attribute->name, name) == 0) return attribute->value;
    }
    return (LavStr){0};
}

void lav_part_add_text(LavPart *part, LavBuf *out) {
    LavScan *scan = part->package->scan;
    for (unsigned depth = part->depth; part->depth >= depth && advance(part);) {
        lav_buf_add(out, part->event->text);
        if (out->failed) {
            part->status = lav_fail_nomem(scan->err);
        } else if (out->length > LAV_LONGEST_TEXT) {
            part->status = lav_scan_fail(scan, 0, NULL, "%s has a text of over %d MB", part->name, LAV_LONGEST_TEXT_MB);
        }
    }
}

bool lav_xlsx_read_count(LavStr text, unsigned *out) {
    enum { MOST_DIGITS = 9 };
    int count = 0;
    if (!text.length || text.length > MOST_DIGITS || !lav_take_number(&text, text.length, &count)) return false;
    *out = (unsigned)count;
    return true;
}

#include "catalog/rdf/xml_lang.h"

#include <libxml/parser.h>

#include "base/map.h"
#include "base/vec.h"

/* As libxml2 lays one out. */
typedef struct {
    const char *name, *prefix, *space, *value, *end;
} Attribute;

struct LavXmlLanguages {
    LavArena *arena;
    xmlParserCtxt *parser;
    LavTexts in_scope; /* for each open element; "" for none */
    LavMap waiting;    /* from a predicate and a value to LavTexts of languages */
    LavBuf key;
};

static bool is_xml_s(const Attribute *attribute) {
    return lav_same_text(attribute->space, (const char *)XML_XML_NAMESPACE);
}

static LavStr value_of(const Attribute *attribute) {
    return (LavStr){attribute->value, (size_t)(attribute->end - attribute->value)};
}

/* Without entities replaced, libxml2 hands an ampersand over as "&#38;". */
static void add_value(LavBuf *key, LavStr value) {
    for (size_t i = 0; i < value.length; i++) {
        lav_buf_putc(key, value.data[i]);
        if (value.length - i >= 5 && memcmp(value.data + i, "&#38;", 5) == 0) i += 4;
    }
}

static void note(LavXmlLanguages *l, const Attribute *attribute, const char *language) {
    l->key.length = 0;
    lav_buf_printf(&l->key, "%s%s ", attribute->space, attribute->name);
    add_value(&l->key, value_of(attribute));
    LavTexts *languages = lav_map_get(&l->waiting, lav_buf_str(&l->key));
    if (!languages) {
        LavStr key = lav_str_copy(l->arena, lav_buf_str(&l->key));
        if (!key.data || !(languages = LAV_NEW(l->arena, LavTexts))) return;
        lav_map_put(l->arena, &l->waiting, key, languages);
    }
    LAV_PUSH(l->arena, languages, language);
}

static bool is_property(const Attribute *attribute) {
    if (lav_same_text(attribute->space, LAV_RDF))
        return lav_same_text(attribute->name, "value") || *attribute->name == '_';
    return attribute->space && !is_xml_s(attribute);
}

static void on_start(void *context, const xmlChar *name, const xmlChar *prefix, const xmlChar *space, int space_count,
                     const xmlChar **spaces, int count, int defaulted, const xmlChar **fields) {
    (void)name, (void)prefix, (void)space, (void)space_count, (void)spaces, (void)defaulted;
    LavXmlLanguages *l = context;
    const Attribute *attributes = (const Attribute *)fields;
    const char *language = l->in_scope.count ? l->in_scope.items[l->in_scope.count - 1] : "";
    for (int i = 0; i < count; i++)
        if (is_xml_s(&attributes[i]) && lav_same_text(attributes[i].name, "lang"))
            language = lav_str_copy(l->arena, value_of(&attributes[i])).data;
    if (!language || !LAV_PUSH(l->arena, &l->in_scope, language)) return;
    for (int i = 0; i < count && *language; i++)
        if (is_property(&attributes[i])) note(l, &attributes[i], language);
}

static void on_end(void *context, const xmlChar *name, const xmlChar *prefix, const xmlChar *space) {
    (void)name, (void)prefix, (void)space;
    LavXmlLanguages *l = context;
    if (l->in_scope.count) l->in_scope.count--;
}

static void on_error(void *context, const char *format, ...) {
    (void)context, (void)format;
}

static void release(void *object) {
    LavXmlLanguages *l = object;
    if (l->parser) xmlFreeDoc(l->parser->myDoc);
    xmlFreeParserCtxt(l->parser);
    lav_buf_free(&l->key);
}

LavXmlLanguages *lav_xml_languages_new(LavArena *arena) {
    xmlSAXHandler handler = {.initialized = XML_SAX2_MAGIC,
                             .startElementNs = on_start,
                             .endElementNs = on_end,
                             .warning = on_error,
                             .error = on_error};
    LavXmlLanguages *l = LAV_NEW(arena, LavXmlLanguages);
    if (!l || !lav_arena_own(arena, l, release)) return NULL;
    l->arena = arena;
    if ((l->parser = xmlCreatePushParserCtxt(&handler, l, NULL, 0, NULL))) {
        xmlCtxtUseOptions(l->parser, XML_PARSE_NONET | XML_PARSE_RECOVER);
        return l;
    }
    lav_arena_fail(arena);
    return NULL;
}

void lav_xml_languages_feed(LavXmlLanguages *l, LavStr text) {
    xmlParseChunk(l->parser, text.data, (int)text.length, 0);
    if (l->key.failed) lav_arena_fail(l->arena);
}

LavTerm lav_xml_languages_restore(LavXmlLanguages *l, LavStr predicate, LavTerm object) {
    if (!l->waiting.count || object.type != LAV_TYPE_STRING) return object;
    l->key.length = 0;
    lav_buf_printf(&l->key, "%.*s %.*s", LAV_STR_ARGS(predicate), LAV_STR_ARGS(object.text));
    if (l->key.failed) lav_arena_fail(l->arena);
    LavTexts *languages = lav_map_get(&l->waiting, lav_buf_str(&l->key));
    if (!languages || !languages->count) return object;
    languages->count--, languages->capacity--;
    return lav_lang_string(object.text, *languages->items++);
}

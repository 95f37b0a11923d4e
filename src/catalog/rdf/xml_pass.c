#include "catalog/rdf/xml_pass.h"

#include "base/map.h"
#include "base/vec.h"
#include "source/xml/library.h"

/* As libxml2 lays one out. */
typedef struct {
    const char *name, *prefix, *space, *value, *end;
} Attribute;

struct LavXmlPass {
    LavArena *arena;
    xmlParserCtxt *parser;
    xmlDoc *entities;
    const char *refused; /* the name of an entity */
    LavWhere where;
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

static void note(LavXmlPass *pass, const Attribute *attribute, const char *language) {
    pass->key.length = 0;
    lav_buf_printf(&pass->key, "%s%s ", attribute->space, attribute->name);
    lav_buf_add(&pass->key, value_of(attribute));
    LavTexts *languages = lav_map_get(&pass->waiting, lav_buf_str(&pass->key));
    if (!languages) {
        LavStr key = lav_str_copy(pass->arena, lav_buf_str(&pass->key));
        if (!key.data || !(languages = LAV_NEW(pass->arena, LavTexts))) return;
        lav_map_put(pass->arena, &pass->waiting, key, languages);
    }
    LAV_PUSH(pass->arena, languages, language);
}

static bool is_property(const Attribute *attribute) {
    if (lav_same_text(attribute->space, LAV_RDF))
        return lav_same_text(attribute->name, "value") || *attribute->name == '_';
    return attribute->space && !is_xml_s(attribute);
}

static void on_start(void *context, const xmlChar *name, const xmlChar *prefix, const xmlChar *space, int space_count,
                     const xmlChar **spaces, int count, int defaulted, const xmlChar **fields) {
    (void)name, (void)prefix, (void)space, (void)space_count, (void)spaces, (void)defaulted;
    LavXmlPass *pass = context;
    const Attribute *attributes = (const Attribute *)fields;
    const char *language = pass->in_scope.count ? pass->in_scope.items[pass->in_scope.count - 1] : "";
    for (int i = 0; i < count; i++)
        if (is_xml_s(&attributes[i]) && lav_same_text(attributes[i].name, "lang"))
            language = lav_str_copy(pass->arena, value_of(&attributes[i])).data;
    if (!language || !LAV_PUSH(pass->arena, &pass->in_scope, language)) return;
    for (int i = 0; i < count && *language; i++)
        if (is_property(&attributes[i])) note(pass, &attributes[i], language);
}

static void on_end(void *context, const xmlChar *name, const xmlChar *prefix, const xmlChar *space) {
    (void)name, (void)prefix, (void)space;
    LavXmlPass *pass = context;
    if (pass->in_scope.count) pass->in_scope.count--;
}

static void refuse(LavXmlPass *pass, const xmlChar *entity) {
    if (pass->refused) return;
    pass->refused = lav_strdup(pass->arena, (const char *)entity);
    pass->where.line = (unsigned)lav_xml.SAX2GetLineNumber(pass->parser);
}

/* The parser replaces the entities that it finds here, so none that is outside the file may be kept. */
static void on_entity(void *context, const xmlChar *name, int type, const xmlChar *public_id, const xmlChar *system_id,
                      xmlChar *content) {
    (void)public_id, (void)system_id;
    LavXmlPass *pass = context;
    if (type == XML_INTERNAL_GENERAL_ENTITY) lav_xml.AddDocEntity(pass->entities, name, type, NULL, NULL, content);
    if (type == XML_INTERNAL_PARAMETER_ENTITY || type == XML_EXTERNAL_PARAMETER_ENTITY) refuse(pass, name);
}

static xmlEntity *find_entity(void *context, const xmlChar *name) {
    LavXmlPass *pass = context;
    xmlEntity *entity = lav_xml.GetDocEntity(pass->entities, name);
    if (!entity) refuse(pass, name);
    return entity;
}

static void on_error(void *context, const char *format, ...) {
    (void)context, (void)format;
}

static void release(void *object) {
    LavXmlPass *pass = object;
    if (pass->parser) lav_xml.FreeDoc(pass->parser->myDoc);
    lav_xml.FreeParserCtxt(pass->parser);
    lav_xml.FreeDoc(pass->entities);
    lav_buf_free(&pass->key);
}

LavXmlPass *lav_xml_pass_new(LavArena *arena, const char *path) {
    xmlSAXHandler handler = {.initialized = XML_SAX2_MAGIC,
                             .startElementNs = on_start,
                             .endElementNs = on_end,
                             .entityDecl = on_entity,
                             .getEntity = find_entity,
                             .warning = on_error,
                             .error = on_error};
    LavXmlPass *pass = LAV_NEW(arena, LavXmlPass);
    if (!pass || !lav_arena_own(arena, pass, release)) return NULL;
    pass->arena = arena;
    pass->where = LAV_IN_FILE(path);
    pass->entities = lav_xml.NewDoc(NULL);
    pass->parser = lav_xml.CreatePushParserCtxt(&handler, pass, NULL, 0, NULL);
    if (pass->parser && pass->entities && lav_xml.CreateIntSubset(pass->entities, NULL, NULL, NULL)) {
        lav_xml.CtxtUseOptions(pass->parser, XML_PARSE_NONET | XML_PARSE_RECOVER | XML_PARSE_NOENT);
        return pass;
    }
    lav_arena_fail(arena);
    return NULL;
}

LavStatus lav_xml_pass_feed(LavXmlPass *pass, LavStr text, LavError **err) {
    lav_xml.ParseChunk(pass->parser, text.data, (int)text.length, 0);
    if (pass->key.failed) lav_arena_fail(pass->arena);
    if (!pass->refused) return lav_arena_status(pass->arena, err);
    return lav_fail(err, LAV_ERR_UNSUPPORTED, pass->where,
                    "If you trust the file, expand its entities first with xmllint --noent --loaddtd --dropdtd.",
                    "the entity \"%s\" is not declared as text in this file, and is not read", pass->refused);
}

LavTerm lav_xml_pass_restore_language(LavXmlPass *pass, LavStr predicate, LavTerm object) {
    if (!pass->waiting.count || object.type != LAV_TYPE_STRING) return object;
    pass->key.length = 0;
    lav_buf_printf(&pass->key, "%.*s %.*s", LAV_STR_ARGS(predicate), LAV_STR_ARGS(object.text));
    if (pass->key.failed) lav_arena_fail(pass->arena);
    LavTexts *languages = lav_map_get(&pass->waiting, lav_buf_str(&pass->key));
    if (!languages || !languages->count) return object;
    languages->count--, languages->capacity--;
    return lav_lang_string(object.text, *languages->items++);
}

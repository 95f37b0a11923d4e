#include "catalog/links/read.h"

#include <math.h>

#include "base/file.h"
#include "base/suggest.h"
#include "catalog/links/plain.h"
#include "catalog/rdf/data.h"
#include "catalog/vocabulary.h"
#include "term/cursor.h"
#include "term/real.h"

typedef enum { SAME, DIFFERENT, LEFT, RIGHT, SCORE, EVIDENCE, WRAPPER, NAME, PREDICATE_COUNT } Predicate;

static const struct {
    const char *iri, *shown;
} predicates[PREDICATE_COUNT] = {
    [SAME] = {LAV_SAME_AS, "owl:sameAs"},
    [DIFFERENT] = {LAV_OWL "differentFrom", "owl:differentFrom"},
    [LEFT] = {LAV_TERM("left"), "lav:left"},
    [RIGHT] = {LAV_TERM("right"), "lav:right"},
    [SCORE] = {LAV_TERM("score"), "lav:score"},
    [EVIDENCE] = {LAV_TERM("evidence"), "lav:evidence"},
    [WRAPPER] = {LAV_TERM("wrapper"), "lav:wrapper"},
    [NAME] = {LAV_TERM("name"), "lav:name"},
};

/* A lav:Link or an attribute. What is said of it may be anywhere in the file. */
typedef struct Node {
    const char *texts[PREDICATE_COUNT];
    const struct Node *attribute; /* in place of the text of LEFT */
    unsigned line;
} Node;

typedef struct {
    const Node *attribute;
    LavLinkStatement statement;
} AttributeLink;

typedef struct {
    LavQuadSink sink; /* first, so that a pointer to it is one to the whole */
    LavArena *arena;
    LavLinkFile file;
    bool has_attributes;
    LavMap node_index;
    LAV_VEC(const Node *) nodes;
    LAV_VEC(AttributeLink) attribute_links;
    LavLinkStatements plain_descriptions, *out;
    LavError **err;
} Reader;

LavStatus lav_link_files(LavArena *arena, const char *root, LavTexts *paths, LavError **err) {
    LavTexts all = {0};
    LAV_TRY(lav_list_files(arena, lav_path_join(arena, root, LAV_LINKS_FOLDER), &all, err));
    LAV_EACH (path, all)
        if (lav_has_extension(path, ".ttl")) LAV_PUSH(arena, paths, path);
    return lav_arena_status(arena, err);
}

bool lav_is_attribute_links(const char *root, const char *path) {
    return lav_starts_with(path, root) && strcmp(path + strlen(root), "/" LAV_ATTRIBUTE_LINKS) == 0;
}

static LavWhere place(const Reader *r, unsigned line) {
    return (LavWhere){r->file.path, line, 0};
}

#define fail(r, line, ...) lav_fail((r)->err, LAV_ERR_MAPPING, place(r, line), __VA_ARGS__)

static const char *keep(const Reader *r, LavTerm term) {
    LavStr text = term.text;
    if (term.type == LAV_TYPE_IRI && lav_starts_with(text.data, LAV_SECURE_SCHEMA))
        return lav_format(r->arena, LAV_SCHEMA "%s", text.data + strlen(LAV_SECURE_SCHEMA));
    return lav_str_copy(r->arena, text).data;
}

/* NULL if there is no memory. */
static Node *node_of(Reader *r, LavTerm term, unsigned line) {
    Node *node = lav_map_get(&r->node_index, term.text);
    if (node) return node;
    LavStr name = lav_str_copy(r->arena, term.text);
    if (!name.data || !(node = LAV_NEW(r->arena, Node))) return NULL;
    node->line = line;
    return lav_map_put(r->arena, &r->node_index, name, node) && LAV_PUSH(r->arena, &r->nodes, node) ? node : NULL;
}

/* Statements */

static LavStatus take_link(Reader *r, const LavRdfQuad *quad, Predicate predicate) {
    static const char of_attribute[] = "Write [ lav:wrapper ex:people ; lav:name \"phone\" ] before it.";
    const char *shown = predicates[predicate].shown;
    bool is_attribute = quad->subject.type == LAV_TYPE_BLANK;
    if (is_attribute && !r->has_attributes)
        return fail(r, quad->line, "Name an instance by its IRI. An attribute's link goes in " LAV_ATTRIBUTE_LINKS ".",
                    "%s can't link a blank node", shown);
    if (!is_attribute && r->has_attributes)
        return fail(r, quad->line,
                    lav_format(r->arena, "%s Links between instances go in any other file.", of_attribute),
                    "in this file %s links an attribute to a feature", shown);
    LavLinkStatement link = {.says = predicate == SAME ? LAV_SAYS_SAME : LAV_SAYS_DIFFERENT,
                             .left = keep(r, quad->subject),
                             .right = keep(r, quad->object),
                             .score = NAN,
                             .where = place(r, quad->line)};
    if (is_attribute) {
        LAV_PUSH(r->arena, &r->attribute_links, (AttributeLink){node_of(r, quad->subject, quad->line), link});
    } else {
        LAV_PUSH(r->arena, r->out, link);
    }
    return LAV_OK;
}

static LavStatus take_detail(Reader *r, const LavRdfQuad *quad, Predicate predicate) {
    if (r->file.skips_descriptions && predicate < WRAPPER) return LAV_OK;
    Node *node = node_of(r, quad->subject, quad->line);
    if (!node) return LAV_OK;
    const char *earlier = node->texts[predicate];
    node->texts[predicate] = keep(r, quad->object);
    if (quad->object.type == LAV_TYPE_BLANK) node->attribute = node_of(r, quad->object, quad->line);
    if (!earlier || lav_same_text(earlier, node->texts[predicate]) || lav_arena_failed(r->arena)) return LAV_OK;
    return fail(r, quad->line, "Keep one of them.", "this has a second %s", predicates[predicate].shown);
}

static LavStatus check_object(const Reader *r, const LavRdfQuad *quad, Predicate predicate) {
    const char *shown = predicates[predicate].shown;
    LavTerm object = quad->object;
    double score;
    if (predicate == SCORE) {
        if (lav_type_is_numeric(object.type) && lav_real_read(object.text, LAV_TYPE_DOUBLE, &score)) return LAV_OK;
        return fail(r, quad->line, "Write one such as 0.97, without quotes.", "%s takes a number", shown);
    }
    if (predicate == EVIDENCE || predicate == NAME)
        return lav_type_is_literal(object.type)
                   ? LAV_OK
                   : fail(r, quad->line, "Write it in double quotes.", "%s takes text", shown);
    if (object.type == LAV_TYPE_IRI || (predicate == LEFT && object.type == LAV_TYPE_BLANK)) return LAV_OK;
    return fail(r, quad->line, "Write it between < and >, without quotes.", "%s takes an IRI", shown);
}

static bool is_annotation(const char *iri) {
    static const char *const namespaces[] = {LAV_RDF, LAV_RDFS, "http://purl.org/dc/", "http://www.w3.org/ns/prov#"};
    for (size_t i = 0; i < LAV_COUNT(namespaces); i++)
        if (lav_starts_with(iri, namespaces[i])) return !strcasestr(iri, "sameAs");
    return false;
}

/* Such as owl:sameas or skos:exactMatch, which was surely meant to link something. */
static LavStatus refuse_predicate(const Reader *r, const LavRdfQuad *quad) {
    const char *iri = quad->predicate.text.data;
    LavSuggestion suggestion = {.wanted = lav_local_name(iri)};
    for (Predicate p = 0; p < PREDICATE_COUNT; p++)
        lav_suggest(&suggestion, lav_local_name(predicates[p].iri), predicates[p].shown);
    LavPrefixes prefixes = lav_built_in_prefixes(r->arena);
    const char *shown = lav_iri_short(r->arena, &prefixes, iri);
    const char *hint = lav_suggestion_hint(
        r->arena, &suggestion, "Write owl:sameAs to accept a link, owl:differentFrom to reject it, or rdfs:comment.");
    LAV_TRY(lav_arena_status(r->arena, r->err));
    return fail(r, quad->line, hint, "%s means nothing in a file of links", shown);
}

static LavStatus take_quad(LavQuadSink *sink, const LavRdfQuad *quad, uint64_t offset) {
    Reader *r = (Reader *)sink;
    Predicate predicate = 0;
    (void)offset;
    if (quad->graph.type) return fail(r, quad->line, "Remove its name and braces.", "a link can't be in a named graph");
    while (predicate < PREDICATE_COUNT && !lav_str_is(quad->predicate.text, predicates[predicate].iri)) predicate++;
    if (predicate == PREDICATE_COUNT)
        return is_annotation(quad->predicate.text.data) ? LAV_OK : refuse_predicate(r, quad);
    LAV_TRY(check_object(r, quad, predicate));
    LAV_TRY((predicate <= DIFFERENT ? take_link : take_detail)(r, quad, predicate));
    return lav_arena_status(r->arena, r->err);
}

/* At the end of the file */

static LavStatus add(const Reader *r, LavLinkStatement statement, const Node *attribute) {
    if (attribute) {
        statement.left = attribute->texts[WRAPPER];
        statement.attribute = attribute->texts[NAME];
    }
    if (attribute && (!statement.left || !statement.attribute))
        return fail(r, statement.where.line, "Write [ lav:wrapper ex:people ; lav:name \"phone\" ].",
                    "this attribute lacks its %s", predicates[statement.left ? NAME : WRAPPER].shown);
    return LAV_PUSH(r->arena, r->out, statement) ? LAV_OK : lav_fail_nomem(r->err);
}

static LavStatus add_description(const Reader *r, const Node *node) {
    const char *const *texts = node->texts;
    LavLinkStatement link = {LAV_SAYS_DESCRIBED, texts[LEFT],         texts[RIGHT], NULL, NAN,
                             texts[EVIDENCE],    place(r, node->line)};
    if (!link.left && !link.right && !texts[SCORE] && !link.evidence) return LAV_OK;
    if (!link.left || !link.right)
        return fail(r, node->line, "A lav:Link names both of its ends.", "this link lacks its %s",
                    predicates[link.left ? RIGHT : LEFT].shown);
    if (texts[SCORE]) lav_real_read(lav_str(texts[SCORE]), LAV_TYPE_DOUBLE, &link.score);
    return add(r, link, node->attribute);
}

static LavStatus finish(const Reader *r) {
    LAV_EACH (link, r->attribute_links) LAV_TRY(add(r, link.statement, link.attribute));
    LAV_EACH (description, r->plain_descriptions) LAV_TRY(add(r, description, NULL));
    LAV_EACH (node, r->nodes) LAV_TRY(add_description(r, node));
    return LAV_OK;
}

static Reader begin(LavArena *arena, LavLinkFile file, LavLinkStatements *out, LavError **err) {
    bool has_attributes = lav_ends_with(file.path, "/" LAV_ATTRIBUTE_LINKS);
    return (Reader){{take_quad}, arena, file, has_attributes, .out = out, .err = err};
}

/* Empty lines stand in for those that were taken. */
static LavStatus parse_rest(Reader *r, LavArena *scratch, unsigned lines, LavStr rest) {
    char *text = lav_alloc_text(scratch, lines + rest.length + 1);
    if (!text) return lav_fail_nomem(r->err);
    memset(text, '\n', lines);
    memcpy(text + lines, rest.data, rest.length);
    LavGivenRdf given = {.path = r->file.path, .text = {text, lines + rest.length}, .has_links = true};
    return lav_rdf_data_read(&given, r->file.monitor, &r->sink, r->err);
}

static LavStatus read_text(Reader *r, LavArena *scratch) {
    LavStr text = r->file.text;
    if (!text.data) LAV_TRY(lav_file_read(scratch, r->file.path, &text, r->err));
    LAV_TRY(lav_rdf_check_encoding(text, place(r, 1), r->err));
    lav_take_text(&text, LAV_STR(LAV_BYTE_ORDER_MARK));
    LavLinkStatements *descriptions = r->file.skips_descriptions ? NULL : &r->plain_descriptions;
    unsigned lines = r->has_attributes ? 0 : lav_take_plain_links(r->arena, r->file, &text, r->out, descriptions);
    LAV_TRY(lav_arena_status(r->arena, r->err));
    LAV_TRY(lav_check_interrupt(r->file.monitor, r->err));
    if (text.length) LAV_TRY(parse_rest(r, scratch, lines, text));
    return finish(r);
}

LavStatus lav_links_read(LavArena *arena, LavLinkFile file, LavLinkStatements *out, LavError **err) {
    Reader r = begin(arena, file, out, err);
    LavArena *scratch = lav_arena_new();
    LavStatus st = scratch ? read_text(&r, scratch) : lav_fail_nomem(err);
    lav_arena_free(scratch);
    return st;
}

LavStatus lav_links_of(LavArena *arena, const LavRdfFile *file, LavLinkStatements *out, LavError **err) {
    Reader r = begin(arena, (LavLinkFile){.path = file->path, .skips_descriptions = true}, out, err);
    LAV_EACH (s, file->statements) {
        LavRdfQuad quad = {lav_node_term(s->subject), lav_node_term(s->predicate), s->object,
                           s->graph ? lav_node_term(s->graph) : (LavTerm){0}, s->where.line};
        LAV_TRY(take_quad(&r.sink, &quad, 0));
    }
    return finish(&r);
}

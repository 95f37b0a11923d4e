#include "source/xml/path.h"

#include "source/name.h"
#include "source/xml/rewrite.h"

enum { MOST_STEPS = 60 };

static bool ends_step(char c) {
    return c == '\0' || c == '/';
}

/* Returns what follows the origin, or NULL if none is written. */
static const char *take_origin(const char *text, LavXmlPath *path) {
    if (*text == '/') {
        path->from_document = true;
        return text[1] ? text : "";
    }
    const char *rest = NULL;
    for (size_t dots; (dots = strspn(text, ".")) && dots <= 2 && ends_step(text[dots]); text = rest + (*rest == '/')) {
        path->outward += dots == 2;
        rest = text + dots;
    }
    return rest;
}

static LavXmlStep name_test(const LavXmlSession *session, LavStr name) {
    LavXmlStep step = {.name = name};
    const char *colon = memchr(name.data, ':', name.length);
    if (colon) {
        step.prefix = (LavStr){name.data, (size_t)(colon - name.data)};
        step.name = (LavStr){colon + 1, name.length - step.prefix.length - 1};
    }
    if (lav_str_is(step.name, "*")) step.name = (LavStr){0};
    step.namespace = lav_xml_namespace(session, step.prefix);
    step.is_bare = session->namespaces->exact && !colon && step.name.data;
    return step;
}

static void take_steps(const LavXmlSession *session, LavXmlPath *path) {
    while (path->steps.count < MOST_STEPS && *path->rest != '[') {
        size_t slashes = strspn(path->rest, "/");
        bool attribute = path->rest[slashes] == '@';
        const char *name = path->rest + slashes + attribute;
        size_t length = lav_xml_name_length(name);
        if (!length || !(ends_step(name[length]) || name[length] == '[')) break;
        LavXmlStep step = name_test(session, (LavStr){name, length});
        step.descends = slashes > 1;
        step.attribute = attribute;
        if (path->child_steps == path->steps.count && !step.descends && !attribute) path->child_steps++;
        if (!LAV_PUSH(session->arena, &path->steps, step)) return;
        path->rest = name + length;
    }
    size_t others = path->steps.count - path->child_steps;
    path->plain = !*path->rest && (!others || (others == 1 && !path->steps.items[path->child_steps].descends));
}

static void free_expression(void *compiled) {
    lav_xml.XPathFreeCompExpr(compiled);
}

static LavStatus fail_invalid(LavXmlSession *session, const LavXmlPath *path, LavWhere where, LavError **err) {
    LavXmlFault fault = session->fault;
    session->fault = (LavXmlFault){0};
    if (fault.kind == LAV_XML_NO_MEMORY) return lav_fail_nomem(err);
    return lav_fail(err, LAV_ERR_SYNTAX, where, "Paths in XML are XPath 1.0, such as name, @id, ../title and /a/b.",
                    "the XPath \"%s\" is not valid: %s", path->text, *fault.cause ? fault.cause : "invalid expression");
}

static xmlXPathObject *evaluate(LavXmlSession *session, const LavXmlPath *path, xmlNode *origin) {
    xmlXPathContext *context = session->xpath;
    context->doc = origin->doc;
    context->node = origin;
    context->contextSize = context->proximityPosition = 1;
    xmlXPathObject *result = lav_xml.XPathCompiledEval(path->compiled, context);
    if (session->fault.kind == LAV_XML_SOUND) return result;
    lav_xml.XPathFreeObject(result);
    return NULL;
}

LavStatus lav_xml_evaluate(LavXmlSession *session, const LavXmlPath *path, xmlNode *origin, xmlXPathObject **out,
                           LavError **err) {
    return (*out = evaluate(session, path, origin)) ? LAV_OK : fail_invalid(session, path, LAV_NOWHERE, err);
}

/* An expression's type doesn't depend on the document, so a trial shows it, and wrong arguments too. */
static LavStatus compile(LavXmlSession *session, const char *rewritten, LavWhere where, LavXmlPath *path,
                         LavError **err) {
    path->compiled = lav_xml.XPathCtxtCompile(session->xpath, (const xmlChar *)rewritten);
    if (!lav_arena_own(session->arena, path->compiled, free_expression)) return lav_fail_nomem(err);
    xmlXPathObject *trial = path->compiled ? evaluate(session, path, (xmlNode *)session->empty) : NULL;
    if (!trial) return fail_invalid(session, path, where, err);
    path->type = trial->type;
    lav_xml.XPathFreeObject(trial);
    if (!path->gives_name || path->type == XPATH_NODESET) return LAV_OK;
    return lav_fail(err, LAV_ERR_SYNTAX, where, "It gives the names of elements or attributes: ~, ../~ or prices/*/~.",
                    "the XPath \"%s\" has a ~ after something that has no name", path->text);
}

/* XPath has no @ for the record, and no ~. NULL if there is no memory. */
static const char *without_signs(LavArena *arena, const char *text) {
    if (lav_same_text(text, "@") || lav_same_text(text, "~")) return ".";
    return lav_ends_with(text, "/~") ? lav_str_copy(arena, (LavStr){text, strlen(text) - strlen("/~")}).data : text;
}

LavStatus lav_xml_path_compile(LavXmlSession *session, const char *text, LavWhere where, LavXmlPath *out,
                               LavError **err) {
    bool gives_name = lav_same_text(text, "~") || lav_ends_with(text, "/~");
    const char *expression = without_signs(session->arena, text);
    if (!expression) return lav_fail_nomem(err);
    *out = (LavXmlPath){.text = text, .gives_name = gives_name, .rest = expression};
    LavXmlRewrite rewrite = lav_xml_rewrite(session, expression);
    if (!rewrite.compound) {
        const char *rest = take_origin(expression, out);
        if (rest) {
            if (!(expression = lav_format(session->arena, ".%s", rest))) return lav_fail_nomem(err);
            rewrite = lav_xml_rewrite(session, expression);
            out->rest = rest;
        }
        take_steps(session, out);
    }
    LAV_TRY(lav_arena_status(session->arena, err));
    if (rewrite.unknown.data)
        return lav_fail(err, LAV_ERR_SYNTAX, where,
                        "Paths in XML are XPath 1.0, without variables or namespace::. The document is /.",
                        "the XPath \"%s\" uses %.*s, which is unknown", text, LAV_STR_ARGS(rewrite.unknown));
    out->leaves = rewrite.leaves;
    out->positional = rewrite.positional;
    return compile(session, rewrite.text, where, out, err);
}

xmlNode *lav_xml_origin(const LavXmlPath *path, xmlNode *node) {
    if (path->from_document) return (xmlNode *)node->doc;
    for (unsigned i = 0; node && i < path->outward; i++) node = node->parent;
    return node;
}

static bool is_in_namespace(const LavXmlStep *step, const xmlNs *actual) {
    if (!step->prefix.data && !step->is_bare) return true;
    if (!actual) return step->is_bare;
    if (step->is_bare) return !actual->prefix && lav_same_text(step->namespace, (const char *)actual->href);
    if (step->namespace) return lav_same_text(step->namespace, (const char *)actual->href);
    return lav_names_match(step->prefix, lav_xml_str(actual->prefix));
}

bool lav_xml_step_matches(const LavXmlStep *step, const xmlNode *node) {
    if (node->type != (step->attribute ? XML_ATTRIBUTE_NODE : XML_ELEMENT_NODE)) return false;
    if (step->name.data && !lav_names_match(step->name, lav_xml_str(node->name))) return false;
    return is_in_namespace(step, node->ns);
}

/* Goes up from the element. Bit n of `left` says that n steps may remain to be matched by this node and those above,
 * and in `later` that they may as well be by any node further up. */
bool lav_xml_leads_to(const LavXmlPath *path, size_t count, const xmlNode *origin, const xmlNode *element) {
    uint64_t left = (uint64_t)1 << count, later = 0;
    for (; left && element != origin; element = element->parent) {
        uint64_t next = 0;
        for (size_t n = 1; n <= count; n++) {
            const LavXmlStep *step = &path->steps.items[n - 1];
            if (left >> n & 1 && lav_xml_step_matches(step, element))
                *(step->descends ? &later : &next) |= (uint64_t)1 << (n - 1);
        }
        left = next | later;
    }
    return left & 1;
}

#include "source/xml/select.h"

#include <math.h>

bool lav_xml_is_content(const xmlNode *node) {
    return node->type == XML_TEXT_NODE && !lav_xml.IsBlankNode(node);
}

static bool is_element(const xmlNode *node) {
    return node->type == XML_ELEMENT_NODE;
}

static bool has_child(const xmlNode *node, bool (*test)(const xmlNode *)) {
    const xmlNode *child = node->children;
    while (child && !test(child)) child = child->next;
    return child != NULL;
}

static const xmlNode *first_attribute(const xmlNode *node) {
    return is_element(node) ? (const xmlNode *)node->properties : NULL;
}

bool lav_xml_is_schema_attribute(const xmlNode *node) {
    return node->ns && lav_str_is(lav_xml_str(node->ns->href), "http://www.w3.org/2001/XMLSchema-instance");
}

static bool is_nil(const xmlNode *node) {
    for (const xmlNode *attribute = first_attribute(node); attribute; attribute = attribute->next) {
        if (!lav_xml_is_schema_attribute(attribute) || !lav_str_is(lav_xml_str(attribute->name), "nil")) continue;
        LavStr value = lav_str_trim(lav_xml_str(attribute->children ? attribute->children->content : NULL));
        return lav_str_is(value, "true") || lav_str_is(value, "1");
    }
    return false;
}

/* Frees `text`. */
static void add_made_text(LavGather *gather, xmlChar *text) {
    if (!text) lav_arena_fail(gather->arena);
    gather->is_padded = true;
    lav_gather_add(gather, lav_str_copy(gather->arena, lav_xml_str(text)));
    (*lav_xml.Free)(text);
}

/* An element with only elements in it is a structure. One that mixes them with text is prose, and gives all its text.
 */
static void take_text(xmlNode *node, LavGather *gather) {
    const xmlNode *only = node->children == node->last ? node->children : NULL;
    gather->found = true;
    node->_private = node; /* marks it as selected */
    if (is_nil(node)) {
        lav_gather_add(gather, (LavStr){0});
    } else if (only && only->type == XML_TEXT_NODE) {
        gather->is_padded = true;
        lav_gather_add(gather, lav_xml_str(only->content));
    } else if (has_child(node, is_element) && !has_child(node, lav_xml_is_content)) {
        gather->not_plain = true;
        lav_gather_add(gather,
                       lav_str(lav_format(gather->arena, "<%s>...", node->name ? (const char *)node->name : "")));
    } else {
        add_made_text(gather, lav_xml.XPathCastNodeToString(node));
    }
}

static void take_name(xmlNode *node, LavGather *gather) {
    bool is_named = is_element(node) || node->type == XML_ATTRIBUTE_NODE;
    gather->found |= is_named;
    lav_gather_add(gather, lav_xml_str(is_named ? node->name : NULL));
}

static void take_node(const LavXmlPath *path, xmlNode *node, LavGather *gather) {
    (path->gives_name ? take_name : take_text)(node, gather);
}

static xmlNode *next_match(const LavXmlStep *step, xmlNode *node) {
    while (node && !lav_xml_step_matches(step, node)) node = node->next;
    return node;
}

/* Besides being faster than libxml2's evaluation, this keeps the position of a member that lacks the path's end. */
static void follow(const LavXmlPath *path, size_t at, xmlNode *node, LavGather *gather) {
    if (at == path->steps.count) {
        take_node(path, node, gather);
        return;
    }
    const LavXmlStep *step = &path->steps.items[at];
    xmlNode *match = next_match(step, step->attribute ? (xmlNode *)first_attribute(node) : node->children);
    if (!match && is_nil(node)) gather->found = true;
    for (bool several = false; match;) {
        xmlNode *next = next_match(step, match->next);
        size_t before = gather->values.count;
        if (next) several = gather->list = true;
        follow(path, at + 1, match, gather);
        if (several) lav_gather_keep_position(gather, before);
        match = next;
    }
}

static void take_result(const LavXmlPath *path, xmlXPathObject *result, LavGather *gather) {
    if (result->type == XPATH_NODESET) {
        int count = xmlXPathNodeSetGetLength(result->nodesetval);
        gather->list = count > 1;
        for (int i = 0; i < count; i++) take_node(path, result->nodesetval->nodeTab[i], gather);
    } else if (result->type != XPATH_NUMBER || !isnan(result->floatval)) {
        add_made_text(gather, lav_xml.XPathCastToString(result));
        /* The empty string is what functions make of a node that isn't there. */
        gather->found = result->type != XPATH_STRING || *result->stringval;
    }
}

LavStatus lav_xml_select(LavXmlSession *session, const LavXmlPath *path, xmlNode *origin, LavGather *gather,
                         LavError **err) {
    if (origin && path->plain) {
        follow(path, 0, origin, gather);
    } else if (origin) {
        xmlXPathObject *result = NULL;
        LAV_TRY(lav_xml_evaluate(session, path, origin, &result, err));
        take_result(path, result, gather);
        lav_xml.XPathFreeObject(result);
    }
    return lav_arena_status(gather->arena, err);
}

/* XML: finding the records as the elements stream by or, for a path that can't tell them so, in the whole document. */
#include "base/buf.h"
#include "source/xml/record.h"
#include "source/xml/select.h"

typedef struct {
    LavXmlSession *session;
    LavXmlPath records;
    bool streams; /* a record is an element that the steps lead to, and that passes the predicates */
    LAV_VEC(LavXmlPath) predicates;
    LavXmlFields fields;
    LavXmlCursor *cursor;
    bool in_vacant_holder; /* nothing has been met since the start of an element that records would be in */
} Walk;

/* What is between the [ that starts `text` and its ]. */
static LavStr predicate_at(const char *text) {
    const char *at = text + 1;
    for (unsigned open = 1; at && *at; at = at ? at + 1 : NULL) {
        open += (*at == '[') - (*at == ']');
        if (!open) return (LavStr){text + 1, (size_t)(at - text) - 1};
        if (*at == '"' || *at == '\'') at = strchr(at + 1, *at);
    }
    return (LavStr){0};
}

/* A predicate can be decided on the record alone unless it looks outside it, or at its position. */
static LavStatus plan_streaming(Walk *walk, LavWhere where, LavError **err) {
    LavArena *arena = walk->session->arena;
    const LavXmlPath *records = &walk->records;
    if (records->outward || records->leaves || records->positional || !records->steps.count) return LAV_OK;
    LAV_EACH (step, records->steps)
        if (step.attribute) return LAV_OK;
    const char *rest = records->rest;
    for (LavStr inside; *rest == '[' && (inside = predicate_at(rest)).data; rest = inside.data + inside.length + 1) {
        LavXmlPath predicate;
        const char *text = lav_str_copy(arena, inside).data;
        LAV_TRY(text ? lav_xml_path_compile(walk->session, text, where, &predicate, err) : lav_fail_nomem(err));
        if (predicate.type == XPATH_NUMBER) return LAV_OK;
        if (!LAV_PUSH(arena, &walk->predicates, predicate)) return lav_fail_nomem(err);
    }
    walk->streams = !*rest;
    return LAV_OK;
}

static LavStatus compile_records(Walk *walk, const LavSelection *selection, LavError **err) {
    const char *text = selection->records ? selection->records : "/*/*";
    LAV_TRY(lav_xml_path_compile(walk->session, text, selection->where, &walk->records, err));
    if (walk->records.type != XPATH_NODESET || walk->records.outward || walk->records.gives_name)
        return lav_fail(err, LAV_ERR_SYNTAX, selection->where, "Write a path from the document, such as /teams/team.",
                        "the records path \"%s\" selects no elements", text);
    return plan_streaming(walk, selection->where, err);
}

static LavStatus compile(LavArena *arena, const LavSelection *selection, Walk *walk, LavError **err) {
    LAV_TRY(lav_xml_begin(arena, &selection->namespaces, &walk->session, err));
    LavStatus records = compile_records(walk, selection, err);
    LAV_TRY(lav_xml_fields_compile(walk->session, selection, &walk->fields, err));
    if (!walk->streams) walk->fields.needs_whole = walk->records.text;
    return records;
}

static LavStatus emit_if_passes(Walk *walk) {
    LavXmlCursor *cursor = walk->cursor;
    cursor->scan->fit.has_records_path = true;
    cursor->held = 0;
    LAV_TRY(lav_xml_expand(cursor, walk->records.text));
    if (walk->records.child_steps == walk->records.steps.count) lav_xml_pass_over(cursor);
    LAV_EACH (predicate, walk->predicates) {
        xmlXPathObject *result = NULL;
        LAV_TRY(lav_xml_evaluate(walk->session, &predicate, cursor->node, &result, cursor->scan->err));
        bool passes = lav_xml.XPathCastToBoolean(result);
        lav_xml.XPathFreeObject(result);
        if (!passes) return LAV_OK;
    }
    return lav_xml_emit(&walk->fields, cursor, cursor->node);
}

static LavStatus emit_from_whole(Walk *walk) {
    LavScan *scan = walk->cursor->scan;
    xmlDoc *document = walk->cursor->node->doc;
    xmlXPathObject *result = NULL;
    lav_xml.XPathOrderDocElems(document);
    LAV_TRY(lav_xml_evaluate(walk->session, &walk->records, (xmlNode *)document, &result, scan->err));
    LavStatus status = LAV_OK;
    for (int i = 0; status == LAV_OK && !scan->done && i < xmlXPathNodeSetGetLength(result->nodesetval); i++)
        status = lav_xml_emit(&walk->fields, walk->cursor, result->nodesetval->nodeTab[i]);
    lav_xml.XPathFreeObject(result);
    return status;
}

/* Whether records would be inside `element`. */
static bool is_holder(const LavXmlPath *records, const xmlNode *element) {
    const xmlNode *document = (const xmlNode *)element->doc;
    if (element->parent == document && (!records->steps.count || records->steps.items[0].descends)) return true;
    for (size_t count = 1; count < records->steps.count + (*records->rest != '\0'); count++)
        if (lav_xml_leads_to(records, count, document, element)) return true;
    return false;
}

static void note_outermost(LavScan *scan, const xmlNode *element) {
    LavBuf path = {0};
    if (element->parent->type == XML_ELEMENT_NODE) lav_buf_printf(&path, "/%s", (const char *)element->parent->name);
    lav_buf_printf(&path, "/%s", (const char *)element->name);
    lav_outline_note(scan, &scan->outermost, &path, false);
    lav_buf_free(&path);
}

/* An empty holder is the records path without records. One that holds only other things has drifted. */
static void judge_fit(Walk *walk) {
    const LavXmlCursor *cursor = walk->cursor;
    LavScan *scan = cursor->scan;
    if (cursor->opens) walk->in_vacant_holder = is_holder(&walk->records, cursor->node);
    if (lav_xml_is_content(cursor->node)) walk->in_vacant_holder = false;
    if (cursor->closes && walk->in_vacant_holder) scan->fit.has_records_path = true;
    bool outermost = cursor->depth == 1 ? cursor->opens : !cursor->depth && cursor->closes && !cursor->opened[1];
    if (outermost && scan->purpose == LAV_SCAN_SURVEY) note_outermost(scan, cursor->node);
}

static const char *default_namespace(LavArena *arena, const xmlNode *root) {
    for (const xmlNs *declared = root->nsDef; declared; declared = declared->next)
        if (!declared->prefix && lav_xml_str(declared->href).length)
            return lav_strdup(arena, (const char *)declared->href);
    return NULL;
}

static LavStatus scan_xml(LavScan *scan) {
    Walk walk = {0};
    LAV_TRY(compile(scan->arena, scan->selection, &walk, scan->err));
    LAV_TRY(lav_xml_open(scan, walk.session, walk.fields.needs_whole, &walk.cursor));
    LavXmlCursor *cursor = walk.cursor;
    const xmlNode *document = (const xmlNode *)cursor->node->doc;
    scan->input = cursor->parser->input;
    scan->fit.default_namespace = default_namespace(scan->arena, cursor->node);
    if (!walk.streams) LAV_TRY(emit_from_whole(&walk));
    while (cursor->node && !scan->done) {
        if (!scan->fit.has_records_path) judge_fit(&walk);
        if (walk.streams && cursor->opens &&
            lav_xml_leads_to(&walk.records, walk.records.steps.count, document, cursor->node))
            LAV_TRY(emit_if_passes(&walk));
        if (!scan->done) LAV_TRY(lav_xml_advance(cursor));
    }
    if (scan->purpose == LAV_SCAN_SURVEY) lav_xml_survey_outline(scan, &walk.fields.survey);
    return LAV_OK;
}

static LavStatus validate(LavArena *arena, const LavSelection *selection, LavError **err) {
    return compile(arena, selection, &(Walk){0}, err);
}

static bool starts_with_tag(LavStr start) {
    return start.data[0] == '<';
}

const LavReader lav_reader_xml = {
    .names = {"xml"}, .recognises = starts_with_tag, .validate = validate, .scan = scan_xml};

#include "source/xml/record.h"

#include "source/xml/select.h"

typedef struct {
    LavXmlCursor *cursor;
    LavArena *arena;    /* holds the copy and the values */
    uint64_t identity;  /* of the origin that they are from */
    LavGather *gathers; /* for each of the origin's fields */
} Scout;

typedef struct LavXmlOrigin {
    LAV_VEC(LavXmlField) fields;
    Scout scouts[LAV_XML_DEEPEST + 1]; /* by level: the document's is 0 and the root's 1 */
} Origin;

static Origin *origin_of(LavArena *arena, LavXmlFields *fields, const LavXmlPath *path) {
    LAV_EACH (known, fields->origins) {
        const LavXmlPath *other = known->fields.count ? &known->fields.items[0].path : path;
        if (other->from_document == path->from_document && other->outward == path->outward) return known;
    }
    Origin *origin = LAV_NEW(arena, Origin);
    return origin && LAV_PUSH(arena, &fields->origins, origin) ? origin : NULL;
}

static void add_field(LavArena *arena, LavXmlFields *fields, LavXmlField field) {
    const LavXmlPath *path = &field.path;
    bool is_in_tag = path->plain && !path->child_steps && (path->steps.count > 0 || path->gives_name);
    bool direct = is_in_tag || (!path->from_document && !path->outward);
    if (path->leaves || (!direct && !path->child_steps)) fields->needs_whole = path->text;
    if (direct) {
        LAV_PUSH(arena, &fields->direct, field);
    } else {
        Origin *origin = origin_of(arena, fields, path);
        if (origin) LAV_PUSH(arena, &origin->fields, field);
    }
}

LavStatus lav_xml_fields_compile(LavXmlSession *session, const LavSelection *selection, LavXmlFields *out,
                                 LavError **err) {
    LavStatus status = LAV_OK;
    *out = (LavXmlFields){.scratch = lav_inner_arena(session->arena)};
    LAV_EACH (written, selection->fields) {
        LavXmlField field = {.index = written_index};
        LavStatus compiled = lav_xml_path_compile(session, written.path, written.where, &field.path, err);
        if (compiled == LAV_OK) {
            add_field(session->arena, out, field);
        } else {
            status = compiled;
        }
    }
    return status == LAV_OK ? lav_arena_status(session->arena, err) : status;
}

/* The path that needs the element, `steps` below `top`, or NULL. `*whole` says whether it needs its contents too. */
static const char *needed_by(const Origin *origin, const xmlNode *top, const xmlNode *element, size_t steps,
                             bool *whole) {
    const char *text = NULL;
    for (size_t i = 0; i < origin->fields.count && !*whole; i++) {
        const LavXmlPath *path = &origin->fields.items[i].path;
        if (steps > path->child_steps || !lav_xml_leads_to(path, steps, top, element)) continue;
        *whole = steps == path->child_steps && !(path->plain && path->steps.count > steps);
        text = path->text;
    }
    return text;
}

static size_t size_with_attributes(const xmlNode *element) {
    size_t size = sizeof *element;
    for (const xmlAttr *attribute = element->properties; attribute; attribute = attribute->next)
        size += sizeof *attribute + sizeof(xmlNode) +
                lav_xml_str(attribute->children ? attribute->children->content : NULL).length;
    return size;
}

/* Copies what is needed of the element that the cursor has opened, `steps` below `top`, and moves to its end. */
static LavStatus copy_needed(LavXmlCursor *cursor, const Origin *origin, const xmlNode *top, size_t steps,
                             xmlNode *parent) {
    enum { WITH_CONTENTS = 1, WITH_ATTRIBUTES = 2 };
    bool whole = false;
    const char *path = steps ? needed_by(origin, top, cursor->node, steps, &whole) : origin->fields.items[0].path.text;
    xmlNode *copy = NULL;
    if (path) {
        LAV_TRY(whole ? lav_xml_expand(cursor, path) : LAV_OK);
        LAV_TRY(lav_xml_hold(cursor, size_with_attributes(cursor->node), path));
        copy = lav_xml.AddChild(
            parent, lav_xml.DocCopyNode(cursor->node, parent->doc, whole ? WITH_CONTENTS : WITH_ATTRIBUTES));
        if (!copy) return lav_fail_nomem(cursor->scan->err);
    }
    for (unsigned depth = cursor->depth; cursor->node && !(cursor->closes && cursor->depth == depth);) {
        LAV_TRY(lav_xml_advance(cursor));
        if (cursor->opens && copy && !whole) LAV_TRY(copy_needed(cursor, origin, top, steps + 1, copy));
    }
    return LAV_OK;
}

static void free_document(void *document) {
    lav_xml.FreeDoc(document);
}

/* `*out` is the copy of the node at `level` that is around the record that `leader` is on. */
static LavStatus scout_ahead(Scout *scout, const Origin *origin, const LavXmlCursor *leader, unsigned level,
                             xmlNode **out) {
    if (!scout->cursor) LAV_TRY(lav_xml_open(leader->scan, leader->session, NULL, &scout->cursor));
    LavXmlCursor *cursor = scout->cursor;
    xmlDoc *copy = lav_xml.NewDoc(NULL);
    if (!copy || !lav_arena_own(scout->arena, copy, free_document)) return lav_fail_nomem(leader->scan->err);
    while (level && cursor->node && cursor->opened[level - 1] < leader->opened[level - 1])
        LAV_TRY(lav_xml_advance(cursor));
    if (!cursor->node) return lav_scan_fail(leader->scan, 0, NULL, "the document differs when it is read again");
    cursor->held = 0;
    LAV_TRY(copy_needed(cursor, origin, level ? cursor->node : cursor->node->parent, level == 0, (xmlNode *)copy));
    *out = level ? copy->children : (xmlNode *)copy;
    return LAV_OK;
}

static LavStatus select_all(Scout *scout, const Origin *origin, const LavXmlCursor *leader, xmlNode *node) {
    if (!(scout->gathers = LAV_NEW_ARRAY(scout->arena, LavGather, origin->fields.count)))
        return lav_fail_nomem(leader->scan->err);
    for (size_t i = 0; i < origin->fields.count; i++) {
        scout->gathers[i].arena = scout->arena;
        LAV_TRY(lav_xml_select(leader->session, &origin->fields.items[i].path, node, &scout->gathers[i],
                               leader->scan->err));
    }
    return LAV_OK;
}

/* With the whole document at hand nothing is read ahead, but the values are still kept while the origin stays. */
static LavStatus set_outer_fields(Origin *origin, const LavXmlCursor *leader, xmlNode *record, bool whole) {
    LavScan *scan = leader->scan;
    const LavXmlPath *first = &origin->fields.items[0].path;
    xmlNode *node = lav_xml_origin(first, record);
    bool scouted = node && !whole;
    unsigned level = scouted && !first->from_document ? leader->depth + 1 - first->outward : 0;
    uint64_t identity = level ? leader->opened[level - 1] : (uintptr_t)node;
    Scout *scout = &origin->scouts[level];
    if (node && scout->identity != identity) {
        if (!scout->arena && !(scout->arena = lav_inner_arena(scan->arena))) return lav_fail_nomem(scan->err);
        lav_arena_reset(scout->arena);
        if (scouted) LAV_TRY(scout_ahead(scout, origin, leader, level, &node));
        LAV_TRY(select_all(scout, origin, leader, node));
        scout->identity = identity;
    }
    for (size_t i = 0; i < origin->fields.count; i++)
        lav_scan_set_field(scan, origin->fields.items[i].index, node ? &scout->gathers[i] : &(LavGather){0});
    return LAV_OK;
}

LavStatus lav_xml_emit(LavXmlFields *fields, const LavXmlCursor *cursor, xmlNode *record) {
    LavScan *scan = cursor->scan;
    lav_arena_reset(fields->scratch);
    for (size_t i = 0; i < fields->direct.count; i++) {
        const LavXmlField *field = &fields->direct.items[i];
        LavGather gather = {.arena = fields->scratch};
        LAV_TRY(
            lav_xml_select(cursor->session, &field->path, lav_xml_origin(&field->path, record), &gather, scan->err));
        lav_scan_set_field(scan, field->index, &gather);
    }
    LAV_EACH (origin, fields->origins) LAV_TRY(set_outer_fields(origin, cursor, record, fields->needs_whole != NULL));
    unsigned line = lav_xml_line(record);
    if (scan->purpose == LAV_SCAN_SURVEY) LAV_TRY(lav_xml_outline(scan, &fields->survey, record, line));
    return lav_scan_emit(scan, line);
}

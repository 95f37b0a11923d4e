#include "catalog/frozen.h"

#include "base/file.h"
#include "catalog/build.h"

LavStr lav_frozen_qualifier(const LavAttribute *attribute, LavStr *text) {
    LavStr separator = lav_str(lav_frozen_separator(attribute));
    for (size_t end = text->length; separator.data && end >= separator.length; end--) {
        if (memcmp(text->data + end - separator.length, separator.data, separator.length) != 0) continue;
        LavStr qualifier = {text->data + end, text->length - end};
        text->length = end - separator.length;
        return qualifier;
    }
    return (LavStr){0};
}

/* Reading frozen rows */

static void follow(LavQualifier *qualifier, const LavWrapper *original, const LavWrapper *copy) {
    if (qualifier->attribute)
        qualifier->attribute = copy->attributes.items[LAV_INDEX_OF(original->attributes, qualifier->attribute)];
}

/* With attributes of its own. */
static LavWrapper *copy_of(LavArena *arena, const LavWrapper *wrapper) {
    LavWrapper *copy = lav_memdup(arena, wrapper, sizeof *wrapper);
    if (!copy) return NULL;
    copy->attributes = (LavAttributes){0};
    LAV_EACH (attribute, wrapper->attributes)
        LAV_PUSH(arena, &copy->attributes, lav_memdup(arena, attribute, sizeof *attribute));
    if (lav_arena_failed(arena)) return NULL;
    LAV_EACH (each, copy->attributes) {
        LavAttribute *attribute = lav_unfinished(each);
        follow(&attribute->language, wrapper, copy);
        follow(&attribute->datatype, wrapper, copy);
    }
    return copy;
}

static void add_field(LavArena *arena, LavSelection *selection, const char *name, bool optional) {
    LavBuf path = {0};
    lav_buf_puts(&path, "@[");
    lav_write_quoted(&path, lav_str(name));
    lav_buf_putc(&path, ']');
    LavFieldPath field = {lav_buf_finish(&path, arena), optional, selection->where};
    LAV_PUSH(arena, &selection->fields, field);
}

static void drop_steps(LavAttribute *attribute, size_t field) {
    *attribute = (LavAttribute){.name = attribute->name,
                                .where = attribute->where,
                                .field = field,
                                .is_composed = attribute->is_composed,
                                .language = attribute->language,
                                .datatype = attribute->datatype,
                                .feature = attribute->feature,
                                .local_in = attribute->local_in,
                                .instance = attribute->instance,
                                .column = attribute->column};
}

/* Rows that come from a snapshot lack the attributes that had no column there. */
static void freeze(LavArena *arena, LavWrapper *wrapper, const LavWrapper *thawed) {
    wrapper->thawed = thawed;
    wrapper->locations = (__typeof__(wrapper->locations)){0};
    wrapper->remote = &lav_default_remote;
    wrapper->parent = NULL;
    wrapper->arguments = wrapper->missing = wrapper->ignores = (LavTexts){0};
    wrapper->lists_ignores = false;
    wrapper->decimal_mark = '\0';
    wrapper->when = wrapper->filter = NULL;
    wrapper->selection = (LavSelection){
        .format = wrapper->rdf ? "rdf" : "jsonl", .where = wrapper->id.where, .verbatim = true, .charset = "UTF-8"};
    LAV_EACH (attribute, wrapper->attributes) {
        drop_steps(lav_unfinished(attribute), attribute_index);
        add_field(arena, &wrapper->selection, attribute->name, !attribute->instance);
    }
    if (!wrapper->rdf) add_field(arena, &wrapper->selection, "", true);
}

const LavWrapper *lav_frozen_reader(LavArena *arena, const LavWrapper *wrapper) {
    LavWrapper *reader = copy_of(arena, wrapper);
    if (reader) freeze(arena, reader, lav_as_written(wrapper));
    return lav_arena_failed(arena) ? NULL : reader;
}

/* In the catalog */

static LavHolds read_holds(LavBuild *b, const LavStatement *head) {
    LavStatements members = {0};
    LavHolds holds = {0};
    if (head && (!lav_graph_list(b->arena, &b->graphs.source, head, &members) || members.count % 2))
        lav_fault(b, head->where, "Leave it as `lavish freeze` wrote it.",
                  "lav:holds takes a list of files and their digests, in pairs");
    for (size_t i = 0; i + 1 < members.count; i += 2)
        LAV_PUSH(b->arena, &holds,
                 (LavHeld){lav_expect_text(b, members.items[i]), lav_expect_text(b, members.items[i + 1])});
    return holds;
}

/* Without a file if it is not frozen. */
static LavFrozen read_frozen(LavBuild *b, const LavWrapper *wrapper, LavWhere *where) {
    LavStatements about = lav_graph_about(&b->graphs.source, wrapper->id.iri);
    const LavStatement *at = lav_at_most_one(b, about, LAV_TERM("frozen"));
    LavFrozen frozen = {lav_expect_text(b, at), read_holds(b, lav_at_most_one(b, about, LAV_TERM("holds")))};
    *where = at ? at->where : wrapper->id.where;
    if (frozen.file && !*frozen.file)
        lav_fault(b, *where, "Name the file that has its rows, or leave it out.", "lav:frozen is empty");
    LAV_EACH (stand_in, b->view.stand_ins)
        if (strcmp(stand_in.wrapper, wrapper->id.iri) == 0) return stand_in.frozen;
    return frozen;
}

void lav_check_frozen(LavBuild *b) {
    LAV_EACH (draft, b->drafts)
        if (!draft->wrapper->join) read_frozen(b, draft->wrapper, &(LavWhere){0});
}

static void apply(LavBuild *b, LavWrapper *wrapper) {
    LavWhere where;
    LavFrozen frozen = read_frozen(b, wrapper, &where);
    const LavWrapper *thawed = frozen.file ? copy_of(b->arena, wrapper) : NULL;
    if (!thawed) return;
    freeze(b->arena, wrapper, thawed);
    wrapper->folder = lav_path_folder(b->arena, where.file);
    LAV_PUSH(b->arena, &wrapper->locations, (LavLocation){frozen.file, where, false});
    lav_withhold(b, thawed, frozen.holds);
    lav_hide_rows(b, frozen.file);
}

/* The newest release that reads the parent's place in its stead, as it did before the parent was frozen. */
static const LavWrapper *live_parent(const LavWrapper *parent) {
    const LavWrapper *live = parent;
    LAV_EACH (heir, parent->source->wrappers)
        if (parent->thawed && !heir->thawed && heir->release > parent->release && lav_is_heir(heir, parent->thawed))
            live = heir;
    return live;
}

static void serve_requests(LavWrapper *child) {
    const LavWrapper *parent = child->parent = live_parent(child->parent);
    LAV_EACH (attribute, parent->attributes)
        if (parent->thawed && lav_texts_have(child->arguments, lav_str(attribute->name)))
            parent->selection.fields.items[attribute->field].optional = false;
}

void lav_apply_frozen(LavBuild *b) {
    LAV_EACH (draft, b->drafts)
        if (!draft->wrapper->join && !lav_arena_failed(b->arena)) apply(b, draft->wrapper);
    if (lav_arena_failed(b->arena)) return;
    LAV_EACH (draft, b->drafts)
        if (draft->wrapper->parent) serve_requests(draft->wrapper);
    LAV_EACH (draft, b->drafts)
        if (draft->wrapper->thawed) draft->wrapper->fingerprint = lav_fingerprint(b->arena, b->model, draft->wrapper);
}

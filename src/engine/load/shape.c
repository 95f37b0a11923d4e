#include "engine/load/shape.h"

typedef struct {
    size_t attribute, column;
    bool in_key;
} Part;

typedef struct {
    const LavInstance *instance;
    LAV_VEC(Part) parts;
    bool has_key; /* its concept has one, and the wrapper all of it */
    LavStr *key_texts;
    LavBuf iri;

    /* In the current record. */
    size_t members;
    bool in_every_row; /* it exists, even in a row where all its columns are NULL */
    int64_t first_blank;
} Node;

typedef struct {
    const Node *from, *to;
} Edge;

struct LavShaper {
    const LavWrapper *wrapper;
    LavRowSink sink;
    LavConverter *converter;
    Node *nodes;
    LAV_VEC(Edge) edges; /* each related pair once */
    LavValue *row;
    int64_t next_blank;

    /* In the current record. */
    LavValues *values;
    size_t position; /* of the next row */
};

/* Rows */

static const LavValue missing = {.kind = LAV_VALUE_NULL};

static bool spell_iri(LavShaper *shaper, Node *node) {
    const LavConcept *concept = node->instance->concepts.items[0];
    LavArena *scratch = lav_converter_scratch(shaper->converter);
    for (size_t i = 0; i < concept->key.count; i++) {
        const LavAttribute *key = node->instance->key[i];
        node->key_texts[i] = lav_native_to_term(scratch, shaper->row[key->column], key->feature->datatype).text;
    }
    if (lav_arena_failed(scratch)) return false;
    node->iri.length = 0;
    lav_template_fill(&node->iri, concept->iri, node->key_texts);
    shaper->row[node->instance->iri_column] = (LavValue){.kind = LAV_VALUE_TEXT, .bytes = lav_buf_str(&node->iri)};
    return !node->iri.failed;
}

/* Puts one member into the row. False if there is no memory. */
static bool place(LavShaper *shaper, Node *node, size_t member) {
    size_t position = node->members > 1 ? member : shaper->position;
    bool exists = node->in_every_row, keyed = node->has_key;
    LAV_EACH (part, node->parts) {
        const LavValues *values = &shaper->values[part.attribute];
        size_t at = values->count > 1 ? position : 0;
        const LavValue *value = at < values->count ? &values->items[at] : &missing;
        shaper->row[part.column] = *value;
        if (value->kind != LAV_VALUE_NULL) {
            exists = true;
        } else if (part.in_key) {
            keyed = false;
        }
    }
    int64_t number = keyed ? 0 : node->first_blank + (int64_t)member;
    shaper->row[node->instance->node->column] =
        exists ? (LavValue){.kind = LAV_VALUE_INTEGER, .integer = number} : missing;

    if (node->instance->iri_column == LAV_NONE) return true;
    shaper->row[node->instance->iri_column] = missing;
    return !keyed || spell_iri(shaper, node);
}

/* The next row. With `edge`, it has the `pair`th pair of its ends' members. Other instances go round theirs. */
static LavStatus send_row(LavShaper *shaper, const Edge *edge, size_t pair, LavError **err) {
    bool empty = true;
    for (size_t i = 0; i < shaper->wrapper->instances.count; i++) {
        Node *node = &shaper->nodes[i];
        size_t member = node->members > 1 ? shaper->position % node->members : 0;
        if (edge && node == edge->from) member = pair / edge->to->members;
        if (edge && node == edge->to) member = pair % edge->to->members;
        if (!place(shaper, node, member)) return lav_fail_nomem(err);
        empty &= shaper->row[node->instance->node->column].kind == LAV_VALUE_NULL;
    }
    shaper->position++;
    return empty ? LAV_OK : shaper->sink.take(shaper->sink.context, shaper->row);
}

/* Records */

/* The first list in the key says how many there are. A list of another length could only be paired by guessing. */
static size_t count_members(LavShaper *shaper, const Node *node) {
    size_t key = LAV_NONE;
    LAV_EACH (part, node->parts)
        if (key == LAV_NONE && part.in_key && shaper->values[part.attribute].count > 1) key = part.attribute;
    if (key == LAV_NONE) return 1;
    size_t members = shaper->values[key].count;
    LAV_EACH (part, node->parts) {
        const LavValues *values = &shaper->values[part.attribute];
        if (values->list && values->count != members) lav_converter_unpair(shaper->converter, part.attribute, key);
    }
    return members;
}

static bool has_any_value(const LavShaper *shaper, const Node *node) {
    LAV_EACH (part, node->parts) {
        LAV_EACH (value, shaper->values[part.attribute])
            if (value.kind != LAV_VALUE_NULL) return true;
    }
    return false;
}

static size_t longest_list(const LavShaper *shaper) {
    size_t longest = 1;
    for (size_t i = 0; i < shaper->wrapper->attributes.count; i++)
        if (shaper->values[i].items && shaper->values[i].count > longest) longest = shaper->values[i].count;
    return longest;
}

LavStatus lav_shape(LavShaper *shaper, const LavRecord *record, LavError **err) {
    LAV_TRY(lav_convert(shaper->converter, record, &shaper->values, err));
    if (!shaper->values) return LAV_OK;
    bool has_lists = longest_list(shaper) > 1;
    for (size_t i = 0; i < shaper->wrapper->instances.count; i++) {
        Node *node = &shaper->nodes[i];
        node->members = has_lists ? count_members(shaper, node) : 1;
        node->in_every_row = !node->parts.count || (has_lists && node->members == 1 && has_any_value(shaper, node));
        node->first_blank = shaper->next_blank;
        shaper->next_blank += (int64_t)node->members;
    }
    shaper->position = 0;
    if (!has_lists) return send_row(shaper, NULL, 0, err);

    LAV_EACH (edge, shaper->edges) {
        if (edge.from->members == 1 || edge.to->members == 1) continue;
        for (size_t pair = 0; pair < edge.from->members * edge.to->members; pair++)
            LAV_TRY(send_row(shaper, &edge, pair, err));
    }
    for (size_t rows = longest_list(shaper); shaper->position < rows;) LAV_TRY(send_row(shaper, NULL, 0, err));
    return LAV_OK;
}

/* Documents */

static void free_buf(void *buf) {
    lav_buf_free(buf);
}

static void prepare_node(LavArena *arena, const LavWrapper *wrapper, const LavInstance *instance, Node *node) {
    size_t key_count = instance->concepts.items[0]->key.count, key_parts = 0;
    node->instance = instance;
    LAV_EACH (attribute, instance->attributes) {
        bool in_key = lav_vec_find(instance->key, key_count, attribute) < key_count;
        key_parts += in_key;
        LAV_PUSH(arena, &node->parts, (Part){LAV_INDEX_OF(wrapper->attributes, attribute), attribute->column, in_key});
    }
    node->has_key = key_count > 0 && key_parts == key_count;
    node->key_texts = LAV_NEW_ARRAY(arena, LavStr, key_count);
    lav_arena_own(arena, &node->iri, free_buf);
}

static bool relates(const Node *subject, const Node *object) {
    LAV_EACH (quad, subject->instance->node->quads)
        if (quad->object == object->instance->node) return true;
    return false;
}

LavShaper *lav_shaper_new(LavArena *arena, const LavWrapper *wrapper, LavRowSink sink) {
    LavShaper *shaper = LAV_NEW(arena, LavShaper);
    if (!shaper) return NULL;
    *shaper = (LavShaper){.wrapper = wrapper,
                          .sink = sink,
                          .converter = lav_converter_new(arena, wrapper),
                          .nodes = LAV_NEW_ARRAY(arena, Node, wrapper->instances.count),
                          .row = LAV_NEW_ARRAY(arena, LavValue, wrapper->columns.count)};
    if (!shaper->converter || !shaper->nodes) return NULL;
    LAV_EACH (instance, wrapper->instances) {
        Node *node = &shaper->nodes[instance_index];
        prepare_node(arena, wrapper, instance, node);
        for (const Node *earlier = shaper->nodes; earlier < node; earlier++)
            if (relates(earlier, node) || relates(node, earlier))
                LAV_PUSH(arena, &shaper->edges, (Edge){earlier, node});
    }
    return lav_arena_failed(arena) ? NULL : shaper;
}

void lav_shaper_start(LavShaper *shaper, const LavDocument *document, int64_t first_blank) {
    lav_converter_start(shaper->converter, document);
    shaper->next_blank = first_blank;
}

int64_t lav_shaper_finish(const LavShaper *shaper, LavArena *arena, LavUnreadables *out) {
    lav_converter_finish(shaper->converter, arena, out);
    return shaper->next_blank;
}

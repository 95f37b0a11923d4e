#include "base/ascii.h"
#include "engine/load/shaper.h"

/* Rows */

static const LavValue missing = {.kind = LAV_VALUE_NULL};

/* False if there is none, which is the fault of the key's first attribute. Lack of memory marks the scratch. */
static bool spell_iri(LavShaper *shaper, Node *node, size_t member) {
    const LavInstance *instance = node->instance;
    LavStr iri;
    if (lav_row_iri(&node->namer, instance, shaper->row, &iri)) {
        shaper->row[instance->iri_column] = lav_iri_cell(&node->namer, instance, iri);
        return true;
    }
    if (member >= node->members_seen && !lav_arena_failed(node->namer.scratch))
        lav_converter_refuse(shaper->converter, LAV_INDEX_OF(shaper->wrapper->attributes, instance->key[0]),
                             lav_refuse_iri(iri));
    return false;
}

/* Puts one member into the row. */
static void place(LavShaper *shaper, Node *node, size_t member) {
    size_t position = node->members > 1 ? member : shaper->position;
    bool exists = node->in_every_row, keyed = node->has_key;
    LAV_EACH (part, node->parts) {
        const LavValues *values = &shaper->values[part.attribute];
        size_t at = values->count == 1 ? 0 : shaper->chosen ? shaper->chosen[part.attribute] : position;
        const LavValue *value = at < values->count ? &values->items[at] : &missing;
        shaper->row[part.column] = *value;
        if (value->kind != LAV_VALUE_NULL) {
            exists |= part.is_fact;
        } else if (part.in_key) {
            keyed = false;
        }
    }
    if (node->instance->iri_column != LAV_NONE) {
        shaper->row[node->instance->iri_column] = missing;
        keyed = keyed && spell_iri(shaper, node, member);
        if (member >= node->members_seen) node->members_seen = member + 1;
    }
    LavValue *number = &shaper->row[node->instance->node->column];
    number->kind = keyed || (exists && !node->needs_key) ? LAV_VALUE_INTEGER : LAV_VALUE_NULL;
    number->integer = keyed ? 0 : node->first_blank + (int64_t)member;
}

LavStatus lav_shaper_send(LavShaper *shaper, const Edge *edge, size_t pair, LavError **err) {
    bool empty = true;
    for (size_t i = 0; i < shaper->wrapper->instances.count; i++) {
        Node *node = &shaper->nodes[i];
        size_t member = node->members > 1 ? shaper->position % node->members : 0;
        if (edge && node->leader == edge->from->leader) member = pair / edge->to->members;
        if (edge && node->leader == edge->to->leader) member = pair % edge->to->members;
        place(shaper, node, shaper->chosen ? lav_combine_member(shaper, node) : member);
        empty &= shaper->row[node->instance->node->column].kind == LAV_VALUE_NULL;
    }
    shaper->position++;
    LAV_TRY(lav_arena_status(lav_converter_scratch(shaper->converter), err));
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

/* Giving up a list that one node can't pair may change the count of another whose key has it. */
static void count_all_members(LavShaper *shaper) {
    for (bool changed = true; changed;) {
        changed = false;
        for (Node *node = shaper->nodes; node < shaper->nodes + shaper->wrapper->instances.count; node++) {
            size_t members = count_members(shaper, node);
            changed |= members != node->members;
            node->members = members;
        }
    }
}

static void share_leaders(LavShaper *shaper, const Node *node) {
    LAV_EACH (part, node->parts) {
        if (!part.owner || shaper->values[part.attribute].count == 1) continue;
        const Node *former = part.owner->leader;
        for (size_t i = 0; i < shaper->wrapper->instances.count; i++)
            if (shaper->nodes[i].leader == former) shaper->nodes[i].leader = node->leader;
    }
}

static bool has_any_value(const LavShaper *shaper, const Node *node) {
    LAV_EACH (part, node->parts) {
        LAV_EACH (value, shaper->values[part.attribute])
            if (part.is_fact && value.kind != LAV_VALUE_NULL) return true;
    }
    return false;
}

static size_t longest_list(const LavShaper *shaper) {
    size_t longest = 1;
    for (size_t i = 0; i < shaper->wrapper->attributes.count; i++)
        if (shaper->values[i].items && shaper->values[i].count > longest) longest = shaper->values[i].count;
    return longest;
}

/* See catalog/frozen.h. Such a record has one member of each node, as have those that it refers to. */
static LavStatus recall_blanks(LavShaper *shaper, const LavRecord *record, LavError **err) {
    const LavField *marks = &record->fields[shaper->wrapper->attributes.count];
    size_t count = shaper->wrapper->instances.count;
    for (size_t i = 0; i < marks->count && i < count; i++) {
        Node *node = &shaper->nodes[i];
        if (!marks->values[i].data) continue;
        int64_t distance = 0, most = (node->first_blank - shaper->first_blank) / (int64_t)count;
        for (size_t at = 0; at < marks->values[i].length && distance <= most; at++) {
            char digit = marks->values[i].data[at];
            distance = lav_ascii_is_digit(digit) ? 10 * distance + (digit - '0') : INT64_MAX;
        }
        if (distance > most)
            return lav_fail(err, LAV_ERR_SOURCE, ((LavWhere){shaper->document, record->line, 0}),
                            "Restore the file as it was frozen.", "the record continues one that is not there");
        node->first_blank -= distance * (int64_t)count;
        node->in_every_row = true;
    }
    return LAV_OK;
}

LavStatus lav_shape(LavShaper *shaper, const LavRecord *record, LavError **err) {
    LAV_TRY(lav_convert(shaper->converter, record, &shaper->values, err));
    if (!shaper->values) return LAV_OK;
    bool has_lists = longest_list(shaper) > 1;
    for (Node *node = shaper->nodes; node < shaper->nodes + shaper->wrapper->instances.count; node++) {
        node->members = 1;
        node->members_seen = 0;
        node->leader = node;
    }
    if (has_lists && shaper->chosen) LAV_TRY(lav_combine_count(shaper, record->line, err));
    if (has_lists && !shaper->chosen) count_all_members(shaper);
    for (size_t i = 0; i < shaper->wrapper->instances.count; i++) {
        Node *node = &shaper->nodes[i];
        if (has_lists) share_leaders(shaper, node);
        node->in_every_row = !node->has_facts || (has_lists && node->members == 1 && has_any_value(shaper, node));
        node->first_blank = shaper->next_blank;
        shaper->next_blank += (int64_t)node->members;
    }
    if (shaper->wrapper->thawed) LAV_TRY(recall_blanks(shaper, record, err));
    shaper->position = 0;
    if (!has_lists) return lav_shaper_send(shaper, NULL, 0, err);
    if (shaper->chosen) return lav_combine_send(shaper, err);

    LAV_EACH (edge, shaper->edges) {
        if (edge.from->members == 1 || edge.to->members == 1 || edge.from->leader == edge.to->leader) continue;
        for (size_t pair = 0; pair < edge.from->members * edge.to->members; pair++)
            LAV_TRY(lav_shaper_send(shaper, &edge, pair, err));
    }
    for (size_t rows = longest_list(shaper); shaper->position < rows;) LAV_TRY(lav_shaper_send(shaper, NULL, 0, err));
    return LAV_OK;
}

/* Documents */

static void prepare_node(LavArena *arena, LavShaper *shaper, const LavInstance *instance, Node *node) {
    const LavWrapper *wrapper = shaper->wrapper;
    size_t key_count = lav_instance_concept(instance)->key.count;
    node->instance = instance;
    LAV_EACH (attribute, wrapper->attributes) {
        Part part = {attribute_index, attribute->column, lav_vec_find(instance->key, key_count, attribute) < key_count,
                     .is_fact = attribute->feature != NULL};
        if (attribute->instance != instance && !part.in_key) continue;
        if (attribute->instance != instance)
            part.owner = &shaper->nodes[LAV_INDEX_OF(wrapper->instances, attribute->instance)];
        node->has_facts |= part.is_fact;
        LAV_PUSH(arena, &node->parts, part);
    }
    node->has_key = instance->node->has_key;
    node->needs_key = node->has_key && wrapper->needs_key;
    node->namer.linking = instance->node->space->link_digest ? wrapper->linking : NULL;
    node->namer.scratch = lav_converter_scratch(shaper->converter);
    lav_own_buf(arena, &node->namer.text);
}

static bool relates(const Node *subject, const Node *object) {
    LAV_EACH (quad, subject->instance->node->quads)
        if (quad->object == object->instance->node) return true;
    return false;
}

LavShaper *lav_shaper_new(LavArena *arena, const LavWrapper *wrapper, LavRowSink sink, const LavMonitor *monitor) {
    LavShaper *shaper = LAV_NEW(arena, LavShaper);
    if (!shaper) return NULL;
    *shaper = (LavShaper){.wrapper = wrapper,
                          .sink = sink,
                          .converter = lav_converter_new(arena, wrapper, monitor),
                          .nodes = LAV_NEW_ARRAY(arena, Node, wrapper->instances.count),
                          .row = LAV_NEW_ARRAY(arena, LavValue, wrapper->columns.count)};
    if (!shaper->converter || !shaper->nodes) return NULL;
    if (wrapper->combines) shaper->chosen = LAV_NEW_ARRAY(arena, size_t, wrapper->attributes.count);
    LAV_EACH (instance, wrapper->instances) {
        Node *node = &shaper->nodes[instance_index];
        prepare_node(arena, shaper, instance, node);
        for (const Node *earlier = shaper->nodes; earlier < node; earlier++)
            if (relates(earlier, node) || relates(node, earlier))
                LAV_PUSH(arena, &shaper->edges, (Edge){earlier, node});
    }
    return lav_arena_failed(arena) ? NULL : shaper;
}

void lav_shaper_start(LavShaper *shaper, const LavDocument *document, int64_t first_blank) {
    lav_converter_start(shaper->converter, document);
    shaper->first_blank = shaper->next_blank = first_blank;
    shaper->document = document->location;
}

int64_t lav_shaper_finish(const LavShaper *shaper, LavArena *arena, LavUnreadables *out) {
    lav_converter_finish(shaper->converter, arena, out);
    return shaper->next_blank;
}

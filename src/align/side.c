#include "align/side.h"

#include "align/statements.h"
#include "base/map.h"

/* Far more than fits in memory; it leaves room to count both ways of a relation in 32 bits. */
enum { MOST_ITEMS = 1 << 30, FIRST_SLOTS = 64 };

/* Unlike a LavMap's, it has no pointer: a side may have tens of millions of values. */
struct LavNameSlot {
    uint32_t hash, number; /* from 1, and 0 in a free slot */
};

static void free_names(LavNames *names) {
    free(names->texts.items);
    free(names->slots);
}

static void free_side(void *object) {
    LavSide *side = object;
    free_names(&side->instances);
    free_names(&side->attributes);
    free_names(&side->classes);
    free_names(&side->spellings);
    free(side->owners.items);
    free(side->hidden.items);
    free(side->values.items);
    free(side->relations.items);
    free(side->memberships.items);
    free(side->subclasses.items);
    lav_arena_free(side->arena);
}

LavSide *lav_side_new(LavArena *owner) {
    LavArena *arena = lav_arena_new();
    LavSide *side = arena ? LAV_NEW(arena, LavSide) : NULL;
    if (!side) {
        lav_arena_free(arena);
        return NULL;
    }
    side->arena = arena;
    return lav_arena_own(owner, side, free_side) ? side : NULL;
}

LavStatus lav_side_status(const LavSide *side, LavError **err) {
    return lav_arena_status(side->arena, err);
}

#define APPEND(side, list, ...)                                                                                        \
    ((list)->count < MOST_ITEMS && LAV_HEAP_PUSH(list, __VA_ARGS__) ? (void)0 : lav_arena_fail((side)->arena))

static uint32_t add_name(LavSide *side, LavNames *names, LavStr text) {
    APPEND(side, &names->texts, lav_str_copy(side->arena, text.data ? text : LAV_STR("")));
    return lav_arena_failed(side->arena) ? 0 : (uint32_t)names->texts.count - 1;
}

static bool grow_slots(LavNames *names) {
    size_t count = names->slot_count ? 2 * names->slot_count : FIRST_SLOTS;
    struct LavNameSlot *slots = LAV_HEAP_ARRAY(struct LavNameSlot, count);
    if (!slots) return false;
    for (size_t i = 0; i < names->slot_count; i++) {
        if (!names->slots[i].number) continue;
        size_t at = names->slots[i].hash & (count - 1);
        while (slots[at].number) at = (at + 1) & (count - 1);
        slots[at] = names->slots[i];
    }
    free(names->slots);
    names->slots = slots;
    names->slot_count = count;
    return true;
}

/* One text has another hash, and so another number, in each `scope`. */
static uint32_t find_or_add(LavSide *side, LavNames *names, uint32_t scope, LavStr text) {
    if (3 * names->used >= 2 * names->slot_count && !grow_slots(names)) lav_arena_fail(side->arena);
    if (lav_arena_failed(side->arena)) return 0;
    uint32_t hash = (uint32_t)lav_hash(0, text) + scope * 0x9E3779B1U;
    size_t mask = names->slot_count - 1, at = hash & mask;
    for (; names->slots[at].number; at = (at + 1) & mask) {
        uint32_t number = names->slots[at].number - 1;
        if (names->slots[at].hash == hash && lav_str_equal(names->texts.items[number], text)) return number;
    }
    uint32_t number = add_name(side, names, text);
    names->slots[at] = (struct LavNameSlot){hash, number + 1};
    names->used++;
    return number;
}

uint32_t lav_side_instance(LavSide *side, LavStr name) {
    return find_or_add(side, &side->instances, 0, name);
}

uint32_t lav_side_row(LavSide *side, LavStr name) {
    return add_name(side, &side->instances, name);
}

uint32_t lav_side_attribute(LavSide *side, LavStr name) {
    uint32_t attribute = find_or_add(side, &side->attributes, 0, name);
    if (attribute == side->hidden.count) APPEND(side, &side->hidden, false);
    return attribute;
}

void lav_side_hide(LavSide *side, uint32_t attribute) {
    if (attribute < side->hidden.count) side->hidden.items[attribute] = true;
}

void lav_side_add_value(LavSide *side, uint32_t instance, uint32_t attribute, LavStr text) {
    uint32_t spelling = find_or_add(side, &side->spellings, attribute, text);
    if (spelling == side->owners.count) APPEND(side, &side->owners, attribute);
    APPEND(side, &side->values, (LavSideStatement){instance, attribute, spelling});
}

void lav_side_add_relation(LavSide *side, uint32_t instance, uint32_t attribute, uint32_t other) {
    APPEND(side, &side->relations, (LavSideStatement){instance, attribute, other});
}

void lav_side_add_class(LavSide *side, uint32_t instance, LavStr name) {
    uint32_t class = find_or_add(side, &side->classes, 0, name);
    APPEND(side, &side->memberships, (LavMembership){instance, class});
}

void lav_side_add_subclass(LavSide *side, LavStr name, LavStr above) {
    uint32_t class = find_or_add(side, &side->classes, 0, name);
    uint32_t superclass = find_or_add(side, &side->classes, 0, above);
    APPEND(side, &side->subclasses, (LavSubclass){class, superclass});
}

uint32_t lav_side_instance_count(const LavSide *side) {
    return (uint32_t)side->instances.texts.count;
}

uint32_t lav_side_attribute_count(const LavSide *side) {
    return (uint32_t)side->attributes.texts.count;
}

LavStr lav_side_instance_name(const LavSide *side, uint32_t instance) {
    return side->instances.texts.items[instance];
}

LavStr lav_side_attribute_name(const LavSide *side, uint32_t attribute) {
    return side->attributes.texts.items[attribute];
}

LavStr lav_side_class_name(const LavSide *side, uint32_t class) {
    return side->classes.texts.items[class];
}

void lav_side_each_value(const LavSide *side, LavFactVisitor *visit, void *context) {
    LAV_EACH (value, side->values)
        visit(context, value.instance, value.attribute, side->spellings.texts.items[value.object]);
    LAV_EACH (relation, side->relations)
        visit(context, relation.instance, relation.attribute, lav_side_instance_name(side, relation.object));
}

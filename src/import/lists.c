/* References that give several values. */
#include "base/ascii.h"
#include "import/sources.h"

#define ADVICE "Point the iterator at the members of one of the lists."

static size_t count_lists(const LavStencil *stencil) {
    size_t count = 0;
    LAV_EACH (reference, stencil->references) count += reference->traits.list;
    return count;
}

static size_t lists_of_term(const LavTermMap *term) {
    return term ? count_lists(&term->text) + lists_of_term(term->language) + lists_of_term(term->datatype) : 0;
}

/* Whether its values would be paired with the keys of the subject, as those of a separate instance are not. */
static bool has_list_of_values(const LavPair *pair) {
    return pair->object && !lav_object_is_instance(pair->object) && lists_of_term(pair->object);
}

static bool has_clash(const LavTriplesMap *map) {
    LAV_EACH (pair, map->pairs)
        if (has_list_of_values(&pair)) return lists_of_term(map->subject) == 1;
    return false;
}

/* Whether the path is NAME[*]. */
static bool lists_members(const char *path) {
    size_t length = 0;
    while (lav_ascii_is_alphanumeric(path[length]) || path[length] == '_') length++;
    return length && strcmp(path + length, "[*]") == 0;
}

static const char *from_inside(LavArena *arena, const char *path) {
    bool is_signed = path[0] == '@' && (!path[1] || lav_ascii_is_one_of(path[1], ".["));
    return lav_or_empty(lav_format(arena, "^%s%s", is_signed ? "" : ".", path + is_signed));
}

/* Makes a record of each member of the subject's list, so that each gets all the values of the other lists. */
static void descend(LavArena *arena, LavTriplesMap *map) {
    LAV_EACH (list, map->subject->text.references) {
        if (!list->traits.list || !lists_members(list->path)) continue;
        LavReference *member = lav_memdup(arena, &(LavReference){.path = "@", .where = list->where}, sizeof *member);
        if (!member) return;
        map->source.records = lav_format(arena, "%s.%s", map->source.records, list->path);
        LAV_EACH (reference, map->references) reference->path = from_inside(arena, reference->path);
        map->subject->text.references.items[list_index] = member;
        return;
    }
}

static bool shares_its_records(const LavMapping *mapping, const LavTriplesMap *map) {
    LAV_EACH (child, mapping->maps)
        LAV_EACH (pair, child->pairs)
            if (pair.parent && !pair.conditions.count && (child == map || pair.parent == map)) return true;
    return false;
}

static const char *objection_to(const LavTriplesMap *map, const LavPair *pair) {
    if (pair->parent && pair->parent->left_out) return "the parent is left out, and so is this join";
    bool combines = lists_of_term(pair->object) + (has_list_of_values(pair) ? lists_of_term(map->subject) : 0) > 1;
    size_t in_child = lists_of_term(map->subject), in_parent = pair->parent ? lists_of_term(pair->parent->subject) : 0;
    LAV_EACH (condition, pair->conditions) {
        in_child += count_lists(&condition.child);
        in_parent += count_lists(&condition.parent);
    }
    if (!combines && in_child <= 1 && in_parent <= 1) return NULL;
    return "every combination of two lists has no equivalent, so this object is left out";
}

static void sift_pairs(LavArena *arena, LavMapping *mapping, LavTriplesMap *map) {
    size_t kept = 0;
    LAV_EACH (pair, map->pairs) {
        const char *objection = objection_to(map, &pair);
        if (objection) lav_mapping_omit(arena, mapping, (LavOmission){pair.where, map, objection, ADVICE});
        if (!objection) map->pairs.items[kept++] = pair;
    }
    map->pairs.count = kept;
}

void lav_mapping_settle_lists(LavArena *arena, LavMapping *mapping) {
    static const char combined[] = "every combination of two lists has no equivalent, so this triples map is left out";
    LAV_EACH (map, mapping->maps) {
        if (map->left_out) continue;
        map->left_out = lists_of_term(map->subject) > 1;
        if (map->left_out) lav_mapping_omit(arena, mapping, (LavOmission){map->subject->where, map, combined, ADVICE});
        if (map->source.formulation == LAV_SPEAKS_JSON && has_clash(map) && !shares_its_records(mapping, map))
            descend(arena, map);
    }
    LAV_EACH (map, mapping->maps)
        if (!map->left_out) sift_pairs(arena, mapping, map);
}

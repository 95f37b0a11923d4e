/* The rows of a record under lav:combine. Any choice of one value for each attribute is a true row, so it is enough to
 * go through the choices that one triple or one join depends on, while the other attributes keep their first values. */
#include "engine/load/shaper.h"

typedef bool Picks(const Part *part);

static bool is_key(const Part *part) {
    return part->in_key;
}

static bool is_key_or_joined(const Part *part) {
    return part->in_key || !part->is_fact;
}

static size_t count_choices(const LavShaper *shaper, const Node *node, Picks *picks) {
    size_t count = 1;
    LAV_EACH (part, node->parts)
        if (picks(&part)) count = lav_combinations(count, shaper->values[part.attribute].count);
    return count;
}

static bool has_in_key(const Node *node, size_t attribute) {
    LAV_EACH (part, node->parts)
        if (part.in_key && part.attribute == attribute) return true;
    return false;
}

/* Turns like an odometer, but for what is in the key of `apart`, which may be NULL. False when all are back at their
 * first values. */
static bool choose_next(LavShaper *shaper, const Node *node, Picks *picks, const Node *apart) {
    LAV_EACH (part, node->parts) {
        if (!picks(&part) || (apart && has_in_key(apart, part.attribute))) continue;
        size_t *chosen = &shaper->chosen[part.attribute];
        if (++*chosen < shaper->values[part.attribute].count) return true;
        *chosen = 0;
    }
    return false;
}

size_t lav_combine_member(const LavShaper *shaper, const Node *node) {
    size_t member = 0, stride = 1;
    LAV_EACH (part, node->parts) {
        if (!part.in_key) continue;
        member += stride * shaper->chosen[part.attribute];
        stride *= shaper->values[part.attribute].count;
    }
    return member;
}

/* The other lists of an instance need not meet, so they go side by side. */
static size_t longest_other(const LavShaper *shaper, const Node *node) {
    size_t longest = 1;
    LAV_EACH (part, node->parts)
        if (!is_key_or_joined(&part) && shaper->values[part.attribute].count > longest)
            longest = shaper->values[part.attribute].count;
    return longest;
}

static void choose_others(LavShaper *shaper, const Node *node, size_t position) {
    LAV_EACH (part, node->parts)
        if (!is_key_or_joined(&part)) shaper->chosen[part.attribute] = position % shaper->values[part.attribute].count;
}

static size_t count_rows(const LavShaper *shaper, const Node *node) {
    return lav_combinations(count_choices(shaper, node, is_key_or_joined), longest_other(shaper, node));
}

LavStatus lav_combine_count(LavShaper *shaper, unsigned line, LavError **err) {
    bool fits = true;
    for (Node *node = shaper->nodes; node < shaper->nodes + shaper->wrapper->instances.count; node++) {
        node->members = count_choices(shaper, node, is_key);
        fits &= count_rows(shaper, node) != SIZE_MAX;
    }
    LAV_EACH (edge, shaper->edges) fits &= lav_combinations(edge.from->members, edge.to->members) != SIZE_MAX;
    if (fits) return LAV_OK;
    return lav_fail(err, LAV_ERR_UNSUPPORTED, ((LavWhere){shaper->document, line, 0}),
                    "Point lav:records at the members of one of the lists.",
                    "the record's lists have over %d combinations in %s", LAV_MOST_COMBINATIONS,
                    shaper->wrapper->id.name);
}

static LavStatus send_instances(LavShaper *shaper, const Node *node, LavError **err) {
    for (size_t position = 0, count = longest_other(shaper, node); position < count; position++) {
        choose_others(shaper, node, position);
        do LAV_TRY(lav_shaper_send(shaper, NULL, 0, err));
        while (choose_next(shaper, node, is_key_or_joined, NULL));
    }
    choose_others(shaper, node, 0);
    return LAV_OK;
}

static LavStatus send_pairs(LavShaper *shaper, Edge edge, LavError **err) {
    do LAV_TRY(lav_shaper_send(shaper, NULL, 0, err));
    while (choose_next(shaper, edge.from, is_key, NULL) || choose_next(shaper, edge.to, is_key, edge.from));
    return LAV_OK;
}

LavStatus lav_combine_send(LavShaper *shaper, LavError **err) {
    for (const Node *node = shaper->nodes; node < shaper->nodes + shaper->wrapper->instances.count; node++)
        if (count_rows(shaper, node) > 1) LAV_TRY(send_instances(shaper, node, err));
    LAV_EACH (edge, shaper->edges)
        if (edge.from->members > 1 && edge.to->members > 1) LAV_TRY(send_pairs(shaper, edge, err));
    return LAV_OK;
}

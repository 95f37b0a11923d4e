#include "links/groups.h"

#include "catalog/links/linking.h"

typedef struct {
    const LavSource *source;
    const char *iri;
} Member;

/* A node of a union-find forest. Only a root's lists count. */
struct LavGroup {
    LavGroup *parent; /* NULL in a root */
    size_t size;
    LAV_VEC(Member) members;     /* one for each source that has any */
    LAV_VEC(LavEnds) rejections; /* of which `left` is in here */
};

static LavGroup *find_root(const LavGroups *groups, const char *iri) {
    LavGroup *group = lav_map_get(&groups->by_iri, lav_str(iri));
    while (group && group->parent) group = group->parent;
    return group;
}

const LavGroup *lav_group_of(const LavGroups *groups, const char *iri) {
    return find_root(groups, iri);
}

static const char *member_from(const LavGroup *group, const LavSource *source) {
    LAV_EACH (member, group->members)
        if (member.source == source) return member.iri;
    return NULL;
}

/* What the IRI becomes as its key follows the accepted links; NULL if it stays. */
static const char *followed(const LavGroups *groups, const char *iri) {
    LavNamer namer = {.linking = groups->census->request.model->linking, .scratch = groups->arena};
    LavStr name = lav_follow_iri(&namer, lav_str(iri));
    const char *other = lav_str_is(name, iri) ? NULL : lav_str_copy(groups->arena, name).data;
    lav_buf_free(&namer.text);
    return other;
}

static LavGroup *root_of(LavGroups *groups, const char *iri) {
    LavGroup *group = find_root(groups, iri);
    if (group || !(group = LAV_NEW(groups->arena, LavGroup))) return group;
    group->size = 1;
    LAV_EACH (part, groups->census->parts)
        if (lav_part_node(&part, iri)) LAV_PUSH(groups->arena, &group->members, (Member){part.source, iri});
    if (!lav_map_put(groups->arena, &groups->by_iri, lav_str(iri), group)) return NULL;
    const char *other = followed(groups, iri);
    if (other) lav_groups_join(groups, (LavEnds){.left = iri, .right = other});
    return find_root(groups, iri);
}

LavGroups lav_groups(LavArena *arena, const LavCensus *census) {
    LavGroups groups = {.arena = arena, .census = census};
    const LavLinking *linking = census->request.model->linking;
    if (!linking || !linking->holders.count) return groups;
    LAV_EACH (part, census->parts)
        LAV_EACH (node, part.nodes)
            if (node->concept && LAV_CONTAINS(linking->holders, node->concept->key_owner) && !node->is_blank)
                root_of(&groups, node->name.data);
    return groups;
}

/* The smaller goes second, so that trees stay flat and lists are seldom copied. */
static bool roots_of(LavGroups *groups, LavEnds ends, LavGroup **larger, LavGroup **smaller) {
    if (ends.attribute || !root_of(groups, ends.left)) return false;
    LavGroup *right = root_of(groups, ends.right), *left = find_root(groups, ends.left);
    if (!right) return false;
    *larger = left->size >= right->size ? left : right;
    *smaller = left->size >= right->size ? right : left;
    return true;
}

void lav_groups_join(LavGroups *groups, LavEnds ends) {
    LavGroup *larger, *smaller;
    if (!roots_of(groups, ends, &larger, &smaller) || larger == smaller) return;
    smaller->parent = larger;
    larger->size += smaller->size;
    LAV_EACH (member, smaller->members)
        if (!member_from(larger, member.source)) LAV_PUSH(groups->arena, &larger->members, member);
    LAV_EACH (rejection, smaller->rejections) LAV_PUSH(groups->arena, &larger->rejections, rejection);
}

static void add_rejection(LavGroups *groups, const char *from, const char *to) {
    LavGroup *group = root_of(groups, from);
    if (group) LAV_PUSH(groups->arena, &group->rejections, (LavEnds){.left = from, .right = to});
}

void lav_groups_keep_apart(LavGroups *groups, LavEnds ends) {
    if (ends.attribute) return;
    add_rejection(groups, ends.left, ends.right);
    add_rejection(groups, ends.right, ends.left);
}

void lav_groups_follow(LavGroups *groups, LavLinkList links) {
    LAV_EACH (link, links) {
        if (link->is_accepted) lav_groups_join(groups, link->ends);
        if (link->is_rejected) lav_groups_keep_apart(groups, link->ends);
    }
}

static LavClash clash_of(LavClashKind kind, const char *one, const char *other, const LavSource *source) {
    return strcmp(one, other) < 0 ? (LavClash){kind, one, other, source} : (LavClash){kind, other, one, source};
}

LavClash lav_groups_clash(LavGroups *groups, LavEnds ends) {
    LavGroup *larger, *smaller;
    if (!roots_of(groups, ends, &larger, &smaller)) return (LavClash){0};
    if (larger == smaller) return (LavClash){.kind = LAV_CLASH_ONE_ALREADY};
    LAV_EACH (rejection, smaller->rejections)
        if (find_root(groups, rejection.right) == larger)
            return clash_of(LAV_CLASH_REJECTED, rejection.left, rejection.right, NULL);
    LAV_EACH (member, smaller->members) {
        const char *rival = member_from(larger, member.source);
        if (rival) return clash_of(LAV_CLASH_SAME_SOURCE, member.iri, rival, member.source);
    }
    return (LavClash){0};
}

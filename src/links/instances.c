/* Which instances of two sources are the same. */
#include "links/groups.h"
#include "links/propose.h"
#include "links/shared_keys.h"
#include "links/wording.h"
#include "rewrite/walk/lookup.h"

typedef LAV_VEC(uint32_t) Numbers;

/* A side, and which of its instances are in each group. */
typedef struct {
    LavSourcePart *part;
    LavSourceSide source;
    LavMap by_group; /* Numbers */
} Party;

typedef struct {
    LavArena *arena; /* for these two sources */
    LavProposing *proposing;
    LavGroups groups;
    Party left, right;
    LavAlignSettings settings;
} Meeting;

/* What is known already */

static LavStr as_key(const LavGroup *const *group) {
    return (LavStr){(const char *)group, sizeof(const LavGroup *)};
}

static Numbers members(const Party *party, const LavGroup *group) {
    const Numbers *numbers = lav_map_get(&party->by_group, as_key(&group));
    return numbers ? *numbers : (Numbers){0};
}

static void list_members(const Meeting *m, Party *party) {
    typedef struct {
        Numbers numbers;
        const LavGroup *group;
    } Members;
    LAV_EACH (node, party->source.nodes) {
        const LavGroup *group = node->is_blank ? NULL : lav_group_of(&m->groups, node->name.data);
        if (!group) continue;
        Members *list = lav_map_get(&party->by_group, as_key(&group));
        if (!list && (list = LAV_NEW(m->arena, Members))) {
            list->group = group;
            lav_map_put(m->arena, &party->by_group, as_key(&list->group), list);
        }
        if (list) LAV_PUSH(m->arena, &list->numbers, (uint32_t)node_index);
    }
}

static void add_pairs(LavArena *arena, Numbers lefts, Numbers rights, LavPairs *out) {
    LAV_EACH (left, lefts)
        LAV_EACH (right, rights) LAV_PUSH(arena, out, (LavPair){left, right, 1});
}

/* Both sides have their nodes in the order of their names. */
static void note_same(Meeting *m) {
    size_t next = 0, count = m->right.source.nodes.count;
    const LavNode **others = m->right.source.nodes.items;
    LAV_EACH (node, m->left.source.nodes) {
        if (node->is_blank) continue;
        uint32_t number = (uint32_t)node_index;
        const LavGroup *group = lav_group_of(&m->groups, node->name.data);
        while (next < count && lav_str_compare(others[next]->name, node->name) < 0) next++;
        if (group) {
            add_pairs(m->arena, (Numbers){&number, 1, 1}, members(&m->right, group), &m->settings.same);
        } else if (next < count && lav_str_equal(others[next]->name, node->name)) {
            LAV_PUSH(m->arena, &m->settings.same, (LavPair){number, (uint32_t)next, 1});
        }
    }
}

static void note_different(Meeting *m) {
    LAV_EACH (link, m->proposing->linker->book.links) {
        if (!link->is_rejected || link->ends.attribute) continue;
        const LavGroup *one = lav_group_of(&m->groups, link->ends.left);
        const LavGroup *other = lav_group_of(&m->groups, link->ends.right);
        if (one == other) continue;
        add_pairs(m->arena, members(&m->left, one), members(&m->right, other), &m->settings.different);
        add_pairs(m->arena, members(&m->left, other), members(&m->right, one), &m->settings.different);
    }
}

static LavStatus note_known(Meeting *m, LavError **err) {
    const LavLinker *linker = m->proposing->linker;
    m->groups = lav_groups(m->arena, &linker->census);
    lav_groups_follow(&m->groups, linker->book.links);
    list_members(m, &m->left);
    list_members(m, &m->right);
    note_same(m);
    note_different(m);
    return lav_arena_status(m->arena, err);
}

/* What is found */

static bool is_wanted(const Meeting *m, const LavNode *left, const LavNode *right) {
    const LavLinkFilter *filter = m->proposing->filter;
    if (left->is_blank || right->is_blank || !left->concept || !right->concept) return false;
    const LavGroup *group = lav_group_of(&m->groups, left->name.data);
    if (lav_str_equal(left->name, right->name) || (group && group == lav_group_of(&m->groups, right->name.data)))
        return false;
    return lav_concepts_are_kin(left->concept, right->concept) &&
           (lav_filter_has_concept(filter, left->concept) || lav_filter_has_concept(filter, right->concept));
}

static LavStatus propose_pair(const Meeting *m, const LavAlignment *alignment, LavPair pair, LavArena *scratch,
                              LavError **err) {
    const LavNode *left = m->left.source.nodes.items[pair.left], *right = m->right.source.nodes.items[pair.right];
    LavEvidences evidence = {0};
    if (!is_wanted(m, left, right)) return LAV_OK;
    lav_arena_reset(scratch);
    LAV_TRY(lav_check_interrupt(m->settings.monitor, err));
    LAV_TRY(lav_alignment_explain(alignment, pair.left, pair.right, scratch, &evidence, err));
    const LavConcept *wider = lav_concept_is_a(left->concept, right->concept) ? right->concept : left->concept;
    const char *text = lav_evidence_text(scratch, &m->left.source, &m->right.source, evidence,
                                         lav_str_compare(left->name, right->name) > 0);
    lav_add_proposal(m->proposing, (LavEnds){.left = left->name.data, .right = right->name.data}, pair.score, text,
                     (LavProposal){NULL, m->left.part->source, m->right.part->source, wider->id.name});
    return lav_arena_status(scratch, err);
}

static LavStatus propose_pairs(const Meeting *m, const LavAlignment *alignment, LavError **err) {
    LavArena *scratch = lav_arena_new();
    LavStatus st = scratch ? LAV_OK : lav_fail_nomem(err);
    for (size_t i = 0; st == LAV_OK && i < alignment->instances.count; i++) {
        lav_progress(m->settings.monitor, "gathering the evidence", i, alignment->instances.count);
        st = propose_pair(m, alignment, alignment->instances.items[i], scratch, err);
    }
    lav_arena_free(scratch);
    return st;
}

/* Two sources */

static bool have_concept_to_link(const LavLinkFilter *filter, LavConcepts lefts, LavConcepts rights) {
    LAV_EACH (left, lefts) {
        LAV_EACH (right, rights) {
            bool is_chosen = lav_filter_has_concept(filter, left) || lav_filter_has_concept(filter, right);
            if (is_chosen && lav_concepts_are_kin(left, right)) return true;
        }
    }
    return false;
}

static void warn_of_omissions(const Meeting *m, const LavAlignment *alignment) {
    const char *left = m->left.part->source->name, *right = m->right.part->source->name;
    if (lav_passes_over_many(alignment))
        lav_warn(m->settings.monitor, LAV_OK, LAV_NOWHERE, "If a source has duplicates, --many proposes them all.",
                 "some likely links between %s and %s are left out", left, right);
    if (alignment->crowded)
        lav_warn(m->settings.monitor, LAV_OK, LAV_NOWHERE, NULL,
                 "%s and %s both have large groups of the same instance, and not all their links may be proposed", left,
                 right);
}

static LavStatus prepare(const Meeting *m, Party *party, LavConcepts others, LavError **err) {
    LAV_TRY(lav_census_read(&m->proposing->linker->census, party->part, LAV_DEPTH_FACTS, err));
    return lav_side_of_part(m->arena, party->part, others, &party->source, err);
}

static LavStatus meet(Meeting *m, LavError **err) {
    const LavModel *model = m->proposing->linker->model;
    LavConcepts lefts = lav_source_concepts(m->arena, model, m->left.part->source);
    LavConcepts rights = lav_source_concepts(m->arena, model, m->right.part->source);
    LavAlignment alignment;
    LAV_TRY(lav_arena_status(m->arena, err));
    if (!have_concept_to_link(m->proposing->filter, lefts, rights)) return LAV_OK;
    m->proposing->has_compared = true;
    LAV_TRY(prepare(m, &m->left, rights, err));
    LAV_TRY(prepare(m, &m->right, lefts, err));
    LAV_TRY(note_known(m, err));
    LAV_TRY(lav_align(m->arena, m->left.source.side, m->right.source.side, &m->settings, &alignment, err));
    LAV_TRY(lav_check_shared_keys(m->arena, &m->left.source, &m->right.source, m->settings.same, &alignment,
                                  m->settings.monitor, err));
    warn_of_omissions(m, &alignment);
    return propose_pairs(m, &alignment, err);
}

LavStatus lav_find_same_instances(LavProposing *p, LavError **err) {
    LavCensus *census = &p->linker->census;
    LavAlignSettings settings = {.many = p->many, .cutoff = p->filter->above, .monitor = p->linker->monitor};
    for (size_t i = 0; i < census->parts.count; i++) {
        for (size_t j = i + 1; j < census->parts.count; j++) {
            LavSourcePart *left = &census->parts.items[i], *right = &census->parts.items[j];
            if (!lav_source_is_readable(left->source) || !lav_source_is_readable(right->source)) continue;
            if (!lav_filter_has_sources(p->filter, left->source, right->source)) continue;
            Meeting m = {lav_arena_new(), p, .left = {.part = left}, .right = {.part = right}, .settings = settings};
            LavStatus st = m.arena ? meet(&m, err) : lav_fail_nomem(err);
            lav_arena_free(m.arena);
            LAV_TRY(st);
        }
    }
    return LAV_OK;
}

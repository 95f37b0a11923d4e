#include "links/propose.h"

#include "engine/load/assign.h"
#include "links/groups.h"
#include "links/save.h"

/* Every decision moves all scores a little, which is not worth a diff. */
#define NOTEWORTHY_SHIFT 0.02

LavReport *lav_proposal_report(void) {
    static const char *const columns[] = {"left", "right", "kind", "of", "proposed", "new"};
    return lav_report_new(columns, LAV_COUNT(columns));
}

void lav_add_proposal(LavProposing *p, LavEnds ends, double score, const char *evidence, LavProposal origin) {
    enum { STEPS = 1000 };
    if (!(origin.link = lav_link_new(p->arena, ends))) return;
    origin.link->score = round(score * STEPS) / STEPS;
    origin.link->evidence = lav_strdup(p->arena, evidence);
    LAV_PUSH(p->arena, &p->found, origin);
}

/* Storing. The files may have changed while we aligned, so only now do they have the last word. */

typedef struct {
    LavProposal origin;
    uint64_t proposed, fresh;
} Count;

typedef struct {
    LavProposing *proposing;
    LavArena *arena;
    LavOpenBook open;
    LavGroups groups;
    LavMap kept;            /* proposals, by key */
    LavLinkList attributes; /* those of them that are from attributes */
    LavChanges changes;
    LAV_VEC(Count) counts;
    size_t withdrawn;
} Storing;

static int by_score(const void *a, const void *b) {
    const LavProposal *one = a, *other = b;
    int order = LAV_COMPARE(other->link->score, one->link->score);
    if (!order) order = lav_str_compare(one->link->key, other->link->key);
    if (!order) order = strcmp(one->left->name, other->left->name);
    return order ? order : strcmp(one->right->name, other->right->name);
}

static int by_origin(const void *a, const void *b) {
    const LavProposal *one = &((const Count *)a)->origin, *other = &((const Count *)b)->origin;
    int order = LAV_COMPARE(one->link->ends.attribute != NULL, other->link->ends.attribute != NULL);
    if (!order) order = strcmp(one->left->name, other->left->name);
    if (!order) order = strcmp(one->right->name, other->right->name);
    return order ? order : strcmp(one->subject, other->subject);
}

static void count(Storing *s, LavProposal proposal, bool is_fresh) {
    Count one = {proposal, 1, is_fresh};
    for (size_t i = 0; i < s->counts.count; i++) {
        Count *known = &s->counts.items[i];
        if (by_origin(known, &one) != 0) continue;
        known->proposed++;
        known->fresh += is_fresh;
        return;
    }
    LAV_PUSH(s->arena, &s->counts, one);
}

static void change(Storing *s, const LavLinkRecord *link, bool is_dropped) {
    LavChange *change = lav_memdup(s->arena, &(LavChange){.link = *link, .is_dropped = is_dropped}, sizeof *change);
    if (change) LAV_PUSH(s->arena, &s->changes, change);
}

/* Within a wrapper, an attribute and a feature each get their best partner only. */
static bool has_better(const Storing *s, LavEnds ends) {
    LAV_EACH (better, s->attributes) {
        bool shares =
            lav_same_text(better->ends.attribute, ends.attribute) || lav_same_text(better->ends.right, ends.right);
        if (shares && lav_same_text(better->ends.left, ends.left)) return true;
    }
    return false;
}

static bool stands_for(const LavWrapper *wrapper, const LavWrapper *other) {
    if (!other || other == wrapper) return other != NULL;
    return other->source == wrapper->source && other->release != wrapper->release &&
           lav_fill_same_concepts(other, wrapper);
}

/* A new release has a new wrapper, and a renamed feature a new IRI, but the question is the same. */
static bool was_rejected(const Storing *s, LavEnds ends) {
    const LavModel *model = s->proposing->linker->model;
    LAV_EACH (known, s->open.book->links) {
        if (known->is_rejected && lav_same_text(known->ends.attribute, ends.attribute) &&
            lav_link_feature(model, known->ends.right) == lav_link_feature(model, ends.right) &&
            stands_for(lav_link_wrapper(model, ends), lav_link_wrapper(model, known->ends)))
            return true;
    }
    return false;
}

static LavStatus may_propose(Storing *s, const LavLinkRecord *link, bool *may, LavError **err) {
    if (!link->ends.attribute) {
        LavClashKind clash = lav_groups_clash(&s->groups, link->ends).kind;
        *may = clash != LAV_CLASH_ONE_ALREADY && clash != LAV_CLASH_REJECTED;
        return LAV_OK;
    }
    *may = false;
    if (has_better(s, link->ends) || was_rejected(s, link->ends)) return LAV_OK;
    return lav_book_would_load(&s->open, link, may, err);
}

static LavStatus keep(Storing *s, LavProposal proposal, LavError **err) {
    LavLinkRecord *link = proposal.link;
    const LavLinkRecord *old = lav_book_link(s->open.book, link->key);
    bool may;
    if (lav_map_get(&s->kept, link->key) || (old && lav_link_state(old) != LAV_LINK_PROPOSED)) return LAV_OK;
    LAV_TRY(may_propose(s, link, &may, err));
    if (!may) return LAV_OK;
    lav_map_put(s->arena, &s->kept, link->key, link);
    if (link->ends.attribute) LAV_PUSH(s->arena, &s->attributes, link);
    count(s, proposal, !old);
    bool is_as_good =
        old && fabs(old->score - link->score) < NOTEWORTHY_SHIFT && lav_same_text(old->evidence, link->evidence);
    if (!is_as_good) change(s, link, false);
    return LAV_OK;
}

static void withdraw_others(Storing *s) {
    LAV_EACH (old, s->open.book->links) {
        if (lav_link_state(old) != LAV_LINK_PROPOSED || old->is_by_hand || lav_map_get(&s->kept, old->key)) continue;
        if (!lav_filter_has_link(s->arena, s->proposing->linker, s->proposing->filter, old)) continue;
        change(s, old, true);
        s->withdrawn++;
    }
}

static void report_counts(const Storing *s, LavReport *report) {
    LAV_SORT(s->counts, by_origin);
    LAV_EACH (count, s->counts) {
        lav_report_text(report, count.origin.left->name);
        lav_report_text(report, count.origin.right->name);
        lav_report_text(report, count.origin.link->ends.attribute ? "attribute" : "instance");
        lav_report_text(report, count.origin.subject);
        lav_report_count(report, count.proposed);
        lav_report_count(report, count.fresh);
    }
}

static LavStatus store(LavProposing *p, LavReport *report, LavError **err) {
    LavLinker *linker = p->linker;
    Storing s = {.proposing = p, .arena = p->arena, .groups = lav_groups(p->arena, &linker->census)};
    LAV_TRY(lav_book_open(p->arena, &linker->book, LAV_LOCK_EXCLUSIVE, &s.open, err));
    lav_groups_follow(&s.groups, linker->book.links);
    LAV_SORT(p->found, by_score);
    LAV_EACH (proposal, p->found) LAV_TRY(keep(&s, proposal, err));
    withdraw_others(&s);
    LAV_TRY(lav_arena_status(p->arena, err));
    LAV_TRY(lav_book_save(&s.open, s.changes, err));
    report_counts(&s, report);
    if (s.withdrawn)
        lav_warn(linker->monitor, LAV_OK, LAV_NOWHERE, NULL, "%zu earlier %s withdrawn", s.withdrawn,
                 s.withdrawn == 1 ? "proposal is" : "proposals are");
    return LAV_OK;
}

static void warn_of_unreadable(const LavProposing *p) {
    LAV_EACH (source, p->linker->model->sources) {
        bool is_chosen = p->filter->sources.count < 2 || LAV_CONTAINS(p->filter->sources, source);
        if (is_chosen && !lav_source_is_readable(source))
            lav_warn(p->linker->monitor, LAV_ERR_MAPPING, LAV_NOWHERE, NULL,
                     "source %s is left out, because one of its wrappers has no lav:location", source->name);
    }
}

LavStatus lav_propose(LavProposing *p, LavReport *report, LavError **err) {
    LAV_TRY(lav_book_read(&p->linker->book, err));
    warn_of_unreadable(p);
    if (p->filter->kind != LAV_LINK_ATTRIBUTES) LAV_TRY(lav_find_same_instances(p, err));
    if (p->filter->kind != LAV_LINK_INSTANCES) LAV_TRY(lav_find_features(p, err));
    LAV_TRY(lav_arena_status(p->arena, err));
    if (!p->has_compared)
        lav_warn(p->linker->monitor, LAV_ERR_MAPPING, LAV_NOWHERE,
                 "Links join sources that fill the same concept; `lavish show` says which do.",
                 "there are no two sources to compare");
    return p->found.count || p->linker->book.links.count ? store(p, report, err) : LAV_OK;
}

#include "links/decide.h"

#include "links/flag.h"
#include "links/following.h"
#include "links/save.h"

enum { MOST_NAMED = 10 };

typedef struct {
    const LavLinkRecord *link;
    LavFlag flag;
    bool is_left_out;
} Doubt;

typedef struct {
    LavArena *arena;
    LavLinker *linker;
    const LavDecision *decision;
    LavMap chosen;    /* by key */
    LavGroups groups; /* as the other links, and those decided so far, make them */
    LavChanges changes;
    LAV_VEC(Doubt) doubts;
    LavDecided *decided;
} Deciding;

static bool stays_as_it_is(const Deciding *d, const LavLinkRecord *link) {
    LavLinkState verdict = d->decision->verdict;
    return link->is_accepted == (verdict == LAV_LINK_ACCEPTED) && link->is_rejected == (verdict == LAV_LINK_REJECTED);
}

static void change(Deciding *d, const LavLinkRecord *link) {
    LavChange *change = LAV_NEW(d->arena, LavChange);
    if (!change) return;
    change->link = *link;
    change->link.is_accepted = d->decision->verdict == LAV_LINK_ACCEPTED;
    change->link.is_rejected = d->decision->verdict == LAV_LINK_REJECTED;
    LAV_PUSH(d->arena, &d->changes, change);
    d->decided->changed++;
}

static void leave_out(Deciding *d, const LavLinkRecord *link, LavFlag flag) {
    LAV_PUSH(d->arena, &d->doubts, (Doubt){link, flag, true});
    d->decided->left_out++;
    if (link->is_rejected) lav_groups_keep_apart(&d->groups, link->ends);
}

static LavStatus refuse(const Deciding *d, const LavLinkRecord *link, LavFlag flag, const char *hint, LavError **err) {
    const char *why = lav_flag_text(d->arena, d->linker->model, flag, false);
    LAV_TRY(lav_arena_status(d->arena, err));
    return lav_fail(err, LAV_ERR_MAPPING, LAV_NOWHERE, hint, "link %.*s cannot be %s: it %s", LAV_SHORT_ID, link->id,
                    lav_state_name(d->decision->verdict), why);
}

/* Accepting */

static const char *advise_accepting(const Deciding *d, const LavLinkRecord *link, LavFlag flag) {
    bool is_stale = lav_book_link(&d->linker->book, link->key) && lav_link_state(link) == LAV_LINK_PROPOSED;
    if (flag.fault) return is_stale ? "The proposal is out of date. `lavish links propose` withdraws it." : NULL;
    const LavLinkRecord *pair = lav_link_new(d->arena, (LavEnds){.left = flag.clash.one, .right = flag.clash.other});
    return pair ? lav_format(d->arena, "If those are the same after all, accept link %.*s too.", LAV_SHORT_ID, pair->id)
                : NULL;
}

static LavStatus accept(Deciding *d, const LavLinkRecord *link, LavError **err) {
    const LavDecision *decision = d->decision;
    LavLinkRecord proposal = {.ends = link->ends};
    LavFlag flag = {.clash = lav_groups_clash(&d->groups, link->ends)};
    if (flag.clash.kind != LAV_CLASH_ONE_ALREADY) flag.fault = lav_link_fault(d->arena, d->linker, &proposal);
    bool is_barred = flag.fault || flag.clash.kind == LAV_CLASH_REJECTED;
    bool merges = flag.clash.kind == LAV_CLASH_SAME_SOURCE;
    if (is_barred && !decision->filter) return refuse(d, link, flag, advise_accepting(d, link, flag), err);
    if (is_barred || (merges && decision->filter && !decision->force)) {
        leave_out(d, link, flag);
        return LAV_OK;
    }
    if (merges) LAV_PUSH(d->arena, &d->doubts, (Doubt){link, flag, false});
    lav_groups_join(&d->groups, link->ends);
    change(d, link);
    return LAV_OK;
}

/* Rejecting */

static const char *advise_rejecting(const Deciding *d, const LavLinkRecord *link) {
    const LavGroup *group = lav_group_of(&d->groups, link->ends.left);
    LavBuf hint = {0};
    size_t count = 0;
    lav_buf_puts(&hint, "Reject with it those of these that are wrong too:");
    LAV_EACH (other, d->linker->book.links) {
        if (!other->is_accepted || other->ends.attribute || lav_map_get(&d->chosen, other->key)) continue;
        if (lav_group_of(&d->groups, other->ends.left) != group) continue;
        if (++count <= MOST_NAMED) lav_buf_printf(&hint, " %.*s", LAV_SHORT_ID, other->id);
    }
    lav_buf_puts(&hint, count > MOST_NAMED ? " and more." : ".");
    const char *text = lav_buf_finish(&hint, d->arena);
    return count ? text : "First reject a link between the instances that their keys hold.";
}

static LavStatus reject(Deciding *d, const LavLinkRecord *link, LavError **err) {
    LavFlag flag = {.clash = lav_groups_clash(&d->groups, link->ends)};
    if (flag.clash.kind != LAV_CLASH_ONE_ALREADY) {
        change(d, link);
    } else if (d->decision->filter) {
        leave_out(d, link, flag);
    } else {
        return refuse(d, link, flag, advise_rejecting(d, link), err);
    }
    return LAV_OK;
}

/* Both */

static void warn_of_doubts(const Deciding *d) {
    const LavMonitor *monitor = d->linker->monitor;
    bool may_force = false;
    LAV_EACH (doubt, d->doubts) {
        may_force |= doubt.is_left_out && !doubt.flag.fault && doubt.flag.clash.kind == LAV_CLASH_SAME_SOURCE;
        const char *why =
            doubt_index < MOST_NAMED ? lav_flag_text(d->arena, d->linker->model, doubt.flag, false) : NULL;
        if (why)
            lav_warn(monitor, LAV_ERR_MAPPING, LAV_NOWHERE, NULL, "link %.*s %s%s", LAV_SHORT_ID, doubt.link->id,
                     doubt.is_left_out ? "is left out: it " : "", why);
    }
    if (d->doubts.count > MOST_NAMED)
        lav_warn(monitor, LAV_ERR_MAPPING, LAV_NOWHERE, "`lavish links list --all` shows them.",
                 "%zu more links are flagged", d->doubts.count - MOST_NAMED);
    if (may_force)
        lav_warn(monitor, LAV_OK, LAV_NOWHERE, NULL,
                 "to merge instances of one source, accept such a link by its id, or give --force");
}

static LavStatus judge(Deciding *d, LavLinkList links, LavError **err) {
    LavLinkList others = {0};
    LAV_EACH (link, links)
        if (!stays_as_it_is(d, link)) lav_map_put(d->arena, &d->chosen, link->key, link);
    LAV_EACH (link, d->linker->book.links)
        if (!lav_map_get(&d->chosen, link->key)) LAV_PUSH(d->arena, &others, link);
    d->groups = lav_groups(d->arena, &d->linker->census);
    lav_groups_follow(&d->groups, others);
    LAV_TRY(lav_arena_status(d->arena, err));
    LAV_EACH (link, links) {
        if (stays_as_it_is(d, link)) {
            d->decided->unchanged++;
        } else if (d->decision->verdict == LAV_LINK_PROPOSED) {
            change(d, link);
        } else {
            LAV_TRY((d->decision->verdict == LAV_LINK_ACCEPTED ? accept : reject)(d, link, err));
        }
    }
    return lav_arena_status(d->arena, err);
}

static LavStatus check_states(LavLinkList links, LavLinkState was, LavError **err) {
    LAV_EACH (link, links)
        if (was != LAV_LINK_ANY_STATE && lav_link_state(link) != was)
            return lav_fail(err, LAV_ERR_CONFLICT, LAV_NOWHERE, "Look at it again before you decide.",
                            "link %.*s is %s now, not %s", LAV_SHORT_ID, link->id, lav_state_name(lav_link_state(link)),
                            lav_state_name(was));
    return LAV_OK;
}

LavStatus lav_decide(LavArena *arena, LavLinker *linker, const LavDecision *decision, LavDecided *out, LavError **err) {
    Deciding d = {arena, linker, decision, .decided = out};
    LavDepth depth = decision->verdict == LAV_LINK_ACCEPTED ? LAV_DEPTH_CONCEPTS : LAV_DEPTH_UNREAD;
    LavOpenBook open;
    LavLinkList links;
    *out = (LavDecided){0};
    LAV_TRY(lav_book_open(arena, &linker->book, LAV_LOCK_EXCLUSIVE, &open, err));
    LAV_TRY(decision->filter ? lav_choose_links(arena, linker, decision->filter, depth, &links, err)
                             : lav_find_links(arena, linker, decision->names, depth, &links, err));
    LAV_TRY(check_states(links, decision->was, err));
    LAV_TRY(judge(&d, links, err));
    LAV_TRY(lav_check_following(arena, linker, d.changes, err));
    LAV_TRY(lav_book_save(&open, d.changes, err));
    warn_of_doubts(&d);
    return LAV_OK;
}

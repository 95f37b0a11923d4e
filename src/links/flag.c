#include "links/flag.h"

#include "rewrite/walk/lookup.h"

static const char *attribute_fault(LavArena *arena, const LavModel *model, LavEnds ends) {
    const LavAttribute *attribute = lav_link_attribute(model, ends);
    const LavFeature *feature = lav_link_feature(model, ends.right);
    if (!attribute) return "has an attribute that is gone";
    if (!feature) return "has a feature that is gone";
    if (!attribute->feature || attribute->feature == feature) return NULL;
    return lav_format(arena, "has an attribute that fills %s", attribute->feature->id.name);
}

static const char *instance_fault(LavArena *arena, const LavCensus *census, LavEnds ends) {
    const LavNode *left = lav_census_node(census, ends.left, NULL), *right = lav_census_node(census, ends.right, NULL);
    if (!left || !right) return "has an instance that no source has";
    if (!left->concept || !right->concept || lav_concepts_are_kin(left->concept, right->concept)) return NULL;
    return lav_format(arena, "joins the concepts %s and %s", left->concept->id.name, right->concept->id.name);
}

const char *lav_link_fault(LavArena *arena, const LavLinker *linker, const LavLinkRecord *link) {
    if (lav_link_state(link) == LAV_LINK_REJECTED) return NULL;
    if (link->is_rejected) return "is both accepted and rejected";
    return link->ends.attribute ? attribute_fault(arena, linker->model, link->ends)
                                : instance_fault(arena, &linker->census, link->ends);
}

typedef struct {
    const LavLinker *linker;
    LavLinkList by_score;
    LavGroups groups;
    LavMap flags;
} Flagging;

static void note(Flagging *f, const LavLinkRecord *link, LavFlag flag) {
    LavArena *arena = f->groups.arena;
    const LavFlag *kept = flag.fault || flag.clash.kind ? lav_memdup(arena, &flag, sizeof flag) : NULL;
    if (kept) lav_map_put(arena, &f->flags, link->key, kept);
}

/* Of accepted links that clash, the weakest is blamed. */
static void flag_accepted(Flagging *f) {
    LAV_EACH (link, f->by_score) {
        if (!link->is_accepted) continue;
        LavFlag flag = {.clash = lav_groups_clash(&f->groups, link->ends),
                        .fault = lav_link_fault(f->groups.arena, f->linker, link)};
        if (flag.clash.kind == LAV_CLASH_ONE_ALREADY) flag.clash.kind = LAV_CLASH_NONE;
        note(f, link, flag);
        lav_groups_join(&f->groups, link->ends);
    }
}

static void flag_others(Flagging *f) {
    LAV_EACH (link, f->by_score) {
        if (link->is_accepted) continue;
        LavFlag flag = {.clash = lav_groups_clash(&f->groups, link->ends),
                        .fault = lav_link_fault(f->groups.arena, f->linker, link)};
        if (!link->is_rejected || flag.clash.kind == LAV_CLASH_ONE_ALREADY) note(f, link, flag);
    }
}

/* As accepting them all would go. */
static void flag_later_clashes(Flagging *f) {
    LAV_EACH (link, f->by_score) {
        if (lav_link_state(link) != LAV_LINK_PROPOSED || lav_map_get(&f->flags, link->key)) continue;
        LavClash clash = lav_groups_clash(&f->groups, link->ends);
        if (clash.kind == LAV_CLASH_NONE) lav_groups_join(&f->groups, link->ends);
        if (clash.kind > LAV_CLASH_ONE_ALREADY) note(f, link, (LavFlag){.clash = clash, .is_after_better = true});
    }
}

LavMap lav_flag_links(LavArena *arena, const LavLinker *linker, LavLinkList links) {
    Flagging f = {.linker = linker, .groups = lav_groups(arena, &linker->census)};
    LAV_EACH (link, linker->book.links) {
        if (lav_link_state(link) != LAV_LINK_PROPOSED) LAV_PUSH(arena, &f.by_score, link);
        if (link->is_rejected) lav_groups_keep_apart(&f.groups, link->ends);
    }
    LAV_EACH (link, links)
        if (lav_link_state(link) == LAV_LINK_PROPOSED) LAV_PUSH(arena, &f.by_score, link);
    lav_sort_by_score(f.by_score);
    flag_accepted(&f);
    flag_others(&f);
    flag_later_clashes(&f);
    return f.flags;
}

const char *lav_flag_text(LavArena *arena, const LavModel *model, LavFlag flag, bool brief) {
    LavClash clash = flag.clash;
    if (flag.fault || clash.kind == LAV_CLASH_NONE) return flag.fault;
    if (clash.kind == LAV_CLASH_ONE_ALREADY) return "follows from accepted links";
    LavBuf text = {0};
    if (clash.kind == LAV_CLASH_SAME_SOURCE) {
        lav_buf_printf(&text, "merges two instances of %s", clash.source->name);
    } else {
        lav_buf_puts(&text, "joins a rejected pair");
    }
    if (!brief)
        lav_buf_printf(&text, " (%s and %s)", lav_link_name(arena, model, clash.one),
                       lav_link_name(arena, model, clash.other));
    if (flag.is_after_better) lav_buf_puts(&text, " after better proposals");
    return lav_buf_finish(&text, arena);
}

#include "links/following.h"

#include "catalog/links/settle.h"

typedef struct {
    LavArena *arena;
    const LavLinker *linker;
    LavConcepts holders;
} Checking;

static LavLinkList links_after(const Checking *c, LavChanges changes) {
    LavLinkList links = {0};
    LavMap changed = {0};
    LAV_EACH (change, changes) {
        lav_map_put(c->arena, &changed, change->link.key, change);
        LAV_PUSH(c->arena, &links, &change->link);
    }
    LAV_EACH (link, c->linker->book.links)
        if (!lav_map_get(&changed, link->key)) LAV_PUSH(c->arena, &links, link);
    return links;
}

/* Those of the rejected links whose ends the accepted ones make one. */
static LavStatus find_contradicted(const Checking *c, LavLinkList links, LavLinkList *out, LavError **err) {
    LavSamePairs accepted = {0};
    LavLinkList rejected = {0};
    LAV_EACH (link, links) {
        if (link->ends.attribute) continue;
        if (link->is_accepted) LAV_PUSH(c->arena, &accepted, (LavSamePair){link->ends.left, link->ends.right, false});
        if (link->is_rejected) LAV_PUSH(c->arena, &rejected, link);
    }
    if (!rejected.count || lav_arena_failed(c->arena)) return lav_arena_status(c->arena, err);
    LavLinking linking = {.holders = c->holders};
    LAV_TRY(lav_links_settle(c->arena, c->linker->model, accepted, c->linker->monitor, &linking, NULL, err));
    LavNamer namer = {.linking = &linking, .scratch = c->arena};
    LAV_EACH (link, rejected) {
        LavStr left = lav_str_copy(c->arena, lav_name_of(&namer, lav_str(link->ends.left)));
        if (lav_str_equal(left, lav_name_of(&namer, lav_str(link->ends.right)))) LAV_PUSH(c->arena, out, link);
    }
    lav_buf_free(&namer.text);
    return lav_arena_status(c->arena, err);
}

static LavStatus refuse(const Checking *c, const LavLinkRecord *link, LavError **err) {
    const LavModel *model = c->linker->model;
    const char *hint =
        lav_format(c->arena, "Accept link %.*s, or reject a link between the instances that their keys hold.",
                   LAV_SHORT_ID, link->id);
    return lav_fail(err, LAV_ERR_MAPPING, LAV_NOWHERE, hint,
                    "the keys of %s and %s would make them one, though that link is rejected",
                    lav_link_name(c->arena, model, link->ends.left), lav_link_name(c->arena, model, link->ends.right));
}

LavStatus lav_check_following(LavArena *arena, const LavLinker *linker, LavChanges changes, LavError **err) {
    Checking c = {arena, linker, lav_key_holders(arena, linker->model)};
    LavLinkList before = {0}, after = {0};
    if (c.holders.count && changes.count) LAV_TRY(find_contradicted(&c, links_after(&c, changes), &after, err));
    if (after.count) LAV_TRY(find_contradicted(&c, linker->book.links, &before, err));
    LAV_EACH (link, after)
        if (!LAV_CONTAINS(before, link)) return refuse(&c, link, err);
    return lav_arena_status(arena, err);
}

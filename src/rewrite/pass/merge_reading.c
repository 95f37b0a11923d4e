/* Which feeds of a virtual merged table have a say in the rows and columns that one scan needs. */
#include "rewrite/pass/merge_forms.h"

static size_t count_claims(const LavRel *scan, const LavDef *def) {
    return lav_merge_column(scan, def)->claims.count;
}

static const LavDef *find_leader(const LavRel *scan, LavScalars conditions) {
    const LavDef *leader = NULL;
    for (const LavDef *def = scan->defs.items; def < scan->defs.items + scan->defs.count; def++) {
        if (def->field < scan->table->key_count || (leader && count_claims(scan, leader) <= count_claims(scan, def)))
            continue;
        LAV_EACH (condition, conditions)
            if (lav_rejects_null(condition, def->column)) leader = def;
    }
    return leader;
}

/* A node without a key is in one feed alone. */
static bool may_matter(const LavMergeReading *r, bool any_has_key, const LavVirtualFeed *feed) {
    return (any_has_key && feed->node->has_key) || LAV_CONTAINS(r->leading, feed);
}

/* Up to where each leading feed has given a value. Where claims can't differ, those may be all that it takes. */
static LavVirtualClaims claims_that_matter(LavBuilder *b, const LavMergeReading *r, const LavVirtualColumn *column) {
    LavVirtualClaims heard = {0}, sure = {0};
    bool any_has_key = false;
    LAV_EACH (feed, r->leading) any_has_key |= feed->node->has_key;
    LAV_EACH (claim, column->claims) {
        bool is_repeat = heard.count && heard.items[heard.count - 1].feed == claim.feed;
        if (is_repeat || !may_matter(r, any_has_key, claim.feed) || lav_builder_step_stopped(b)) continue;
        LAV_PUSH(b->arena, &heard, claim);
        if (claim.complete && LAV_CONTAINS(r->leading, claim.feed)) LAV_PUSH(b->arena, &sure, claim);
        if (sure.count == r->leading.count) return column->unanimous ? sure : heard;
    }
    return heard;
}

static LavVirtualClaims claims_of_key(LavBuilder *b, const LavMergeReading *r, size_t part) {
    LavVirtualClaims claims = {0};
    LAV_EACH (feed, r->leading)
        LAV_PUSH(b->arena, &claims, (LavVirtualClaim){.feed = feed, .value = lav_scalar_at(feed->key, part)});
    return claims;
}

/* Newest first, as most claims are. */
static int compare_feeds(const void *a, const void *b) {
    const LavMaker *x = (*(const LavVirtualFeed *const *)a)->node, *y = (*(const LavVirtualFeed *const *)b)->node;
    return x->wrapper != y->wrapper ? LAV_COMPARE(y->wrapper->index, x->wrapper->index)
                                    : LAV_COMPARE(x->column, y->column);
}

LavMergeReading lav_read_merge(LavBuilder *b, const LavRel *scan, LavScalars conditions) {
    LavMergeReading r = {scan, .leader = find_leader(scan, conditions)};
    if (r.leader) {
        LAV_EACH (claim, lav_merge_column(scan, r.leader)->claims) LAV_PUSH_NEW(b->arena, &r.leading, claim.feed);
    } else {
        r.leading = scan->table->merge->feeds;
    }
    LAV_EACH (feed, r.leading) LAV_PUSH(b->arena, &r.feeds, feed);
    LAV_EACH (def, scan->defs) {
        LavVirtualClaims claims = def.field < scan->table->key_count
                                      ? claims_of_key(b, &r, def.field)
                                      : claims_that_matter(b, &r, lav_merge_column(scan, &def));
        LAV_EACH (claim, claims) LAV_PUSH_NEW(b->arena, &r.feeds, claim.feed);
        LAV_PUSH(b->arena, &r.claims, claims);
    }
    LAV_SORT(r.feeds, compare_feeds);
    return r;
}

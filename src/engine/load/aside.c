#include "engine/load/aside.h"

#include "engine/load/kept.h"

typedef struct {
    LavArena *arena;
    LavCache *cache;
    const LavAssignJob *job;
    const LavAssignment *assignment;
    LavAsideCause cause;
} Keeper;

/* From each location of the source that is read, to this wrapper if it has rows from there, and else to another. */
static LavMap find_readers(const Keeper *k, const LavWrapper *wrapper) {
    LavMap readers = {0};
    LAV_EACH (other, wrapper->source->wrappers) {
        LAV_EACH (document, k->assignment->documents[other->index])
            if (other == wrapper || !lav_map_get(&readers, lav_str(document.location)))
                lav_map_put(k->arena, &readers, lav_str(document.location), other);
    }
    LAV_EACH (stray, k->assignment->strays[wrapper->index])
        if (!stray.loss) lav_map_put(k->arena, &readers, lav_str(stray.location), k);
    return readers;
}

/* A file that has left a series was most likely meant to. */
static LavShares find_threatened(const Keeper *k, const LavWrapper *wrapper, const LavAccount *account) {
    LavMap readers = find_readers(k, wrapper);
    bool keeps_vanished = k->cause == LAV_ASIDE_UNREAD || !k->assignment->documents[wrapper->index].count;
    LavShares threatened = {0};
    LAV_EACH (share, account->shares) {
        const void *reader = lav_map_get(&readers, lav_str(share.location));
        if (k->cause == LAV_ASIDE_UNREAD && !lav_is_local_location(share.location)) continue; /* its copy stays */
        if (share.rows && reader != wrapper && (reader || keeps_vanished)) LAV_PUSH(k->arena, &threatened, share);
    }
    return threatened;
}

LavStatus lav_shares_set_aside(LavArena *arena, LavCache *cache, const char *root, const LavWrapper *wrapper,
                               const LavAccount *account, LavShares shares, LavError **err) {
    if (!shares.count) return LAV_OK;
    int64_t time = (int64_t)(account->generation / 1000000); /* which is in nanoseconds */
    LavKept old;
    LavTranscript *lines = NULL;
    LavMap written = {0};
    LAV_TRY(lav_kept_open(arena, root, wrapper, LAV_KEPT_ASIDE, &old, err));
    LAV_EACH (share, shares) {
        const LavKeptRows *kept = lav_kept_at(&old, share.location);
        if (kept && kept->stamp == share.stamp && kept->fingerprint == wrapper->fingerprint) continue;
        if (!lines) LAV_TRY(lav_kept_begin(arena, root, wrapper, lav_cache_monitor(cache), &lines, err));
        LAV_TRY(lav_transcribe_share(lines, cache, &share, err));
        LAV_TRY(lav_kept_add(lines, (LavKeptRows){share.location, share.stamp, wrapper->fingerprint, time, {0}}, err));
        if (!lav_map_put(arena, &written, lav_str(share.location), lines)) return lav_fail_nomem(err);
    }
    if (!lines) return LAV_OK;
    LAV_EACH (kept, old.documents)
        if (!lav_map_get(&written, lav_str(kept.location))) LAV_TRY(lav_kept_add(lines, kept, err));
    return lav_kept_finish(lines, LAV_KEPT_ASIDE, err);
}

static LavStatus set_aside(const Keeper *k, LavError **err) {
    LAV_EACH (wrapper, k->job->asked) {
        LavAccount account;
        if (wrapper->join || wrapper->thawed) continue;
        LAV_TRY(lav_ledger_account(k->job->ledger, wrapper, &account, err));
        LavShares threatened = account.shares.count ? find_threatened(k, wrapper, &account) : (LavShares){0};
        LAV_TRY(lav_arena_status(k->arena, err));
        LAV_TRY(lav_shares_set_aside(k->arena, k->cache, k->job->model->root, wrapper, &account, threatened, err));
    }
    return LAV_OK;
}

LavStatus lav_set_aside(LavCache *cache, const LavAssignJob *job, const LavAssignment *assignment, LavAsideCause cause,
                        LavError **err) {
    if (!job->model->root || job->model->is_view) return LAV_OK;
    Keeper keeper = {lav_arena_new(), cache, job, assignment, cause};
    LavStatus st = keeper.arena ? set_aside(&keeper, err) : lav_fail_nomem(err);
    lav_arena_free(keeper.arena);
    return st;
}

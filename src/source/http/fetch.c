/* HTTP: the pages of one request, or of one for each row, several rows at a time. */
#include "source/http/auth.h"
#include "source/http/pager.h"

static void index_known(const LavFetchJob *job, LavMap *known) {
    if (!job->previous) return;
    LAV_EACH (part, job->previous->parts)
        if (part->etag || part->modified) lav_map_put(job->arena, known, lav_hash_as_key(&part->request), part);
}

static LavStatus start_row(const LavFetchJob *job, LavPager *pager, size_t row, LavError **err) {
    return lav_pager_start(pager, row, job->rows ? job->rows->items[row] : (LavArguments){0}, err);
}

static LavStatus add_pager(LavArena *arena, LavPagers *all, size_t row, LavError **err) {
    LavPager *pager = LAV_NEW(arena, LavPager);
    if (!pager || !(pager->arena = lav_inner_arena(arena))) return lav_fail_nomem(err);
    pager->all = all;
    LAV_TRY(lav_call_new(arena, all->client, &pager->call, err));
    pager->call->owner = pager;
    return start_row(all->client->job, pager, row, err);
}

static LavStatus fetch_rows(LavArena *arena, LavFetchJob *job, LavPagers *all, LavError **err) {
    size_t rows = job->rows ? job->rows->count : 1, started = 0;
    while (started < rows && started < job->remote->parallel) LAV_TRY(add_pager(arena, all, started++, err));
    for (LavHttpCall *call;;) {
        LAV_TRY(lav_client_next(all->client, &call, err));
        if (!call) return LAV_OK;
        job->requests_done++;
        LAV_TRY(lav_pager_advance(call->owner, err));
        if (call->state == LAV_CALL_IDLE && started < rows) LAV_TRY(start_row(job, call->owner, started++, err));
    }
}

/* Which replies are kept, and where they end, depends on the records that the release looks for. */
static uint64_t recipe_of(const LavFetchJob *job, const LavOutlook *outlook) {
    uint64_t hash = lav_paging_hash(outlook->remote);
    if (!outlook->remote->paging.kind && !outlook->remote->may_lack_records) return hash;
    LAV_EACH (other, job->outlooks)
        if (other.release == outlook->release && other.selection)
            hash = lav_hash(hash, lav_str(other.selection->records));
    return hash;
}

static LavStatus fetch_in(LavArena *arena, LavFetchJob *job, LavError **err) {
    LavPagers all = {.chosen = job->outlooks.items};
    LavSigner *signer;
    index_known(job, &all.known);
    LAV_TRY(lav_signer_new(arena, job, &signer, err));
    LAV_TRY(lav_client_new(arena, job, signer, &all.client, err));
    LAV_TRY(fetch_rows(arena, job, &all, err));
    if (all.has_met_none && !all.has_met_records)
        lav_copy_doubt(job->copy, "no reply has the records path", "Check its lav:records, unless there are none.");
    job->copy->recipe = recipe_of(job, all.chosen);
    job->copy->is_whole = !job->rows && !all.chosen->remote->paging.kind;
    job->is_well_formed = true;
    return LAV_OK;
}

/* The connections and the replies' files are let go as soon as it is over. */
static LavStatus fetch(LavFetchJob *job, LavError **err) {
    LavArena *arena = lav_arena_new();
    LavStatus st = arena ? fetch_in(arena, job, err) : lav_fail_nomem(err);
    lav_arena_free(arena);
    return st;
}

static bool matches(const LavFetchJob *job, const LavCopy *copy) {
    LAV_EACH (outlook, job->outlooks)
        if (recipe_of(job, &outlook) == copy->recipe) return true;
    return false;
}

const LavFetcherKind lav_fetcher_http = {.fetch = fetch, .matches = matches};

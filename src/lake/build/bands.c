/* A shard's LSH index. */
#include "base/heap.h"
#include "base/parallel.h"
#include "lake/build/build.h"
#include "lake/store/ensemble.h"

typedef struct {
    const LavHashRun *sets;
    LavMinHasher hasher;
    uint32_t *keys, *starts;
} Bander;

static bool band_sets(void *context, unsigned worker, size_t first, size_t end) {
    (void)worker;
    const Bander *bander = context;
    for (const LavHashRun *set = bander->sets + first; set < bander->sets + end; set++)
        if (set->count)
            lav_band_keys(&bander->hasher, set->hashes, set->count, bander->keys + bander->starts[set - bander->sets]);
    return true;
}

LavStatus lav_draft_bands(LavShardDraft *draft, LavArena *scratch, LavError **err) {
    enum { BATCH = 64 };
    uint32_t count = lav_set_count(&draft->shard);
    Bander bander = {draft->sets, .keys = LAV_LARGE_ARRAY(scratch, uint32_t, (size_t)count * LAV_BAND_KEYS),
                     .starts = LAV_LARGE_ARRAY(scratch, uint32_t, count + 1)};
    if (!bander.keys || !bander.starts || !lav_band_hasher(scratch, &bander.hasher)) return lav_fail_nomem(err);
    for (uint32_t set = 0; set < count; set++)
        bander.starts[set + 1] = bander.starts[set] + (draft->sets[set].count ? LAV_BAND_KEYS : 0);
    LAV_TRY(lav_parallel(&(LavLoop){band_sets, &bander, count, BATCH, .monitor = draft->monitor}, err));
    return lav_stored_keys_make(draft->arena, bander.keys, bander.starts, count, &draft->shard.bands, err);
}

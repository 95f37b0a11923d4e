/* A shard's inverted lists, and its sets in terms of them. */
#include "base/heap.h"
#include "base/parallel.h"
#include "lake/build/build.h"
#include "sketch/mix.h"

enum { BATCH = 1 << 14, LOOK_AHEAD = 8 };

typedef struct {
    LavShardDraft *draft;
    LavGrouping values; /* each has the sets that hold it */
    uint64_t *marks;    /* for each value, a hash of those */
    LavGrouping lists;  /* each has its values */
    uint32_t *order;    /* for each list's number, its group */
} Inversion;

static uint32_t size_of(LavGrouping grouping, uint32_t group) {
    return grouping.starts[group + 1] - grouping.starts[group];
}

static uint32_t first_value(const Inversion *v, uint32_t group) {
    const LavHashed *member = &v->lists.members[v->lists.starts[group]];
    return member->run * BATCH + member->item;
}

/* Lists */

static bool mark_values(void *context, unsigned worker, size_t first, size_t end) {
    (void)worker;
    Inversion *v = context;
    for (size_t value = first; value < end; value++) {
        uint64_t mark = 0;
        for (uint32_t i = v->values.starts[value]; i < v->values.starts[value + 1]; i++)
            mark = lav_mix(mark + v->values.members[i].run + 1);
        v->marks[value] = mark;
        LavHashed holder = v->values.members[v->values.starts[value]];
        v->draft->firsts[v->draft->first_places[holder.run] + holder.item] = (uint32_t)value + 1;
        v->draft->shard.value_hashes.hashes.items[value] = holder.hash;
    }
    return true;
}

static LavStatus find_lists(Inversion *v, LavArena *scratch, LavError **err) {
    LavShardDraft *draft = v->draft;
    size_t count = v->values.count, run_count = (count + BATCH - 1) / BATCH;
    LavHashRun *runs = LAV_NEW_ARRAY(scratch, LavHashRun, run_count);
    v->marks = LAV_LARGE_ARRAY(scratch, uint64_t, count);
    draft->firsts = LAV_LARGE_ARRAY(draft->arena, uint32_t, draft->first_places[lav_set_count(&draft->shard)]);
    if (!runs || !v->marks || !draft->firsts || !LAV_DRAFT_LIST(draft, value_hashes.hashes, count))
        return lav_fail_nomem(err);
    LAV_TRY(lav_parallel(&(LavLoop){mark_values, v, count, BATCH, .monitor = draft->monitor}, err));
    lav_directory_finish(draft->arena, &draft->shard.value_hashes);
    for (size_t i = 0; i < run_count; i++)
        runs[i] = (LavHashRun){v->marks + i * BATCH, NULL, i + 1 < run_count ? BATCH : count - i * BATCH};
    return lav_group_hashes(scratch, runs, run_count, draft->monitor, &v->lists, err);
}

/* By a counting sort, since no list is longer than there are sets. */
static LavStatus number_lists(Inversion *v, LavArena *scratch, LavError **err) {
    LavShard *shard = &v->draft->shard;
    uint32_t count = v->lists.count, longest = lav_set_count(shard);
    uint32_t *lengths = LAV_LARGE_ARRAY(scratch, uint32_t, count),
             *next = LAV_LARGE_ARRAY(scratch, uint32_t, longest + 2);
    v->order = LAV_LARGE_ARRAY(scratch, uint32_t, count);
    if (!lengths || !next || !v->order || !LAV_DRAFT_LIST(v->draft, list_starts, count + 1)) return lav_fail_nomem(err);
    for (uint32_t group = 0; group < count; group++) lengths[group] = size_of(v->values, first_value(v, group));
    for (uint32_t group = 0; group < count; group++) next[lengths[group] + 1]++;
    for (uint32_t length = 0; length < longest; length++) next[length + 1] += next[length];
    for (uint32_t group = 0; group < count; group++) {
        uint32_t list = next[lengths[group]]++;
        v->order[list] = group;
        shard->list_starts.items[list + 1] = lengths[group];
    }
    for (uint32_t list = 0; list < count; list++) shard->list_starts.items[list + 1] += shard->list_starts.items[list];
    return LAV_OK;
}

/* Until the sets are filled, a posting's `left` is how many values its list has. */
static bool fill_lists(void *context, unsigned worker, size_t first, size_t end) {
    (void)worker;
    const Inversion *v = context;
    LavShard *shard = &v->draft->shard;
    for (uint32_t list = (uint32_t)first; list < end; list++) {
        if (list + 2 * LOOK_AHEAD < end) {
            __builtin_prefetch(&v->values.starts[first_value(v, v->order[list + 2 * LOOK_AHEAD])]);
            __builtin_prefetch(&v->values.members[v->values.starts[first_value(v, v->order[list + LOOK_AHEAD])]]);
        }
        uint32_t group = v->order[list], weight = size_of(v->lists, group);
        const LavHashed *holder = &v->values.members[v->values.starts[first_value(v, group)]];
        for (uint32_t i = shard->list_starts.items[list]; i < shard->list_starts.items[list + 1]; i++)
            shard->postings.items[i] = (LavPosting){holder++->run, weight};
        for (const LavHashed *member = &v->lists.members[v->lists.starts[group]]; weight--; member++)
            shard->values.items[member->run * BATCH + member->item].list = list;
    }
    return true;
}

/* Sets */

typedef struct {
    uint32_t next, left;
} Cursor;

static LavStatus fill_sets(LavShardDraft *draft, LavArena *scratch, LavError **err) {
    LavShard *shard = &draft->shard;
    LavShardSet *sets = shard->sets.items;
    Cursor *cursors = LAV_LARGE_ARRAY(scratch, Cursor, lav_set_count(shard));
    if (!cursors || !LAV_DRAFT_LIST(draft, set_lists, shard->postings.count)) return lav_fail_nomem(err);
    LAV_EACH (posting, shard->postings) cursors[posting.set].next++;
    for (uint32_t set = 0; set < lav_set_count(shard); set++) {
        sets[set + 1].first_list = sets[set].first_list + cursors[set].next;
        cursors[set] = (Cursor){sets[set].first_list, sets[set].size};
    }
    LavPosting *posting = shard->postings.items;
    for (uint32_t list = 0; list + 1 < shard->list_starts.count; list++) {
        for (; posting < shard->postings.items + shard->list_starts.items[list + 1]; posting++) {
            Cursor *cursor = &cursors[posting->set];
            shard->set_lists.items[cursor->next++] = list;
            posting->left = cursor->left -= posting->left;
        }
    }
    return LAV_OK;
}

LavStatus lav_draft_lists(LavShardDraft *draft, LavArena *scratch, LavError **err) {
    Inversion v = {.draft = draft};
    LAV_TRY(lav_group_hashes(scratch, draft->sets, lav_set_count(&draft->shard), draft->monitor, &v.values, err));
    LAV_TRY(find_lists(&v, scratch, err));
    LAV_TRY(number_lists(&v, scratch, err));
    LAV_DRAFT_LIST(draft, postings, draft->shard.list_starts.items[v.lists.count]);
    LAV_DRAFT_LIST(draft, values, v.values.count);
    LAV_TRY(lav_arena_status(draft->arena, err));
    LAV_TRY(lav_parallel(&(LavLoop){fill_lists, &v, v.lists.count, BATCH, .monitor = draft->monitor}, err));
    lav_arena_reset(scratch);
    return fill_sets(draft, scratch, err);
}

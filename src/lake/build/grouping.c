#include "lake/build/grouping.h"

#include "base/heap.h"
#include "base/parallel.h"

/* The hashes are first dealt to bins, each of which then fits the processor's cache while it is sorted. */
enum { BIN_BITS = 10, BINS = 1 << BIN_BITS, MOST_PARTS = 16, FEW = 24, MOST_DIGIT_BITS = 12 };

/* Some of the runs, which one thread deals. */
typedef struct {
    size_t first, end;
    uint32_t next[BINS]; /* at first, how many it has for each bin */
} Part;

typedef struct {
    const LavHashRun *runs;
    Part parts[MOST_PARTS];
    uint32_t bin_starts[BINS + 1], first_groups[BINS + 1];
    LAV_VEC(LavHashed) scratch[LAV_MOST_THREADS];
    LavGrouping *out;
} Sorter;

static size_t bin_of(uint64_t hash) {
    return hash >> (64 - BIN_BITS);
}

/* Dealing */

static bool count_part(void *context, unsigned worker, size_t index, size_t end) {
    (void)worker, (void)end;
    Sorter *sorter = context;
    Part *part = &sorter->parts[index];
    for (const LavHashRun *run = sorter->runs + part->first; run < sorter->runs + part->end; run++)
        for (size_t i = 0; i < run->count; i++) part->next[bin_of(run->hashes[i])]++;
    return true;
}

static bool deal_part(void *context, unsigned worker, size_t index, size_t end) {
    (void)worker, (void)end;
    Sorter *sorter = context;
    Part *part = &sorter->parts[index];
    for (uint32_t number = (uint32_t)part->first; number < part->end; number++) {
        LavHashRun run = sorter->runs[number];
        for (uint32_t i = 0; i < run.count; i++)
            sorter->out->members[part->next[bin_of(run.hashes[i])]++] =
                (LavHashed){run.hashes[i], number, run.items ? run.items[i] : i};
    }
    return true;
}

static size_t cut_into_parts(Sorter *sorter, size_t run_count, size_t total) {
    size_t parts = total < BINS * BINS / MOST_PARTS ? 1 : MOST_PARTS;
    for (size_t i = 0, run = 0, passed = 0; i < parts; i++) {
        sorter->parts[i].first = run;
        while (run < run_count && passed < total * (i + 1) / parts) passed += sorter->runs[run++].count;
        sorter->parts[i].end = run;
    }
    return parts;
}

static void place_parts(Sorter *sorter, size_t parts) {
    for (uint32_t bin = 0, at = 0; bin < BINS; sorter->bin_starts[++bin] = at) {
        for (size_t i = 0; i < parts; i++) {
            uint32_t count = sorter->parts[i].next[bin];
            sorter->parts[i].next[bin] = at;
            at += count;
        }
    }
}

/* Sorting */

static void sort_by_insertion(LavHashed *members, size_t count) {
    for (size_t i = 1; i < count; i++) {
        LavHashed member = members[i];
        size_t at = i;
        for (; at && members[at - 1].hash > member.hash; at--) members[at] = members[at - 1];
        members[at] = member;
    }
}

/* Leaves runs of a few unsorted, but in their order. Each step goes by the highest bits in which they differ. */
static void sort_roughly(LavHashed *members, LavHashed *scratch, uint32_t count) {
    uint64_t differing = 0;
    for (uint32_t i = 0; i < count; i++) differing |= members[i].hash ^ members[0].hash;
    if (!differing) return;
    unsigned passed = (unsigned)__builtin_clzll(differing), bits = 32 - (unsigned)__builtin_clz(count);
    if (bits > MOST_DIGIT_BITS) bits = MOST_DIGIT_BITS;
    uint32_t ends[(1 << MOST_DIGIT_BITS) + 1], digits = 1U << bits;
    memset(ends, 0, (digits + 1) * sizeof *ends);
    for (uint32_t i = 0; i < count; i++) ends[(members[i].hash << passed >> (64 - bits)) + 1]++;
    for (uint32_t digit = 1; digit < digits; digit++) ends[digit] += ends[digit - 1];
    for (uint32_t i = 0; i < count; i++) scratch[ends[members[i].hash << passed >> (64 - bits)]++] = members[i];
    memcpy(members, scratch, count * sizeof *members);
    for (uint32_t digit = 0, start = 0; digit < digits; start = ends[digit++])
        if (ends[digit] - start > FEW) sort_roughly(members + start, scratch, ends[digit] - start);
}

static bool sort_bins(void *context, unsigned worker, size_t first, size_t end) {
    Sorter *sorter = context;
    for (size_t bin = first; bin < end; bin++) {
        LavHashed *members = sorter->out->members + sorter->bin_starts[bin];
        uint32_t count = sorter->bin_starts[bin + 1] - sorter->bin_starts[bin], groups = count > 0;
        if (count > FEW && !LAV_HEAP_RESERVE(&sorter->scratch[worker], count)) return false;
        if (count > FEW) sort_roughly(members, sorter->scratch[worker].items, count);
        sort_by_insertion(members, count);
        for (uint32_t i = 1; i < count; i++) groups += members[i].hash != members[i - 1].hash;
        sorter->first_groups[bin + 1] = groups;
    }
    return true;
}

static bool mark_groups(void *context, unsigned worker, size_t first, size_t end) {
    (void)worker;
    const Sorter *sorter = context;
    const LavHashed *members = sorter->out->members;
    uint32_t *next = sorter->out->starts + sorter->first_groups[first];
    for (uint32_t i = sorter->bin_starts[first]; i < sorter->bin_starts[end]; i++)
        if (!i || members[i].hash != members[i - 1].hash) *next++ = i;
    return true;
}

LavStatus lav_group_hashes(LavArena *arena, const LavHashRun *runs, size_t count, const LavMonitor *monitor,
                           LavGrouping *out, LavError **err) {
    enum { BINS_AT_A_TIME = 8 };
    size_t total = 0;
    for (size_t i = 0; i < count; i++) total += runs[i].count;
    Sorter *sorter = total < UINT32_MAX ? LAV_NEW(arena, Sorter) : NULL;
    *out = (LavGrouping){.members = sorter ? LAV_LARGE_ARRAY(arena, LavHashed, total) : NULL};
    if (!sorter || !out->members) return lav_fail_nomem(err);
    sorter->runs = runs;
    sorter->out = out;
    size_t parts = cut_into_parts(sorter, count, total);
    unsigned threads = parts > 1 ? 0 : 1;
    LAV_TRY(lav_parallel(&(LavLoop){count_part, sorter, parts, .monitor = monitor}, err));
    place_parts(sorter, parts);
    LAV_TRY(lav_parallel(&(LavLoop){deal_part, sorter, parts, .monitor = monitor}, err));
    LavStatus st = lav_parallel(&(LavLoop){sort_bins, sorter, BINS, BINS_AT_A_TIME, threads, .monitor = monitor}, err);
    for (size_t i = 0; i < LAV_MOST_THREADS; i++) free(sorter->scratch[i].items);
    LAV_TRY(st);
    for (size_t bin = 0; bin < BINS; bin++) sorter->first_groups[bin + 1] += sorter->first_groups[bin];
    out->count = sorter->first_groups[BINS];
    if (!(out->starts = LAV_LARGE_ARRAY(arena, uint32_t, out->count + 1))) return lav_fail_nomem(err);
    out->starts[out->count] = (uint32_t)total;
    return lav_parallel(&(LavLoop){mark_groups, sorter, BINS, BINS_AT_A_TIME, threads, .monitor = monitor}, err);
}

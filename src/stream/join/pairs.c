#include "stream/join/pairs.h"

#include <math.h>

#include "base/heap.h"
#include "term/real.h"

bool lav_pairs_add(LavJoinPairs *pairs, const LavJoinRecord *earlier, const LavJoinRecord *later, double score) {
    if (!pairs->keys && !(pairs->keys = lav_arena_new())) return false;
    const LavJoinRecord *left = earlier->stream <= later->stream ? earlier : later;
    const LavJoinRecord *right = left == earlier ? later : earlier;
    LavJoinPair pair = {
        later->serial,
        earlier->serial,
        {left->identity, right->identity},
        {left->stream, right->stream},
        {lav_str_copy(pairs->keys, lav_record_key(left)), lav_str_copy(pairs->keys, lav_record_key(right))},
        score};
    return !lav_arena_failed(pairs->keys) && LAV_HEAP_PUSH(&pairs->list, pair);
}

void lav_pairs_clear(LavJoinPairs *pairs) {
    pairs->list.count = 0;
    if (pairs->keys) lav_arena_reset(pairs->keys);
}

void lav_pairs_free(LavJoinPairs *pairs) {
    free(pairs->list.items);
    lav_arena_free(pairs->keys);
}

LavTexts lav_pair_columns(bool with_streams) {
    static const char *names[] = {"left", "right", "score", "left_stream", "right_stream"};
    return (LavTexts){names, LAV_COUNT(names) - (with_streams ? 0 : 2), 0};
}

static int compare_pairs(const void *one, const void *other) {
    const LavJoinPair *a = one, *b = other;
    return a->later != b->later ? LAV_COMPARE(a->later, b->later) : LAV_COMPARE(a->earlier, b->earlier);
}

/* Six places, or for a distance that is very small or large, six digits. */
static LavTerm score_term(double score, char room[static LAV_NUMBER_ROOM]) {
    enum { PLACES = 6 };
    if (score != 0 && (fabs(score) < 1e-3 || score > 1e12))
        return lav_literal_of(LAV_TYPE_DOUBLE, lav_real_write(lav_real_rounded(score, PLACES), LAV_TYPE_DOUBLE, room));
    LavScaled rounded = {llround(score * lav_power_of_ten(PLACES)), PLACES};
    return lav_literal_of(LAV_TYPE_DECIMAL, lav_scaled_write(lav_scaled_reduce(rounded), room));
}

LavStatus lav_pairs_write(const LavPairWriter *writer, LavJoinPair *pairs, size_t count, LavError **err) {
    if (count > 1) qsort(pairs, count, sizeof *pairs, compare_pairs);
    for (size_t i = 0; i < count; i++) {
        const LavJoinPair *pair = &pairs[i];
        char room[LAV_NUMBER_ROOM];
        LavTerm cells[5] = {lav_string(pair->keys[0]), lav_string(pair->keys[1]), score_term(pair->score, room)};
        for (size_t side = 0; side < 2; side++)
            if (pair->streams[side] < writer->streams.count)
                cells[3 + side] = lav_string(lav_str(writer->streams.items[pair->streams[side]]));
        uint64_t id[2] = {pair->identities[0], pair->identities[1] ^ writer->job_hash};
        LAV_TRY(lav_outlet_put(writer->outlet, cells, id, err));
    }
    return LAV_OK;
}

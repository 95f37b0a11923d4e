/* Cells for sets and strings: ranges of their sizes. A record's place is its size and a random fraction, so that even
 * the records of one size can be shared out. */
#include "base/vec.h"
#include "sketch/mix.h"
#include "stream/join/layout.h"
#include "stream/join/sets/filters.h"

typedef struct {
    double start;
    uint16_t cell;
} Range;

typedef struct {
    LavJoinLayout layout; /* first, so that a pointer to it is one to the whole */
    LavSetFilters filters;
    Range ranges[LAV_MOST_CELLS]; /* in order; the first reaches down to zero */
    size_t count;
} Lengths;

static double place_of(const LavJoinRecord *record) {
    enum { BITS = 24 };
    return record->size + (double)(lav_mix(record->serial) >> (64 - BITS)) / (1 << BITS);
}

static size_t range_at(const Lengths *lengths, double place) {
    size_t low = 0, high = lengths->count;
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        if (lengths->ranges[middle].start <= place) {
            low = middle;
        } else {
            high = middle;
        }
    }
    return low;
}

static bool place(LavJoinLayout *layout, LavSeat *seat, LavVisits *visits) {
    const Lengths *lengths = (Lengths *)layout;
    uint32_t size = seat->record->size;
    double end = lav_largest_partner(&lengths->filters, size) + 1;
    seat->cell = lengths->ranges[range_at(lengths, place_of(seat->record))].cell;
    visits->count = 0;
    size_t at = range_at(lengths, lav_least_partner(&lengths->filters, size));
    do {
        uint16_t cell = lengths->ranges[at].cell;
        if (layout->cells[cell].members) visits->cells[visits->count++] = cell;
    } while (++at < lengths->count && lengths->ranges[at].start < end);
    return true;
}

static size_t split(LavJoinLayout *layout, size_t cell, size_t fresh, const LavJoinRecord *const *sample,
                    size_t count) {
    Lengths *lengths = (Lengths *)layout;
    double places[LAV_SPLIT_SAMPLE];
    for (size_t i = 0; i < count; i++) places[i] = place_of(sample[i]);
    qsort(places, count, sizeof *places, lav_compare_doubles);
    Range *range = lengths->ranges;
    while (range->cell != cell) range++;
    range++;
    memmove(range + 1, range, (size_t)(lengths->ranges + lengths->count++ - range) * sizeof *range);
    *range = (Range){places[count / 2], (uint16_t)fresh};
    return count - count / 2;
}

static void reseat(LavJoinLayout *layout, LavSeat *seats, size_t count) {
    Lengths *lengths = (Lengths *)layout;
    size_t kept = 0;
    for (size_t i = 0; i < lengths->count; i++)
        if (layout->cells[lengths->ranges[i].cell].is_used) lengths->ranges[kept++] = lengths->ranges[i];
    lengths->count = kept;
    for (LavSeat *seat = seats; seat < seats + count; seat++)
        if (layout->cells[seat->cell].has_changed)
            seat->cell = lengths->ranges[range_at(lengths, place_of(seat->record))].cell;
}

/* A partition has one index for all its cells. */
static size_t any_size(size_t total) {
    (void)total;
    return SIZE_MAX;
}

LavJoinLayout *lav_length_layout_new(LavArena *arena, const LavJoinRule *rule) {
    Lengths *lengths = LAV_NEW(arena, Lengths);
    if (!lengths) return NULL;
    *lengths =
        (Lengths){{place, split, reseat, any_size, rule, {{.is_used = true}}, 1}, lav_set_filters(rule), .count = 1};
    return &lengths->layout;
}

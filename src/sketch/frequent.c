#include "sketch/frequent.h"

static size_t count_above(const LavTextTally *tally, uint64_t floor) {
    size_t count = 0;
    LAV_EACH (counter, tally->counters) count += counter.count + counter.slack > floor;
    return count;
}

/* Raises the floor to the lowest that leaves half the capacity. Each step up takes one from more than half the capacity
 * of counters, which is what bounds it. Mostly one step will do, so the search starts there. */
static void thin(LavFrequent *frequent) {
    if (frequent->tally.counters.count <= frequent->capacity) return;
    uint64_t too_low = frequent->floor, step = 1;
    for (; count_above(&frequent->tally, too_low + step) > frequent->capacity / 2; step *= 2) too_low += step;
    while (step /= 2)
        if (count_above(&frequent->tally, too_low + step) > frequent->capacity / 2) too_low += step;
    frequent->floor = too_low + 1;
    lav_text_tally_drop(&frequent->tally, frequent->floor);
}

static LavCounter *count(LavFrequent *frequent, uint64_t hash, LavStr text, uint64_t times) {
    LavCounter *counter = lav_text_tally_counter(frequent->arena, &frequent->tally, hash, text);
    if (!counter) return NULL;
    if (!counter->count) counter->slack = frequent->floor;
    counter->count += times;
    return counter;
}

void lav_frequent_add(LavFrequent *frequent, uint64_t hash, LavStr text, uint64_t times) {
    if (times) count(frequent, hash, text, times);
    thin(frequent);
}

/* Every item is first taken to have no counter in `other`, and those that have one are then put right. */
void lav_frequent_merge(LavFrequent *frequent, const LavFrequent *other) {
    frequent->floor += other->floor;
    for (size_t i = 0; i < frequent->tally.counters.count; i++) frequent->tally.counters.items[i].slack += other->floor;
    LAV_EACH (theirs, other->tally.counters) {
        LavCounter *ours = count(frequent, theirs.hash, lav_text_tally_text(&other->tally, &theirs), theirs.count);
        if (ours) ours->slack -= other->floor - theirs.slack;
    }
    thin(frequent);
}

size_t lav_frequent_top(const LavFrequent *frequent, LavCounter *out, size_t most) {
    size_t found = 0;
    LAV_EACH (counter, frequent->tally.counters) {
        if (counter.count <= frequent->floor) continue;
        size_t place = found;
        while (place && out[place - 1].count < counter.count) place--;
        if (place == most) continue;
        found += found < most;
        memmove(out + place + 1, out + place, (found - place - 1) * sizeof *out);
        out[place] = counter;
    }
    return found;
}

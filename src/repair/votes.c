#include "repair/votes.h"

#include <math.h>

#include "base/heap.h"

#define LEAST_ACCURACY 0.75
#define LEAST_LIFT 0.5
#define LOOSE_ACCURACY 0.35
#define LOOSE_LIFT 0.25
#define LEAST_SURPRISE 5.0
#define LEAST_COVERAGE 0.2 /* of voters that are checks; with less, the left side is nearly a key */

bool lav_group_rows(LavArena *arena, LavRowList rows, const uint32_t *keys, uint32_t key_count, LavRowGroups *out) {
    *out = (LavRowGroups){LAV_LARGE_ARRAY(arena, uint32_t, rows.count), LAV_LARGE_ARRAY(arena, uint32_t, key_count + 1),
                          key_count};
    if (!out->rows || !out->starts) return false;
    for (uint32_t i = 0; i < rows.count; i++) {
        uint32_t key = keys[rows.items ? rows.items[i] : i];
        if (key != LAV_NOT_THERE) out->starts[key]++;
    }
    for (uint32_t key = 0; key < key_count; key++) out->starts[key + 1] += out->starts[key];
    for (uint32_t i = (uint32_t)rows.count; i--;) {
        uint32_t row = rows.items ? rows.items[i] : i;
        if (keys[row] != LAV_NOT_THERE) out->rows[--out->starts[keys[row]]] = row;
    }
    return true;
}

bool lav_electorate_open(LavArena *arena, const LavFrame *frame, uint32_t column, LavElectorate *out) {
    uint32_t values = lav_frame_values(frame, column);
    *out = (LavElectorate){.cells = frame->columns[column].cells.items,
                           .counts = lav_frame_counts(arena, frame, column),
                           .scratch = LAV_LARGE_ARRAY(arena, uint32_t, values)};
    if (!out->counts || !out->scratch) return false;
    for (uint32_t value = LAV_BLANK + 1; value < values; value++) {
        out->filled += out->counts[value];
        out->distinct += out->counts[value] > 0;
        if (out->counts[value] > out->commonest) out->commonest = out->counts[value];
    }
    return true;
}

LavVotes lav_count_votes(const LavElectorate *column, LavRowList rows) {
    LavVotes votes = {0};
    LAV_EACH (row, rows) column->scratch[column->cells[row]]++;
    column->scratch[LAV_BLANK] = 0;
    LAV_EACH (row, rows) {
        uint32_t value = column->cells[row], count = column->scratch[value];
        column->scratch[value] = 0;
        if (count > votes.for_first) {
            votes = (LavVotes){value, count, votes.first, votes.for_first, votes.total};
        } else if (count > votes.for_second) {
            votes = (LavVotes){votes.first, votes.for_first, value, count, votes.total};
        }
        votes.total += count;
    }
    return votes;
}

static void add_group(const LavElectorate *column, LavVotes votes, LavSupport *support) {
    support->voters += votes.total;
    if (votes.total < 2) return;
    support->groups++;
    support->checks += votes.total - 1;
    support->failures += votes.total - votes.for_first;
    if (votes.for_first > 1)
        support->surprise += (votes.for_first - 1) * log((double)column->filled / column->counts[votes.first]);
}

/* `guessed` is the share of checks that one value for all would pass. */
static LavSupport conclude(LavSupport support, double guessed) {
    if (!support.checks) return support;
    support.accuracy = 1 - (double)support.failures / support.checks;
    support.lift = guessed < 1 ? (support.accuracy - guessed) / (1 - guessed) : 0;
    if (support.failures) support.surprise -= support.failures * log((double)support.checks / support.failures);
    return support;
}

LavSupport lav_support(const LavElectorate *column, const LavVotes *votes, size_t count) {
    LavSupport support = {0};
    uint32_t most_passed = 0;
    for (size_t i = 0; i < count; i++) {
        add_group(column, votes[i], &support);
        uint32_t passed = column->scratch[votes[i].first] += votes[i].total ? votes[i].for_first - 1 : 0;
        if (passed > most_passed) most_passed = passed;
    }
    for (size_t i = 0; i < count; i++) column->scratch[votes[i].first] = 0;
    if (!support.checks) return support;
    return conclude(support, fmax((double)most_passed / support.checks, (double)column->commonest / column->filled));
}

LavSupport lav_constant_support(const LavElectorate *column, LavVotes votes) {
    LavSupport support = {0};
    add_group(column, votes, &support);
    return support.checks ? conclude(support, (double)column->counts[votes.first] / column->filled) : support;
}

static bool is_no_chance(LavSupport support) {
    return support.surprise >= LEAST_SURPRISE && support.checks >= LEAST_COVERAGE * support.voters;
}

bool lav_nearly_holds(LavSupport support) {
    return is_no_chance(support) && support.accuracy >= LEAST_ACCURACY && support.lift >= LEAST_LIFT;
}

bool lav_loosely_holds(LavSupport support) {
    return is_no_chance(support) && support.accuracy >= LOOSE_ACCURACY && support.lift >= LOOSE_LIFT;
}

#include "repair/nearest.h"

enum { FAR_COMMONER = 10 };

void lav_near_values_add(LavNearValues *near, uint32_t value, LavTypo typo) {
    if (near->count && typo.edits > near->typo.edits) return;
    if (!near->count || typo.edits < near->typo.edits) *near = (LavNearValues){.typo = typo};
    if (typo.likeness < near->typo.likeness) near->typo.likeness = typo.likeness;
    near->typo.is_in_digits |= typo.is_in_digits;
    near->typo.is_swap &= typo.is_swap;
    near->has_more = near->count == LAV_MOST_TIED;
    if (!near->has_more) near->items[near->count++] = value;
}

LavPick lav_pick_for_row(const LavMending *m, LavCellPlace place, const LavNearValues *near) {
    const uint32_t *counts = m->columns[place.column].counts;
    uint32_t best = LAV_BLANK, rival_count = 0;
    int best_score = 0;
    LAV_EACH (value, *near) {
        LavStanding standing = lav_standing(m, (LavTrialRow){m->frame, place.row, place.column, value});
        int score = standing.kept - standing.broken;
        if (score < best_score || (!score && standing.broken)) continue;
        if (best == LAV_BLANK || score > best_score) {
            best = value;
            best_score = score;
            rival_count = 0;
            continue;
        }
        uint32_t loser = counts[value] > counts[best] ? best : value;
        if (loser == best) best = value;
        if (counts[loser] >= rival_count) rival_count = counts[loser] + 1;
    }
    bool stands_out = counts[best] >= (uint64_t)FAR_COMMONER * rival_count && (best_score || !near->has_more);
    return (LavPick){stands_out ? best : LAV_BLANK, best_score > 0};
}

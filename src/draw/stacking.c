/* Sweeps over the columns, as in Sugiyama's method: each block goes to the mean height of its neighbours. */
#include "draw/stacking.h"

enum { SORTING_SWEEPS = 12, SWEEPS = 40, CARD_GAP = 30, SIDE_GAP = 18, LINE_GAP = 8, PIN_STEP = 10 };

/* Pins */

static int by_far_end(const void *a, const void *b) {
    const LavPin *one = *(LavPin *const *)a, *other = *(LavPin *const *)b;
    int order = LAV_COMPARE(lav_pin_y(one->other), lav_pin_y(other->other));
    return order ? order : LAV_COMPARE(one->number, other->number);
}

/* In the order of where they lead, so that their arrows don't cross. */
static void spread_pins(const LavBlock *card) {
    int counts[2] = {0}, placed[2] = {0};
    LAV_SORT(card->pins, by_far_end);
    LAV_EACH (pin, card->pins) counts[lav_pin_is_on_right(pin)] += pin->is_loose;
    LAV_EACH (pin, card->pins) {
        bool side = lav_pin_is_on_right(pin);
        if (!pin->is_loose) continue;
        int span = counts[side] * PIN_STEP < card->title_height ? counts[side] * PIN_STEP : card->title_height;
        pin->down = (card->title_height - span) / 2 + (2 * placed[side]++ + 1) * span / (2 * counts[side]);
    }
}

/* Blocks */

static int wish_of(const LavBlock *block) {
    int64_t sum = 0;
    LAV_EACH (pin, block->pins) sum += lav_pin_y(pin->other) - pin->down;
    return block->pins.count ? (int)(sum / (int64_t)block->pins.count) : block->y;
}

/* By their middles, or a line could never get past a tall card. */
static int by_wish(const void *a, const void *b) {
    const LavBlock *one = *(LavBlock *const *)a, *other = *(LavBlock *const *)b;
    int order = LAV_COMPARE(one->wish + one->height / 2, other->wish + other->height / 2);
    return order ? order : LAV_COMPARE(one->number, other->number);
}

static int gap_between(const LavBlock *upper, const LavBlock *lower) {
    if (upper->title_height && lower->title_height) return CARD_GAP;
    return upper->title_height || lower->title_height ? SIDE_GAP : LINE_GAP;
}

/* Blocks that touch, and so move together. */
typedef struct {
    size_t end;
    int64_t sum, weight; /* their mean is how far the blocks wish to move down */
} Run;

/* The places nearest to the wishes that keep the order and the gaps, by pooling adjacent violators. */
static void grant_wishes(LavColumn column, Run *runs) {
    size_t count = 0;
    int top = 0;
    LAV_EACH (block, column) {
        if (block_index) top += gap_between(column.items[block_index - 1], block);
        block->y = top;
        top += block->height;
        int64_t weight = 1 + 2 * (int64_t)block->pins.count;
        Run run = {block_index + 1, weight * (block->wish - block->y), weight};
        for (; count && runs[count - 1].sum / runs[count - 1].weight > run.sum / run.weight; count--)
            run = (Run){run.end, run.sum + runs[count - 1].sum, run.weight + runs[count - 1].weight};
        runs[count++] = run;
    }
    for (size_t run = 0, i = 0; run < count; run++)
        for (; i < runs[run].end; i++) column.items[i]->y += (int)(runs[run].sum / runs[run].weight);
}

static void settle(LavColumn column, bool may_sort, Run *runs) {
    LAV_EACH (block, column) {
        if (block->title_height) spread_pins(block);
        block->wish = wish_of(block);
    }
    if (may_sort) LAV_SORT(column, by_wish);
    grant_wishes(column, runs);
}

void lav_stack_blocks(LavArena *arena, LavColumns columns, size_t kept) {
    size_t longest = 1;
    LAV_EACH (column, columns) longest = column.count > longest ? column.count : longest;
    Run *runs = LAV_NEW_ARRAY(arena, Run, longest);
    for (int sweep = 0; runs && sweep < SWEEPS; sweep++) {
        for (size_t i = 0; i < columns.count; i++) {
            size_t at = sweep % 2 ? i : columns.count - 1 - i;
            settle(columns.items[at], sweep < SORTING_SWEEPS && at >= kept, runs);
        }
    }
}

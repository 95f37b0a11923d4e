#include "stream/join/balance.h"

/* A partition may have this many times the mean work. Evening out less would chase noise. */
static const double TOLERANCE = 1.15;

enum {
    MOST_SIZE_SPLITS = 32, /* in a round, since each costs a pass over the window */
    SMALL = 16,            /* a cell with under that part of its due is merged away */
    HOT = 4,               /* one with over that part of a partition's work is split, unless it is as much too small */
    NONE = LAV_MOST_CELLS
};

typedef struct {
    LavJoinLayout *layout;
    const LavSeat *seats;
    size_t count;
    unsigned partitions;
    uint64_t loads[LAV_MOST_PARTITIONS], mean;
    LavCellChanges *changes;
} Balance;

static unsigned idlest(const Balance *b) {
    unsigned best = 0;
    for (unsigned i = 1; i < b->partitions; i++)
        if (b->loads[i] < b->loads[best]) best = i;
    return best;
}

static unsigned busiest(const Balance *b) {
    unsigned best = 0;
    for (unsigned i = 1; i < b->partitions; i++)
        if (b->loads[i] > b->loads[best]) best = i;
    return best;
}

static void move(Balance *b, LavJoinCell *cell, unsigned partition) {
    b->loads[cell->partition] -= cell->work;
    b->loads[cell->partition = partition] += cell->work;
}

static bool may_split(const LavJoinCell *cell) {
    return cell->is_used && !cell->has_changed && cell->members > 1;
}

/* By its newest members, since those to come are most like them. The new half goes where it evens the load. */
static bool split(Balance *b, size_t index) {
    LavJoinLayout *layout = b->layout;
    size_t fresh = 0, sampled = 0;
    while (fresh < LAV_MOST_CELLS && (layout->cells[fresh].is_used || layout->cells[fresh].has_changed)) fresh++;
    if (fresh == LAV_MOST_CELLS) return false;
    const LavJoinRecord *sample[LAV_SPLIT_SAMPLE];
    for (size_t i = b->count; i-- && sampled < LAV_SPLIT_SAMPLE;)
        if (b->seats[i].cell == index) sample[sampled++] = b->seats[i].record;
    if (!sampled) return false;
    LavJoinCell *cell = &layout->cells[index], *half = &layout->cells[fresh];
    cell->has_changed = true;
    *half = *cell;

    if (fresh >= layout->cell_end) layout->cell_end = fresh + 1;
    half->work = cell->work * layout->split(layout, index, fresh, sample, sampled) / sampled;
    cell->work -= half->work;
    if (b->loads[idlest(b)] + half->work < b->loads[half->partition]) move(b, half, idlest(b));
    b->changes->splits++;
    return true;
}

/* Its members go to its neighbours. */
static void merge_small(Balance *b, size_t due) {
    LavJoinLayout *layout = b->layout;
    size_t used = 0;
    for (size_t i = 0; i < layout->cell_end; i++) used += layout->cells[i].is_used;
    for (LavJoinCell *cell = layout->cells; cell < layout->cells + layout->cell_end && used > 1; cell++) {
        if (!cell->is_used || cell->members * SMALL > due || cell->work * SMALL > b->mean) continue;
        b->loads[cell->partition] -= cell->work;
        *cell = (LavJoinCell){.has_changed = true};
        b->changes->merges++;
        used--;
    }
}

static void split_large(Balance *b, size_t ideal) {
    const LavJoinCell *cells = b->layout->cells;
    for (size_t done = 0; done < MOST_SIZE_SPLITS; done++) {
        size_t largest = NONE;
        for (size_t i = 0; i < b->layout->cell_end; i++)
            if (may_split(&cells[i]) && (largest == NONE || cells[i].members > cells[largest].members)) largest = i;
        if (largest == NONE || cells[largest].members / 2 < ideal || !split(b, largest)) return;
    }
}

/* Spread over the partitions, a busy region can grow or shrink and leave them even. */
static void split_hot(Balance *b, size_t ideal) {
    for (size_t i = 0, end = b->layout->cell_end; i < end; i++) {
        const LavJoinCell *cell = &b->layout->cells[i];
        if (may_split(cell) && cell->work * HOT > b->mean && cell->members >= ideal / HOT) split(b, i);
    }
}

/* Moves the cell that comes nearest to evening out the busiest and the idlest, or splits one that is too much. */
static bool relieve_busiest(Balance *b) {
    LavJoinCell *cells = b->layout->cells;
    unsigned from = busiest(b), to = idlest(b);
    if ((double)b->loads[from] <= TOLERANCE * (double)b->mean + 1) return false;
    uint64_t gap = b->loads[from] - b->loads[to];
    size_t fitting = NONE, too_much = NONE;
    for (size_t i = 0; i < b->layout->cell_end; i++) {
        if (!cells[i].is_used || cells[i].partition != from || !cells[i].work) continue;
        if (3 * cells[i].work <= 2 * gap) {
            if (fitting == NONE || cells[i].work > cells[fitting].work) fitting = i;
        } else if (may_split(&cells[i]) && (too_much == NONE || cells[i].work < cells[too_much].work)) {
            too_much = i;
        }
    }
    bool is_worth_moving = fitting != NONE && 8 * cells[fitting].work >= gap;
    if (!is_worth_moving && too_much != NONE && split(b, too_much)) return true;
    if (fitting == NONE) return false;
    move(b, &cells[fitting], to);
    b->changes->moves++;
    return true;
}

void lav_balance(LavJoinLayout *layout, unsigned partitions, const LavSeat *seats, size_t count,
                 LavCellChanges *changes) {
    Balance b = {layout, seats, count, partitions, .changes = changes};
    for (const LavJoinCell *cell = layout->cells; cell < layout->cells + layout->cell_end; cell++) {
        if (cell->is_used) b.loads[cell->partition] += cell->work;
        if (cell->is_used) b.mean += cell->work;
    }
    b.mean /= partitions;
    size_t ideal = layout->ideal_size(count);
    merge_small(&b, ideal < count / partitions ? ideal : count / partitions);
    split_large(&b, ideal);
    if (partitions > 1) split_hot(&b, ideal);
    for (size_t step = 0; step < LAV_MOST_CELLS && relieve_busiest(&b); step++) continue;
}

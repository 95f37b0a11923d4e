/* Threshold accepting (Dueck and Scheuer, 1990) on a grid: two seats change hands unless that makes the arrows longer
 * by more than a threshold, which falls to nothing. It is all in integers, so every machine finds the same. */
#include "draw/seating.h"

#include "base/map.h"

enum { ROUNDS = 60, TRIES_PER_CARD = 300, MOST_TRIES = 40000, FEW_COLUMNS = 4 };
enum { COLUMN_COST = 24, ROW_COST = 8, BESIDE_COST = 34, BACKWARD_COST = 8, STRAY_COST = 1, FIRST_THRESHOLD = 70 };

#define NOBODY SIZE_MAX

typedef LAV_VEC(const LavArrow *) Arrows;

typedef struct {
    size_t count;
    int columns, rows;
    LavSeat *seats;
    Arrows *arrows;  /* of each card, without loops */
    size_t *sitters; /* of each seat */
    uint64_t random;
} Hall;

static int arrow_cost(LavSeat from, LavSeat to) {
    int across = abs(to.column - from.column), down = abs(to.row - from.row);
    return (across ? across * COLUMN_COST : BESIDE_COST) + down * ROW_COST + across * across + down * down / 2 +
           (to.column < from.column ? BACKWARD_COST : 0);
}

static int64_t cost_of(const Hall *hall, size_t card) {
    if (card == NOBODY) return 0;
    int64_t cost = (int64_t)abs(2 * hall->seats[card].row + 1 - hall->rows) * STRAY_COST;
    LAV_EACH (arrow, hall->arrows[card]) cost += arrow_cost(hall->seats[arrow->from.card], hall->seats[arrow->to.card]);
    return cost;
}

static size_t *sitter_at(const Hall *hall, LavSeat seat) {
    return &hall->sitters[seat.column * hall->rows + seat.row];
}

static void sit(const Hall *hall, size_t card, LavSeat seat) {
    *sitter_at(hall, seat) = card;
    if (card != NOBODY) hall->seats[card] = seat;
}

static int pick(Hall *hall, size_t choices) {
    hall->random = lav_hash_number(0, hall->random);
    return (int)(hall->random % choices);
}

static int step_from(Hall *hall, int place, int reach, int end) {
    int least = place > reach ? place - reach : 0, most = place + reach < end ? place + reach : end - 1;
    return least + pick(hall, (size_t)most - (size_t)least + 1);
}

/* Near a neighbour, or near where it is. */
static LavSeat seat_to_try(Hall *hall, size_t card) {
    Arrows arrows = hall->arrows[card];
    size_t choice = (size_t)pick(hall, arrows.count + 1);
    const LavArrow *arrow = choice < arrows.count ? arrows.items[choice] : NULL;
    LavSeat near = hall->seats[!arrow ? card : arrow->from.card == card ? arrow->to.card : arrow->from.card];
    near.column = step_from(hall, near.column, 2, hall->columns);
    near.row = step_from(hall, near.row, 3, hall->rows);
    return near;
}

static void try_swap(Hall *hall, int threshold) {
    size_t card = (size_t)pick(hall, hall->count);
    LavSeat here = hall->seats[card], there = seat_to_try(hall, card);
    size_t other = *sitter_at(hall, there);
    int64_t before = cost_of(hall, card) + cost_of(hall, other);
    sit(hall, other, here);
    sit(hall, card, there);
    if (cost_of(hall, card) + cost_of(hall, other) <= before + threshold) return;
    sit(hall, other, there);
    sit(hall, card, here);
}

static void improve(Hall *hall) {
    size_t tries = hall->count * TRIES_PER_CARD < MOST_TRIES ? hall->count * TRIES_PER_CARD : MOST_TRIES;
    for (int round = ROUNDS - 1; round >= 0; round--)
        for (size_t i = 0; i < tries; i++) try_swap(hall, FIRST_THRESHOLD * round * round / (ROUNDS * ROUNDS));
}

/* A column with its arrows is about twice as wide as a card is high. A third of the seats stay empty. */
static void choose_size(Hall *hall) {
    hall->columns = FEW_COLUMNS;
    while ((size_t)hall->columns * (size_t)hall->columns * 3 < hall->count * 2) hall->columns++;
    hall->rows = (int)(hall->count * 3 / 2) / hall->columns + 1;
}

static LavSeat *seat_by_arrows(LavArena *arena, const LavDiagram *diagram, LavSeat *seats) {
    Hall hall = {.count = diagram->cards.count, .seats = seats};
    choose_size(&hall);
    size_t size = (size_t)hall.columns * (size_t)hall.rows;
    hall.arrows = LAV_NEW_ARRAY(arena, Arrows, hall.count + 1);
    hall.sitters = LAV_NEW_ARRAY(arena, size_t, size);
    if (!hall.arrows || !hall.sitters) return NULL;
    for (size_t i = 0; i < size; i++)
        sit(&hall, i < hall.count ? i : NOBODY, (LavSeat){(int)i % hall.columns, (int)i / hall.columns});
    for (const LavArrow *arrow = diagram->arrows.items; arrow && arrow < diagram->arrows.items + diagram->arrows.count;
         arrow++) {
        if (arrow->from.card == arrow->to.card) continue;
        LAV_PUSH(arena, &hall.arrows[arrow->from.card], arrow);
        LAV_PUSH(arena, &hall.arrows[arrow->to.card], arrow);
    }
    if (diagram->arrows.count) improve(&hall);
    return seats;
}

LavSeat *lav_seat_cards(LavArena *arena, const LavDiagram *diagram) {
    static const int columns[LAV_HUES] = {[LAV_HUE_SOURCE] = 0, [LAV_HUE_WRAPPER] = 1, [LAV_HUE_CONCEPT] = 2};
    LavSeat *seats = LAV_NEW_ARRAY(arena, LavSeat, diagram->cards.count + 1);
    if (!seats) return NULL;
    if (!diagram->is_by_hue) return seat_by_arrows(arena, diagram, seats);
    int rows[LAV_HUES] = {0};
    LAV_EACH (card, diagram->cards) seats[card_index] = (LavSeat){columns[card.title.hue], rows[card.title.hue]++};
    return seats;
}

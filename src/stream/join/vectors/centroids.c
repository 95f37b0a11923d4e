/* Cells for vectors: each record is an inner one of its nearest centroid, and an outer one of each cell that two bounds
 * can't rule out. A cell has no partner of a point that is beyond reach of
 *   1. the ball around its centroid that holds its members, by the triangle inequality; or
 *   2. the plane halfway between its centroid and the point's own, since all its members are on the far side. */
#include <math.h>

#include "base/heap.h"
#include "sketch/mix.h"
#include "sketch/vector.h"
#include "stream/join/layout.h"
#include "stream/join/vectors/point.h"

typedef struct {
    LavJoinLayout layout; /* first, so that a pointer to it is one to the whole */
    LavArena *arena;
    size_t width; /* 0 until the first record tells */
    double error; /* relative, of any distance or its square */
    float *centroids, *point, *sample;
    float *gaps; /* between each two centroids */
    float radii[LAV_MOST_CELLS];
    float squares[LAV_MOST_CELLS]; /* of the point's distances */
} Centroids;

static float *centroid_of(const Centroids *c, size_t cell) {
    return c->centroids + cell * c->width;
}

static float *gaps_of(const Centroids *c, size_t cell) {
    return c->gaps + cell * LAV_MOST_CELLS;
}

static bool make_room(Centroids *c, size_t dimensions) {
    c->width = lav_vector_width(dimensions);
    c->error = lav_sum_error(dimensions);
    c->centroids = LAV_LARGE_ARRAY(c->arena, float, LAV_MOST_CELLS * c->width);
    c->sample = LAV_LARGE_ARRAY(c->arena, float, LAV_SPLIT_SAMPLE * c->width);
    c->point = LAV_LARGE_ARRAY(c->arena, float, c->width);
    c->gaps = LAV_LARGE_ARRAY(c->arena, float, (size_t)LAV_MOST_CELLS *LAV_MOST_CELLS);
    return !lav_arena_failed(c->arena);
}

/* Of equally near ones, a record takes any, so that even equal vectors can be shared out. */
static bool is_nearer(const Centroids *c, uint64_t serial, size_t cell, size_t other) {
    if (c->squares[cell] != c->squares[other]) return c->squares[cell] < c->squares[other];
    return lav_mix(serial * LAV_MOST_CELLS + cell) < lav_mix(serial * LAV_MOST_CELLS + other);
}

static void consider(Centroids *c, LavSeat *seat, size_t cell, bool is_first) {
    c->squares[cell] = lav_squared_distance(c->point, centroid_of(c, cell), c->width);
    if (is_first || is_nearer(c, seat->record->serial, cell, seat->cell)) seat->cell = (uint16_t)cell;
}

/* For the point at hand. */
static void find_nearest(Centroids *c, LavSeat *seat) {
    bool is_first = true;
    for (size_t cell = 0; cell < c->layout.cell_end; cell++) {
        if (!c->layout.cells[cell].is_used) continue;
        consider(c, seat, cell, is_first);
        is_first = false;
    }
    seat->distance = sqrtf(c->squares[seat->cell]);
}

static void widen(Centroids *c, const LavSeat *seat) {
    if (seat->distance > c->radii[seat->cell]) c->radii[seat->cell] = seat->distance;
}

static bool place(LavJoinLayout *layout, LavSeat *seat, LavVisits *visits) {
    Centroids *c = (Centroids *)layout;
    if (!c->width && !make_room(c, seat->record->size)) return false;
    double reach = lav_point_of(layout->rule, seat->record, c->point) + sqrt(LAV_UNDERFLOW);
    find_nearest(c, seat);
    const float *gaps = gaps_of(c, seat->cell);
    double own = c->squares[seat->cell] + c->error * (seat->distance + reach) * (seat->distance + reach);
    visits->count = 0;
    for (size_t cell = 0; cell < layout->cell_end; cell++) {
        if (!layout->cells[cell].members) continue;
        double square = c->squares[cell] * (1 - c->error), ball = c->radii[cell] + reach;
        if (square > ball * ball || square - own > 2 * reach * gaps[cell] * (1 + c->error) + LAV_UNDERFLOW) continue;
        visits->cells[visits->count++] = (uint16_t)cell;
    }
    widen(c, seat);
    return true;
}

/* Splitting */

static const float *farthest_from(const Centroids *c, const float *point, size_t count) {
    const float *best = c->sample;
    for (const float *other = c->sample; other < c->sample + count * c->width; other += c->width)
        if (lav_squared_distance(point, other, c->width) > lav_squared_distance(point, best, c->width)) best = other;
    return best;
}

/* A step of Lloyd's algorithm. A side that nothing is nearer to stays where it is. Gives how many the
 * second has. */
static size_t move_to_means(Centroids *c, float *const sides[static 2], size_t count) {
    bool side_of[LAV_SPLIT_SAMPLE];
    size_t sizes[2] = {0};
    for (size_t i = 0; i < count; i++) {
        const float *point = c->sample + i * c->width;
        side_of[i] = lav_squared_distance(point, sides[1], c->width) < lav_squared_distance(point, sides[0], c->width);
        sizes[side_of[i]]++;
    }
    for (size_t at = 0; at < c->width; at++) {
        double sums[2] = {0};
        for (size_t i = 0; i < count; i++) sums[side_of[i]] += c->sample[i * c->width + at];
        for (size_t side = 0; side < 2; side++)
            if (sizes[side]) sides[side][at] = (float)(sums[side] / (double)sizes[side]);
    }
    return sizes[1];
}

static void measure_gaps(Centroids *c, size_t cell) {
    for (size_t other = 0; other < c->layout.cell_end; other++)
        gaps_of(c, cell)[other] = gaps_of(c, other)[cell] =
            sqrtf(lav_squared_distance(centroid_of(c, cell), centroid_of(c, other), c->width));
}

static size_t split(LavJoinLayout *layout, size_t cell, size_t fresh, const LavJoinRecord *const *sample,
                    size_t count) {
    enum { STEPS = 4 };
    Centroids *c = (Centroids *)layout;
    float *sides[2] = {centroid_of(c, cell), centroid_of(c, fresh)};
    for (size_t i = 0; i < count; i++) lav_point_of(layout->rule, sample[i], c->sample + i * c->width);
    memcpy(sides[0], c->sample, c->width * sizeof(float));
    memcpy(sides[1], farthest_from(c, c->sample, count), c->width * sizeof(float));
    size_t moved = 0;
    for (size_t step = 0; step < STEPS; step++) moved = move_to_means(c, sides, count);
    measure_gaps(c, cell);
    measure_gaps(c, fresh);
    return moved ? moved : count / 2; /* equal vectors go either way */
}

/* A centroid that is over twice as far from the record's own as the record is can't be nearer to it. */
static void consider_moved(Centroids *c, LavSeat *seat, const LavVisits *moved) {
    const float *gaps = gaps_of(c, seat->cell);
    double limit = 2 * (seat->distance + sqrt(LAV_UNDERFLOW)) * (1 + c->error);
    bool has_point = false;
    for (size_t i = 0; i < moved->count; i++) {
        if (gaps[moved->cells[i]] > limit) continue;
        if (!has_point) {
            lav_point_of(c->layout.rule, seat->record, c->point);
            consider(c, seat, seat->cell, true);
        }
        has_point = true;
        consider(c, seat, moved->cells[i], false);
    }
    if (has_point) seat->distance = sqrtf(c->squares[seat->cell]);
}

static void reseat(LavJoinLayout *layout, LavSeat *seats, size_t count) {
    Centroids *c = (Centroids *)layout;
    LavVisits moved = {.count = 0};
    for (size_t cell = 0; cell < layout->cell_end; cell++)
        if (layout->cells[cell].is_used && layout->cells[cell].has_changed) moved.cells[moved.count++] = (uint16_t)cell;
    memset(c->radii, 0, sizeof c->radii);
    for (LavSeat *seat = seats; seat < seats + count; seat++) {
        if (layout->cells[seat->cell].has_changed) {
            lav_point_of(layout->rule, seat->record, c->point);
            find_nearest(c, seat);
        } else {
            consider_moved(c, seat, &moved);
        }
        widen(c, seat);
    }
}

/* Each record is held against all the centroids and then the members of a few cells, so these are about as many. */
static size_t ideal_size(size_t total) {
    enum { SMALLEST = 32, USUAL_CELLS = LAV_MOST_CELLS / 2 };
    size_t size = 2 * (size_t)sqrt((double)total);
    return size < SMALLEST ? SMALLEST : size < total / USUAL_CELLS ? total / USUAL_CELLS : size;
}

LavJoinLayout *lav_centroid_layout_new(LavArena *arena, const LavJoinRule *rule) {
    Centroids *c = LAV_NEW(arena, Centroids);
    if (!c) return NULL;
    *c = (Centroids){{place, split, reseat, ideal_size, rule, {{.is_used = true}}, 1}, .arena = arena};
    return &c->layout;
}

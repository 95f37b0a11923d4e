#include "relate/layout.h"

#include <math.h>

enum { LINE = 22, WIDEST_STEP = 110, USUAL_HEIGHT = 560, LEAST_RADIUS = 260, GAP = 76, OUTLIER_INDENT = 12 };

typedef LAV_VEC(size_t) Indices;

typedef struct {
    Indices tables; /* neighbours have strong ties */
    size_t ties;
} Ring;
typedef LAV_VEC(Ring) Rings;

/* Each table's ties are in the order of their importance, and each is followed as far as it leads before the next. */
static Ring ring_from(LavArena *arena, const Indices *neighbours, size_t start, LavMapSpot *spots) {
    Ring ring = {0};
    Indices pending = {0};
    LAV_PUSH(arena, &pending, start);
    while (pending.count) {
        size_t table = pending.items[--pending.count];
        if (spots[table].is_shown) continue;
        spots[table].is_shown = true;
        LAV_PUSH(arena, &ring.tables, table);
        ring.ties += neighbours[table].count;
        for (size_t i = neighbours[table].count; i--;) LAV_PUSH(arena, &pending, neighbours[table].items[i]);
    }
    ring.ties /= 2;
    return ring;
}

static int by_falling_size(const void *a, const void *b) {
    Indices one = ((const Ring *)a)->tables, other = ((const Ring *)b)->tables;
    if (one.count != other.count) return LAV_COMPARE(other.count, one.count);
    return LAV_COMPARE(one.items[0], other.items[0]);
}

static Rings find_rings(LavArena *arena, const LavTableMap *map, LavMapSpot *spots) {
    Rings rings = {0};
    Indices *neighbours = LAV_NEW_ARRAY(arena, Indices, map->tables.count);
    if (!neighbours) return rings;
    LAV_EACH (tie, map->ties) {
        LAV_PUSH(arena, &neighbours[tie.left], tie.right);
        LAV_PUSH(arena, &neighbours[tie.right], tie.left);
    }
    for (size_t i = 0; i < map->tables.count; i++) {
        if (!neighbours[i].count || spots[i].is_shown) continue;
        Ring ring = ring_from(arena, neighbours, i, spots);
        if (ring.tables.count) LAV_PUSH(arena, &rings, ring);
    }
    LAV_SORT(rings, by_falling_size);
    return rings;
}

/* Down the left of an ellipse and up its right, in even steps of height. Gives the height that it takes. */
static int place_ring(const Ring *ring, int top, LavMapSpot *spots) {
    int count = (int)ring->tables.count, lines = (count + 1) / 2;
    int step = (int)fmax(LINE, fmin(WIDEST_STEP, (double)USUAL_HEIGHT / lines)), height = (lines - 1) * step;
    double radius = fmax(LEAST_RADIUS, height / 2.0);
    for (int i = 0; i < count; i++) {
        bool is_left = i < lines;
        int y = is_left ? i * step : height - (i - lines) * step - count % 2 * step / 2;
        double rise = (2.0 * y - height) / (height + step / 4.0);
        int x = (int)lround(radius * sqrt(1 - rise * rise));
        spots[ring->tables.items[i]] = (LavMapSpot){{is_left ? -x : x, top + y}, true, ring->ties};
    }
    return height;
}

LavMapLayout lav_lay_out(LavArena *arena, const LavTableMap *map) {
    LavMapLayout layout = {.spots = LAV_NEW_ARRAY(arena, LavMapSpot, map->tables.count)};
    if (!layout.spots) return layout;
    Rings rings = find_rings(arena, map, layout.spots);
    int top = 0, outliers = 0;
    LAV_EACH (ring, rings) {
        layout.height = top + place_ring(&ring, top, layout.spots);
        top = layout.height + GAP;
    }
    LAV_EACH (table, map->tables) {
        if (!table.is_outlier) continue;
        layout.height = top + outliers / 2 * LINE;
        LavPoint at = {outliers++ % 2 ? OUTLIER_INDENT : -OUTLIER_INDENT, layout.height};
        layout.spots[table_index] = (LavMapSpot){.at = at, .is_shown = true};
    }
    return layout;
}

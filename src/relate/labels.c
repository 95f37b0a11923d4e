#include "relate/labels.h"

#include <math.h>

LavPoint lav_arc_point(LavArc arc, int percent) {
    int dx = arc.to.x - arc.from.x, dy = arc.to.y - arc.from.y;
    double share = percent / 100.0, aside = dx || dy ? 4 * share * (1 - share) * arc.bow / hypot(dx, dy) : 0;
    return (LavPoint){arc.from.x + dx * percent / 100 + (int)lround(aside * dy),
                      arc.from.y + dy * percent / 100 - (int)lround(aside * dx)};
}

static bool is_free(LavLabelBoxes taken, LavLabelBox box) {
    LAV_EACH (other, taken)
        if (2 * abs(box.middle.x - other.middle.x) < box.width + other.width &&
            2 * abs(box.middle.y - other.middle.y) < box.height + other.height)
            return false;
    return true;
}

bool lav_place_label(LavArena *arena, LavLabelBoxes *taken, LavArc arc, LavLabelBox *box) {
    static const int percents[] = {50, 40, 60, 30, 70, 20, 80};
    for (size_t i = 0; i < LAV_COUNT(percents); i++) {
        box->middle = lav_arc_point(arc, percents[i]);
        if (is_free(*taken, *box)) return LAV_PUSH(arena, taken, *box);
    }
    return false;
}

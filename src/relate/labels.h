/* Where the labels of ties stand in a drawing, so that none covers another. */
#ifndef LAV_RELATE_LABELS_H
#define LAV_RELATE_LABELS_H

#include "relate/layout.h"

typedef struct {
    LavPoint from, to;
    int bow; /* how far its middle is to one side, or if negative to the other */
} LavArc;

LavPoint lav_arc_point(LavArc arc, int percent);

typedef struct {
    LavPoint middle;
    int width, height;
} LavLabelBox;
typedef LAV_VEC(LavLabelBox) LavLabelBoxes;

/* Moves `box` to free room on the arc, near its middle, and takes that. False if there is none. Lack of memory marks
 * the arena. */
bool lav_place_label(LavArena *arena, LavLabelBoxes *taken, LavArc arc, LavLabelBox *box);

#endif

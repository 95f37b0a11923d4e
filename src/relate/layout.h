/* Where the tables stand in a drawing. Each group of tied tables is a ring, with the names outside it, each on a line
 * of its own. The largest ring comes first, and the outliers last. */
#ifndef LAV_RELATE_LAYOUT_H
#define LAV_RELATE_LAYOUT_H

#include "relate/relate.h"

/* In pixels. x is from the middle of the drawing, and y down from the first ring's top. */
typedef struct {
    int x, y;
} LavPoint;

typedef struct {
    LavPoint at;
    bool is_shown;    /* a stored table with no tie is not */
    size_t ring_ties; /* how many ties its ring has */
} LavMapSpot;

typedef struct {
    LavMapSpot *spots; /* for each table */
    int height;
} LavMapLayout;

/* Lack of memory marks the arena. */
LavMapLayout lav_lay_out(LavArena *arena, const LavTableMap *map);

#endif

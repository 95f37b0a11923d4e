/* Which parts of a value a path needs. Running out of memory marks the arena. */
#ifndef LAV_SOURCE_JSON_SHAPE_H
#define LAV_SOURCE_JSON_SHAPE_H

#include "source/json/path.h"

/* Widens `shape` to what an attribute's path needs from where it starts, and `document` to what its filters need. */
void lav_json_shape_add_field(LavArena *arena, LavJsonShape *shape, LavJsonShape *document, const LavJsonPath *path);
/* The same for a filter, whose @ has the shape `member`. */
void lav_json_shape_add_filter(LavArena *arena, LavJsonShape *member, LavJsonShape *document,
                               const LavJsonExpr *filter);

#endif

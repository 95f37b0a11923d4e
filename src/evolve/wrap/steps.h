/* Paths as their steps. A step is a name with the separator before it, or something in brackets. */
#ifndef LAV_EVOLVE_WRAP_STEPS_H
#define LAV_EVOLVE_WRAP_STEPS_H

#include "source/source.h"

/* The length of the step that `path` starts with; 0 at its end. */
size_t lav_step_length(const char *path);
/* Without its separator, quotes or "@". Empty if it is an index, a wildcard, a filter or the like. */
LavStr lav_step_name(LavStr step);

/* The names on its way. A column has just one. */
LavTexts lav_path_names(LavArena *arena, LavPathLanguage language, const char *path);
/* The last of those, or the path itself if it has none. */
const char *lav_path_leaf(LavArena *arena, LavPathLanguage language, const char *path);
/* Whether `path` is `start`, or leads on from it. */
bool lav_path_is_within(const char *path, LavStr start);

#endif

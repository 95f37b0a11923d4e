/* JSON objects whose keys are data, such as {"currencies": {"EUR": {"name": …}}}. A survey has a path for each key. */
#ifndef LAV_EVOLVE_WRAP_MAPS_H
#define LAV_EVOLVE_WRAP_MAPS_H

#include "evolve/wrap/sample.h"

/* The paths of such objects: they have many keys, of which a record has few, and the same below each. */
LavTexts lav_find_maps(LavArena *arena, const LavSample *sample);
/* With currencies.*.~ and currencies.*.name in place of the paths through the keys. */
LavTexts lav_fold_maps(LavArena *arena, LavTexts maps, LavTexts paths);

#endif

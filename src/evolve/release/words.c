#include "evolve/release/words.h"

#include "base/file.h"

const char *lav_term_shown(LavArena *arena, const LavModel *model, const char *iri) {
    return lav_or_empty(lav_iri_short(arena, &model->prefixes, iri));
}

const char *lav_place_shown(LavArena *arena, const LavModel *model, const char *location) {
    if (!location || *location != '/') return lav_or_empty(location);
    bool is_near = strncmp(location, model->root, strcspn(model->root + 1, "/") + 1) == 0;
    return is_near ? lav_or_empty(lav_path_relative(arena, model->root, location)) : location;
}

/* Names made of the words that a mapping has to offer. */
#include "base/file.h"
#include "import/draft/draft.h"
#include "source/pack/name.h"

const char *lav_reference_name(LavArena *arena, const LavReference *reference) {
    return lav_identifier(arena, reference->path, "item");
}

/* Editors and converters call them TriplesMap1 and map_2. */
static bool says_nothing(const char *name) {
    static const char *const fillers[] = {"triples", "mapping", "map", "tm"};
    for (size_t i = 0; i < LAV_COUNT(fillers); i++)
        if (strncasecmp(name, fillers[i], strlen(fillers[i])) == 0) name += strlen(fillers[i]);
    return !name[strspn(name, "0123456789_-")];
}

const char *lav_map_name(LavArena *arena, const LavTriplesMap *map) {
    const LavLogicalSource *source = &map->source;
    if (map->label && !strchr(map->label, ' ') && !says_nothing(map->label))
        return lav_identifier(arena, map->label, "source");
    const char *name = lav_local_name(map->node);
    if (!lav_is_blank(map->node) && !says_nothing(name)) return lav_identifier(arena, name, "source");
    if (source->is_table) return lav_identifier(arena, source->records, "table");
    const char *file = lav_or_empty(lav_unpacked_name(arena, source->file));
    return lav_identifier(arena, lav_or_empty(lav_path_stem(arena, file)), "source");
}

#include "evolve/wrap/maps.h"

#include "evolve/wrap/steps.h"

enum { FEWEST_KEYS = 13, FEWEST_CODE_KEYS = 3, LONGEST_CODE = 3 };

#define DENSEST 0.4 /* the share of the keys that a record has */

typedef struct {
    LavStr path;
    LavMap keys;  /* to the most records that have any path through it */
    LavMap tails; /* what follows the keys */
    size_t paths;
    uint64_t uses;  /* of keys, in all records */
    bool has_words; /* some key is no short code or number */
} Object;

static bool is_code(LavStr key) {
    size_t digits = 0;
    for (size_t i = 0; i < key.length; i++) digits += key.data[i] >= '0' && key.data[i] <= '9';
    return 2 * digits >= key.length || (key.length <= LONGEST_CODE && key.data[0] < 'a');
}

static void note_key(LavArena *arena, Object *object, LavStr step, const LavSampledField *field) {
    const uint64_t *most = lav_map_get(&object->keys, step);
    if (!most || *most < field->present) {
        object->uses += field->present - (most ? *most : 0);
        lav_map_put(arena, &object->keys, step, &field->present);
    }
    lav_map_put(arena, &object->tails, lav_str(step.data + step.length), field);
    object->has_words |= !is_code(lav_step_name(step));
    object->paths++;
}

static bool is_map(const Object *object, const LavSample *sample) {
    size_t keys = object->keys.count;
    return keys >= (object->has_words ? FEWEST_KEYS : FEWEST_CODE_KEYS) && 2 * object->tails.count < object->paths &&
           (double)object->uses <= DENSEST * (double)(keys * sample->records);
}

static const char *map_of(LavTexts maps, const char *path) {
    LAV_EACH (map, maps)
        if (lav_path_is_within(path, lav_str(map)) &&
            lav_step_name((LavStr){path + strlen(map), lav_step_length(path + strlen(map))}).length)
            return map;
    return NULL;
}

LavTexts lav_find_maps(LavArena *arena, const LavSample *sample) {
    LAV_VEC(Object *) objects = {0};
    LavMap by_path = {0};
    LavTexts maps = {0};
    LAV_EACH (field, sample->fields) {
        for (size_t at = lav_step_length(field->path), length; (length = lav_step_length(field->path + at));
             at += length) {
            LavStr path = {field->path, at}, step = {field->path + at, length};
            if (!lav_step_name(step).length) continue;
            Object *object = lav_map_get(&by_path, path);
            if (!object && (object = LAV_NEW(arena, Object)) && LAV_PUSH(arena, &objects, object))
                lav_map_put(arena, &by_path, object->path = path, object);
            if (object) note_key(arena, object, step, field);
        }
    }
    LAV_EACH (object, objects) {
        const char *path = is_map(object, sample) ? lav_str_copy(arena, object->path).data : NULL;
        if (path && !map_of(maps, path)) LAV_PUSH(arena, &maps, path);
    }
    return maps;
}

LavTexts lav_fold_maps(LavArena *arena, LavTexts maps, LavTexts paths) {
    LavTexts folded = {0};
    LAV_EACH (path, paths) {
        const char *map = map_of(maps, path);
        if (map) {
            const char *key = path + strlen(map);
            lav_texts_add_new(arena, &folded, LAV_PHRASE(arena, "%s.*.~", map));
            lav_texts_add_new(arena, &folded, LAV_PHRASE(arena, "%s.*%s", map, key + lav_step_length(key)));
        } else if (!lav_texts_have(maps, lav_str(path))) {
            LAV_PUSH(arena, &folded, path);
        }
    }
    return folded;
}

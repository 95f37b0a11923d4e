#include "base/vec.h"

bool lav_vec_reserve(LavArena *arena, void *items_field, size_t count, size_t *capacity, size_t item_size) {
    if (count < *capacity) return true;
    size_t larger = count < 2 ? 4 : count * 2;
    void *old, *items = lav_alloc(arena, larger, item_size);
    if (!items) return false;
    memcpy(&old, items_field, sizeof old);
    if (count) memcpy(items, old, count * item_size);
    memcpy(items_field, &items, sizeof items);
    *capacity = larger;
    return true;
}

size_t lav_vec_find(const void *items, size_t count, const void *pointer) {
    size_t i = 0;
    while (i < count && memcmp((const char *)items + i * sizeof pointer, &pointer, sizeof pointer) != 0) i++;
    return i;
}

void lav_texts_add_new(LavArena *arena, LavTexts *texts, const char *text) {
    if (!lav_texts_have(*texts, lav_str(text))) LAV_PUSH(arena, texts, text);
}

#include "engine/load/notes.h"

static char *append(char *at, LavStr bytes) {
    memcpy(at, &bytes.length, sizeof bytes.length);
    if (bytes.length) memcpy(at + sizeof bytes.length, bytes.data, bytes.length);
    return at + sizeof bytes.length + bytes.length;
}

LavStr lav_note_key(LavArena *arena, const char *topic, const LavStr *parts, size_t count) {
    size_t length = (count + 1) * sizeof(size_t) + strlen(topic);
    for (size_t i = 0; i < count; i++) length += parts[i].length;
    char *key = lav_alloc_text(arena, length);
    if (!key) return (LavStr){0};
    char *at = append(key, lav_str(topic));
    for (size_t i = 0; i < count; i++) at = append(at, parts[i]);
    return (LavStr){key, length};
}

void *lav_note_find(const LavNotes *notes, LavStr key) {
    return key.data ? lav_map_get(&notes->entries, key) : NULL;
}

void lav_note_add(LavNotes *notes, LavStr key, const void *note) {
    key = lav_str_copy(notes->arena, key);
    if (key.data && note && !lav_arena_failed(notes->arena)) lav_map_put(notes->arena, &notes->entries, key, note);
}

void lav_notes_clear(LavNotes *notes) {
    lav_arena_free(notes->arena);
    *notes = (LavNotes){0};
}

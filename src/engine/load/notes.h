/* What queries have learnt of one state of the cache, for the later ones on the same connection. Zeroed, it is empty.
 */
#ifndef LAV_ENGINE_LOAD_NOTES_H
#define LAV_ENGINE_LOAD_NOTES_H

#include "base/buf.h"
#include "base/map.h"

typedef struct {
    LavArena *arena; /* for what is noted, which lasts at least until the cache is put back */
    LavMap entries;
    size_t weight; /* the bytes that the arena owns beside its own */
} LavNotes;

/* A key is a topic, and then any bytes that the note depends on. It has no data if there is no memory. */
LavStr lav_note_key(LavArena *arena, const char *topic, const LavStr *parts, size_t count);
#define LAV_NOTE_KEY(arena, topic, ...)                                                                                \
    lav_note_key(arena, topic, (LavStr[]){__VA_ARGS__}, LAV_COUNT(((LavStr[]){__VA_ARGS__})))
#define LAV_BYTES_OF(value) ((LavStr){(const char *)&(value), sizeof(__typeof__(value))})
#define LAV_BYTES_OF_LIST(vec) ((LavStr){(const char *)(vec).items, (vec).count * sizeof(__typeof__(*(vec).items))})

/* NULL if there is none. */
void *lav_note_find(const LavNotes *notes, LavStr key);
/* Copies the key, and borrows `note`. Nothing is noted once memory has been lacking. */
void lav_note_add(LavNotes *notes, LavStr key, const void *note);
void lav_notes_clear(LavNotes *notes);

#endif

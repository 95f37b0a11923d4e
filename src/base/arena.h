/* Memory that is freed all at once.
 *
 * An allocation that fails returns NULL and marks the arena for good. Code that builds a tree may therefore pass NULL
 * up, or drop an item from a list, provided that its stage ends by asking lav_arena_failed(). Not thread-safe. */
#ifndef LAV_BASE_ARENA_H
#define LAV_BASE_ARENA_H

#include "base/memory.h"
#include "base/str.h"

typedef struct LavArena LavArena;

LavArena *lav_arena_new(void);
void lav_arena_free(LavArena *arena);
/* Frees the contents, but keeps a block for the next row or batch. A failure is not forgotten. */
void lav_arena_reset(LavArena *arena);
bool lav_arena_failed(const LavArena *arena);
void lav_arena_fail(LavArena *arena);
/* The bytes that it has taken from the heap. */
size_t lav_arena_size(const LavArena *arena);

/* Calls `release(object)` when the arena is reset or freed, last registered first; at once if there is no memory. */
bool lav_arena_own(LavArena *arena, void *object, void (*release)(void *));
/* Likewise frees `arena` with `keeper`. */
bool lav_keep_arena(LavArena *keeper, LavArena *arena);
/* An arena for what lasts a record or so, freed with `outer`. NULL, with `outer` marked, if there is no memory. */
LavArena *lav_inner_arena(LavArena *outer);

/* Zeroed, and aligned for any type. */
void *lav_alloc(LavArena *arena, size_t count, size_t size);
#define LAV_NEW(arena, Type) ((Type *)lav_alloc(arena, 1, sizeof(Type)))
#define LAV_NEW_ARRAY(arena, Type, count) ((Type *)lav_alloc(arena, count, sizeof(Type)))
void *lav_memdup(LavArena *arena, const void *data, size_t size);

/* Neither zeroed nor aligned. */
char *lav_alloc_text(LavArena *arena, size_t size);
/* The copies are terminated, and NULL copies to NULL. */
char *lav_strdup(LavArena *arena, const char *text);
LavStr lav_str_copy(LavArena *arena, LavStr text);
char *lav_format(LavArena *arena, const char *format, ...) LAV_PRINTF(2, 3);
/* The same, but never NULL: lack of memory gives "". */
#define LAV_PHRASE(arena, ...) lav_or_empty(lav_format(arena, __VA_ARGS__))

#endif

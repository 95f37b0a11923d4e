#include "base/arena.h"

#include <stdalign.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>

enum { FIRST_BLOCK = 4096, LARGEST_BLOCK = 1 << 20 };

typedef struct Block {
    struct Block *previous;
    size_t size;
    alignas(max_align_t) char data[];
} Block;

typedef struct Owned {
    struct Owned *previous;
    void *object;
    void (*release)(void *);
} Owned;

struct LavArena {
    Block *block;
    size_t used, size; /* of that block, and of all */
    Owned *owned;
    bool failed;
};

LavArena *lav_arena_new(void) {
    return lav_calloc(sizeof(LavArena));
}

void lav_arena_reset(LavArena *arena) {
    for (; arena->owned; arena->owned = arena->owned->previous) arena->owned->release(arena->owned->object);
    while (arena->block && arena->block->previous) {
        Block *older = arena->block->previous;
        arena->block->previous = older->previous;
        free(older);
    }
    arena->used = 0;
    arena->size = arena->block ? arena->block->size : 0;
}

void lav_arena_free(LavArena *arena) {
    if (!arena) return;
    lav_arena_reset(arena);
    free(arena->block);
    free(arena);
}

bool lav_arena_failed(const LavArena *arena) {
    return arena->failed;
}

void lav_arena_fail(LavArena *arena) {
    arena->failed = true;
}

size_t lav_arena_size(const LavArena *arena) {
    return arena->size;
}

static bool add_block(LavArena *arena, size_t needed) {
    size_t size = arena->block ? arena->block->size * 2 : FIRST_BLOCK;
    if (size > LARGEST_BLOCK) size = LARGEST_BLOCK;
    if (size < needed) size = needed;
    Block *block = malloc(sizeof *block + size);
    if (!block) return false;
    *block = (Block){.previous = arena->block, .size = size};
    arena->block = block;
    arena->size += size;
    return true;
}

static void *take(LavArena *arena, size_t size, size_t alignment) {
    size_t start = (arena->used + alignment - 1) & ~(alignment - 1);
    bool fits = arena->block && start + size <= arena->block->size;
    if (size > PTRDIFF_MAX / 2 || lav_allocation_must_fail() || (!fits && !add_block(arena, size))) {
        arena->failed = true;
        return NULL;
    }
    if (!fits) start = 0;
    arena->used = start + size;
    return arena->block->data + start;
}

void *lav_alloc(LavArena *arena, size_t count, size_t size) {
    size_t total;
    if (__builtin_mul_overflow(count, size, &total)) total = SIZE_MAX;
    void *memory = take(arena, total, alignof(max_align_t));
    return memory ? memset(memory, 0, total) : NULL;
}

void *lav_memdup(LavArena *arena, const void *data, size_t size) {
    void *copy = take(arena, size, alignof(max_align_t));
    return copy && size ? memcpy(copy, data, size) : copy;
}

char *lav_alloc_text(LavArena *arena, size_t size) {
    return take(arena, size, 1);
}

bool lav_arena_own(LavArena *arena, void *object, void (*release)(void *)) {
    Owned *owned = LAV_NEW(arena, Owned);
    if (!owned) {
        release(object);
        return false;
    }
    *owned = (Owned){arena->owned, object, release};
    arena->owned = owned;
    return true;
}

static void free_arena(void *arena) {
    lav_arena_free(arena);
}

bool lav_keep_arena(LavArena *keeper, LavArena *arena) {
    return lav_arena_own(keeper, arena, free_arena);
}

LavArena *lav_inner_arena(LavArena *outer) {
    LavArena *inner = lav_arena_new();
    if (!inner) lav_arena_fail(outer);
    return inner && lav_keep_arena(outer, inner) ? inner : NULL;
}

LavStr lav_str_copy(LavArena *arena, LavStr text) {
    char *copy = text.data ? lav_alloc_text(arena, text.length + 1) : NULL;
    if (!copy) return (LavStr){0};
    memcpy(copy, text.data, text.length);
    copy[text.length] = '\0';
    return (LavStr){copy, text.length};
}

char *lav_strdup(LavArena *arena, const char *text) {
    return (char *)lav_str_copy(arena, lav_str(text)).data;
}

char *lav_format(LavArena *arena, const char *format, ...) {
    char short_text[256];
    va_list args;
    va_start(args, format);
    size_t size = (size_t)vsnprintf(short_text, sizeof short_text, format, args) + 1;
    va_end(args);
    char *text = lav_alloc_text(arena, size ? size : SIZE_MAX);
    if (!text) return NULL;
    if (size <= sizeof short_text) return memcpy(text, short_text, size);
    va_start(args, format);
    vsnprintf(text, size, format, args);
    va_end(args);
    return text;
}

#include "source/input.h"

#include "base/block.h"

/* Small enough to stay in the processor's cache between being fetched and being scanned. */
enum { WINDOW = 128 << 10 };

static void free_buffer(void *input) {
    free(((LavInput *)input)->buffer);
}

static bool make_room(LavInput *input, size_t capacity) {
    LavStr unread = lav_input_window(input);
    if (unread.length) memmove(input->buffer, unread.data, unread.length);
    char *buffer = capacity > input->capacity ? lav_realloc(input->buffer, capacity + LAV_BLOCK) : input->buffer;
    if (!buffer) return false;
    if (capacity > input->capacity) input->capacity = capacity;
    input->next = input->buffer = buffer;
    input->end = buffer + unread.length;
    return true;
}

LavStatus lav_input_want(LavInput *input, size_t count, LavError **err) {
    if (input->ended || lav_input_window(input).length >= count) return LAV_OK;
    LAV_TRY(lav_check_interrupt(input->monitor, err));
    if (!make_room(input, count > WINDOW ? count : WINDOW)) return lav_fail_nomem(err);
    for (size_t held; !input->ended && (held = lav_input_window(input).length) < count;) {
        size_t fetched = 0;
        LAV_TRY(input->stream->read(input->stream, input->end, input->capacity - held, &fetched, err));
        input->end += fetched;
        input->fetched += fetched;
        input->ended = fetched == 0;
    }
    memset(input->end, '\n', LAV_BLOCK);
    return LAV_OK;
}

LavStatus lav_input_over(LavArena *arena, LavStream *stream, const LavMonitor *monitor, LavInput **out,
                         LavError **err) {
    LavInput *input = *out = LAV_NEW(arena, LavInput);
    if (!input || !lav_arena_own(arena, input, free_buffer)) return lav_fail_nomem(err);
    input->monitor = monitor;
    input->stream = stream;
    return lav_input_want(input, WINDOW, err);
}

LavStatus lav_input_drawing_on(LavArena *arena, LavStream *stream, const LavInput *source, LavInput **out,
                               LavError **err) {
    LAV_TRY(lav_input_over(arena, stream, source->monitor, out, err));
    (*out)->origin = source->origin ? source->origin : source;
    return LAV_OK;
}

LavStatus lav_input_drain(LavInput *input, LavError **err) {
    for (input->next = input->end; !input->ended; input->next = input->end) LAV_TRY(lav_input_want(input, 1, err));
    return LAV_OK;
}

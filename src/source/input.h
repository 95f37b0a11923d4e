/* The bytes of a document. A stream yields them, and may draw on another; readers see a window on the last one. */
#ifndef LAV_SOURCE_INPUT_H
#define LAV_SOURCE_INPUT_H

#include "source/source.h"

/* The most text that a row or a single value may have. */
enum { LAV_LONGEST_TEXT_MB = 32, LAV_LONGEST_TEXT = LAV_LONGEST_TEXT_MB << 20 };

#define LAV_TRUNCATED_HINT "The file may be cut short; fetch or save it again."

/* It is closed with the arena that it was opened in. */
typedef struct LavStream {
    /* `*count` is 0 only at the end. */
    LavStatus (*read)(struct LavStream *stream, char *into, size_t room, size_t *count, LavError **err);
} LavStream;

typedef struct LavInput {
    /* The unread bytes, which a reader may change and consumes by moving `next`. A LavBlock of '\n' stands at `end`. */
    char *next, *end;
    bool ended; /* nothing follows `end` */
    LavStream *stream;
    const LavMonitor *monitor;
    char *buffer;
    size_t capacity;
    uint64_t fetched;
    const struct LavInput *origin; /* the document's own bytes, if these are made from them */
} LavInput;

/* Starts with the first bytes in the window. For a document's text, see pack/unpack.h. */
LavStatus lav_input_over(LavArena *arena, LavStream *stream, const LavMonitor *monitor, LavInput **out, LavError **err);
/* The same for a stream that reads `source`. */
LavStatus lav_input_drawing_on(LavArena *arena, LavStream *stream, const LavInput *source, LavInput **out,
                               LavError **err);
/* Passes over all that is left, and so meets any damage in it. */
LavStatus lav_input_drain(LavInput *input, LavError **err);
/* Makes the window hold at least `count` bytes, or all that are left. It may move. */
LavStatus lav_input_want(LavInput *input, size_t count, LavError **err);

static inline LavStr lav_input_window(const LavInput *input) {
    return (LavStr){input->next, (size_t)(input->end - input->next)};
}

static inline uint64_t lav_input_offset(const LavInput *input) {
    return input->fetched - lav_input_window(input).length;
}

/* About how much of the document's `size` has been read. */
static inline uint64_t lav_input_progress(const LavInput *input) {
    return lav_input_offset(input->origin ? input->origin : input);
}

#endif

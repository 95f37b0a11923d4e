/* YAJL's events as tokens that the caller pulls, so that several readings of one document can each keep their pace. */
#ifndef LAV_SOURCE_JSON_TOKENS_H
#define LAV_SOURCE_JSON_TOKENS_H

#include "source/reader.h"

enum { LAV_JSON_DEEPEST = 256, LAV_JSON_MOST_HELD_MB = 64 };

typedef enum {
    LAV_JSON_NULL,
    LAV_JSON_BOOLEAN,
    LAV_JSON_NUMBER,
    LAV_JSON_STRING,
    LAV_JSON_OBJECT,
    LAV_JSON_ARRAY,
    LAV_JSON_KEY,
    LAV_JSON_CLOSE,
    LAV_JSON_END,
} LavJsonKind;

typedef struct {
    LavJsonKind kind;
    unsigned line;
    LavStr text;
} LavJsonToken;

typedef struct {
    const LavJsonToken *token; /* valid until the next advance */
    uint64_t position;         /* how many tokens came before it, plus one */
    LavScan *scan;

    LavArena *arena;
    LavInput *input;
    struct yajl_handle_t *parser;
    LavStr slice;                /* the text last parsed */
    LAV_VEC(LavJsonToken) queue; /* its tokens, after any that are held */
    size_t taken;                /* of those */
    LavArena *copies;            /* their texts, where the slice doesn't hold them as they are */
    LavArena *spare;             /* takes the place of `copies` when some must last */
    size_t feed;                 /* the offset in the slice of the first line feed that `line` doesn't count */
    unsigned line, depth;
    enum { LAV_JSON_PARSING, LAV_JSON_PARSED, LAV_JSON_MALFORMED, LAV_JSON_TRUNCATED } state;
} LavJsonTokens;

/* Starts before the first token. The text may hold any number of values. */
LavStatus lav_json_open(LavArena *arena, LavScan *scan, LavInput *input, LavJsonTokens **out);
/* The same for a further reading of the scan's document. */
LavStatus lav_json_reopen(LavArena *arena, LavScan *scan, LavJsonTokens **out);
LavStatus lav_json_refill(LavJsonTokens *tokens);

/* The tokens are well nested: LAV_JSON_END comes only between whole values. */
static inline LavStatus lav_json_advance(LavJsonTokens *tokens) {
    if (tokens->taken == tokens->queue.count) LAV_TRY(lav_json_refill(tokens));
    tokens->token = &tokens->queue.items[tokens->taken++];
    tokens->position++;
    return LAV_OK;
}

static inline bool lav_json_is_container(LavJsonKind kind) {
    return kind == LAV_JSON_OBJECT || kind == LAV_JSON_ARRAY;
}

/* Moves from the first token of a value to its last. */
LavStatus lav_json_skip(LavJsonTokens *tokens);

/* Queues all of the value that starts at the current token, unless that takes more than about `most` bytes. While a
 * value is held, a copy of `tokens` can move about in it, until the original moves past it. */
LavStatus lav_json_hold(LavJsonTokens *tokens, size_t most, bool *is_held);
/* Whether the value that started at an earlier `position` happens to be held. If so, `copy` is there. */
bool lav_json_look_back(const LavJsonTokens *tokens, uint64_t position, LavJsonTokens *copy);
/* In a held array, moves to the first token of the element before the current token. */
void lav_json_retreat(LavJsonTokens *tokens);

#endif

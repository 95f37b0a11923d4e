/* YAJL's events as tokens that the caller pulls, so that several readings of one document can each keep their pace. */
#ifndef LAV_SOURCE_JSON_TOKENS_H
#define LAV_SOURCE_JSON_TOKENS_H

#include "source/reader.h"

enum { LAV_JSON_DEEPEST = 256 };

typedef enum {
    LAV_JSON_NULL,
    LAV_JSON_TEXT, /* a string, a number, true or false */
    LAV_JSON_OBJECT,
    LAV_JSON_ARRAY,
    LAV_JSON_KEY,
    LAV_JSON_CLOSE,
    LAV_JSON_END,
} LavJsonKind;

typedef struct {
    LavJsonKind kind;
    uint32_t offset; /* of its end in the slice */
    LavStr text;
} LavJsonToken;

typedef struct {
    const LavJsonToken *token; /* valid until the next advance */
    uint64_t position;         /* how many tokens came before it, plus one */
    LavScan *scan;

    LavInput *input;
    struct yajl_handle_t *parser;
    LavStr slice;                /* the text last parsed */
    LAV_VEC(LavJsonToken) queue; /* its tokens */
    size_t taken;                /* of those */
    LavArena *copies;            /* their texts, where the slice doesn't hold them as they are */
    size_t counted;              /* how much of the slice `line` accounts for */
    unsigned line, depth;
    enum { LAV_JSON_PARSING, LAV_JSON_PARSED, LAV_JSON_MALFORMED, LAV_JSON_TRUNCATED } state;
} LavJsonTokens;

/* Starts before the first token. The text may hold any number of values. */
LavStatus lav_json_open(LavScan *scan, LavInput *input, LavJsonTokens **out);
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
unsigned lav_json_line(LavJsonTokens *tokens);

#endif

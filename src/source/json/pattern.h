/* The regular expressions of match and search: I-Regexp, RFC 9485, on PCRE2. */
#ifndef LAV_SOURCE_JSON_PATTERN_H
#define LAV_SOURCE_JSON_PATTERN_H

#include "base/arena.h"

/* It keeps the last expression that it compiled. */
typedef struct LavJsonPattern LavJsonPattern;

typedef enum {
    LAV_PATTERN_MATCHES,
    LAV_PATTERN_DIFFERS,
    LAV_PATTERN_INVALID,
    LAV_PATTERN_TOO_COMPLEX,
    LAV_PATTERN_NO_MEMORY,
} LavPatternOutcome;

#define LAV_PATTERN_HINT "Give it fewer alternatives and groups, or smaller counts in braces."

/* To match the `whole` text, or any part of it. NULL if there is no memory. */
LavJsonPattern *lav_json_pattern_new(LavArena *arena, bool whole);
/* Takes time in proportion to the text's length. */
LavPatternOutcome lav_json_pattern_try(LavJsonPattern *pattern, LavStr expression, LavStr text);

#endif

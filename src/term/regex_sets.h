/* The sets of characters that XML Schema's regular expressions name, and PCRE2 lacks or defines otherwise. */
#ifndef LAV_TERM_REGEX_SETS_H
#define LAV_TERM_REGEX_SETS_H

#include <stdint.h>

#include "base/str.h"

typedef struct {
    uint32_t first, last;
} LavCharRange;

typedef struct {
    const LavCharRange *ranges; /* ascending */
    size_t count;
} LavCharSet;

/* For \s, \i, \c and \p with an `argument` such as "{IsGreek}". Empty for any other escape. */
LavCharSet lav_regex_set(char letter, LavStr argument);

#endif

/* XPath's regular expressions in PCRE2's syntax. */
#ifndef LAV_TERM_REGEX_SYNTAX_H
#define LAV_TERM_REGEX_SYNTAX_H

#include "base/buf.h"

typedef enum {
    LAV_REGEX_PLAIN,
    LAV_REGEX_SPACED, /* the flag "x", which drops whitespace outside classes but knows no comments */
    LAV_REGEX_QUOTED  /* the flag "q": every character stands for itself */
} LavRegexStyle;

/* What may be read in vain between two callouts, and so is not seen in how far a match has moved. */
typedef struct {
    size_t longest_count; /* the largest n in {n} or {n,m} */
    bool refers_back;
} LavRegexCosts;

/* Rewrites what PCRE2 lacks or reads otherwise: class subtraction, \s, \i, \c and Unicode blocks. The rest passes, with
 * PCRE2's extensions. Callouts are put where matching can go back to, and in long runs without such a place, so that
 * little work is done between two of them. */
LavRegexCosts lav_regex_translate(LavBuf *out, LavStr pattern, LavRegexStyle style);

#endif

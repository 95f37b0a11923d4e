/* XPath's regular expressions in PCRE2's syntax. */
#ifndef LAV_TERM_REGEX_SYNTAX_H
#define LAV_TERM_REGEX_SYNTAX_H

#include "base/buf.h"

/* Rewrites what PCRE2 lacks or reads otherwise: class subtraction, \i and \c, and the flag "x" (`spaced`), which drops
 * whitespace outside classes but knows no comments. The rest passes, with PCRE2's extensions. */
void lav_regex_translate(LavBuf *out, LavStr pattern, bool spaced);

#endif

/* The characters of a query: UTF-8, \u escapes and the classes that the grammar names. */
#ifndef LAV_SPARQL_CHARS_H
#define LAV_SPARQL_CHARS_H

#include <stdint.h>

#include "base/buf.h"

enum { LAV_CHAR_END = -1, LAV_CHAR_INVALID = -2 };

typedef struct {
    int32_t code;
    unsigned size; /* in the text; at least 1 before its end */
    bool escaped;
} LavChar;

/* The next two, without their short cuts. */
LavChar lav_char_decode(const char *at, const char *end);
LavChar lav_char_unescape(const char *at, const char *end);

/* NUL and surrogates are invalid. */
static inline LavChar lav_char_raw(const char *at, const char *end) {
    return at != end && (signed char)*at > 0 ? (LavChar){*at, 1, false} : lav_char_decode(at, end);
}

/* Also reads \uXXXX and \UXXXXXXXX, which may stand anywhere in a query (section 19.2). */
static inline LavChar lav_char_read(const char *at, const char *end) {
    return at != end && *at == '\\' ? lav_char_unescape(at, end) : lav_char_raw(at, end);
}

bool lav_char_among(int32_t code, const char *ascii);
bool lav_char_is_digit(int32_t code);
bool lav_char_is_hex(int32_t code);
bool lav_char_is_letter(int32_t code); /* of ASCII */
bool lav_char_starts_prefix(int32_t code);
bool lav_char_starts_name(int32_t code); /* of a variable, a blank node or a local name */
bool lav_char_continues_var(int32_t code);
bool lav_char_continues_name(int32_t code);

#endif

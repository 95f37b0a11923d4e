/* Borrowed text with a length. */
#ifndef LAV_BASE_STR_H
#define LAV_BASE_STR_H

#include <stdbool.h>
#include <stddef.h>
#include <string.h>

/* Not necessarily terminated. `data` is NULL for no text at all, which differs from the empty text. */
typedef struct {
    const char *data;
    size_t length;
} LavStr;

#define LAV_STR(literal) ((LavStr){"" literal, sizeof(literal) - 1})
#define LAV_BYTE_ORDER_MARK "\xEF\xBB\xBF"
/* The arguments of "%.*s". */
#define LAV_STR_ARGS(str) (int)(str).length, (str).data

static inline LavStr lav_str(const char *text) {
    return (LavStr){text, text ? strlen(text) : 0};
}

static inline bool lav_str_equal(LavStr a, LavStr b) {
    return a.length == b.length && (a.length == 0 || memcmp(a.data, b.data, a.length) == 0);
}

static inline bool lav_str_is(LavStr a, const char *text) {
    return lav_str_equal(a, lav_str(text));
}

/* By bytes, which for UTF-8 is by code points. */
int lav_str_compare(LavStr a, LavStr b);
/* Without spaces, tabs and line ends around it. */
LavStr lav_str_trim(LavStr text);

/* For text that is NULL only for lack of memory, which its arena tells of later. */
static inline const char *lav_or_empty(const char *text) {
    return text ? text : "";
}

/* NULL equals only NULL. */
bool lav_same_text(const char *a, const char *b);
bool lav_starts_with(const char *text, const char *prefix);
bool lav_ends_with(const char *text, const char *suffix);

#endif

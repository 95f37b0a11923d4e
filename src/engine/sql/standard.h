/* Spellings that several dialects share. */
#ifndef LAV_ENGINE_SQL_STANDARD_H
#define LAV_ENGINE_SQL_STANDARD_H

#include "engine/sql/dialect.h"

void lav_standard_quote(LavBuf *out, const char *identifier);
/* Nothing, for all the rows. */
void lav_standard_slice(LavBuf *out, int64_t limit, int64_t offset);
/* NULL, or a number in the type of lav_domain_of_value(). False, with nothing written, for text and bytes. */
bool lav_standard_literal(LavBuf *out, LavValue value);
void lav_standard_hex(LavBuf *out, const char *before, LavStr bytes, const char *after);

static inline bool lav_has_byte(LavStr text, char byte) {
    return text.length && memchr(text.data, byte, text.length);
}

#endif

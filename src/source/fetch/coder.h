/* Stored structures, each described once for both ways: a function takes the value to write, and gives the value read.
 * A number is a word of eight bytes, little-endian. A text is its length plus one, or zero for none, and its bytes. */
#ifndef LAV_SOURCE_FETCH_CODER_H
#define LAV_SOURCE_FETCH_CODER_H

#include <stdint.h>

#include "base/buf.h"

enum { LAV_WORD = 8 };

/* It writes to `out`, or else reads from `rest` into `arena`. Past the end it reads zeros and no texts. */
typedef struct {
    LavBuf *out;
    LavStr rest;
    LavArena *arena;
} LavCoder;

uint64_t lav_code_word(LavCoder *coder, uint64_t word);
int64_t lav_code_signed(LavCoder *coder, int64_t number);
double lav_code_real(LavCoder *coder, double real);
LavStr lav_code_bytes(LavCoder *coder, LavStr bytes);
const char *lav_code_text(LavCoder *coder, const char *text);

/* Codes the length of a list, and loops with `item` pointing to each of its items, which are zeroed for reading. */
#define LAV_CODE_EACH(coder, item, vec)                                                                                \
    for (uint64_t item##_count = lav_code_word(coder, (vec).count), item##_at = 0, item##_once = 1; item##_once;       \
         item##_once = 0)                                                                                              \
        for (__typeof__((vec).items) item;                                                                             \
             item##_at < item##_count &&                                                                               \
             ((coder)->out || ((coder)->rest.length && LAV_PUSH((coder)->arena, &(vec), (__typeof__(*item)){0}))) &&   \
             ((item) = &(vec).items[item##_at]);                                                                       \
             item##_at++)

#endif

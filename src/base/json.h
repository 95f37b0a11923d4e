/* Writing JSON. Each value takes its member's name, or NULL in an array and at the top. */
#ifndef LAV_BASE_JSON_H
#define LAV_BASE_JSON_H

#include <stdint.h>

#include "base/buf.h"
#include "base/vec.h"

/* Only the first two are the caller's to set. Lack of memory shows in the buffer. */
typedef struct {
    LavBuf *out;
    bool indents;
    unsigned depth;
    bool follows; /* another value in the open object or array */
} LavJsonPen;

/* `bracket` is a curly or a square one. */
void lav_json_begin(LavJsonPen *pen, const char *name, char bracket);
void lav_json_end(LavJsonPen *pen, char bracket);

/* In these three, no text at all is null. The first takes JSON. The others put U+FFFD for what is not UTF-8. */
void lav_json_put_raw(LavJsonPen *pen, const char *name, const char *json);
void lav_json_put_str(LavJsonPen *pen, const char *name, LavStr text);
void lav_json_put_text(LavJsonPen *pen, const char *name, const char *text);
void lav_json_put_texts(LavJsonPen *pen, const char *name, LavTexts texts);
void lav_json_put_flag(LavJsonPen *pen, const char *name, bool flag);
void lav_json_put_count(LavJsonPen *pen, const char *name, uint64_t count);
/* Null unless it `is_known`. */
void lav_json_put_count_if(LavJsonPen *pen, const char *name, uint64_t count, bool is_known);

#endif

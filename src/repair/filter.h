/* What a template does to a part of a value. */
#ifndef LAV_REPAIR_FILTER_H
#define LAV_REPAIR_FILTER_H

#include "base/buf.h"

enum { LAV_MOST_SCALE = 9 };

typedef enum {
    LAV_FILTER_NONE,
    LAV_FILTER_LOWER,
    LAV_FILTER_UPPER,
    LAV_FILTER_TITLE,
    LAV_FILTER_TRIM,  /* one space between words, and none around them */
    LAV_FILTER_PLAIN, /* a number without separators of thousands, or a double's rounding error */
    LAV_FILTER_SHORT, /* the same without the zeros that end its fraction */
    LAV_FILTER_COMMA, /* as plain, from a number with a decimal comma */
    LAV_FILTER_MONTH, /* two digits for an English name */
    LAV_FILTER_PAD,   /* with zeros in front to make `amount` digits, and no others */
    LAV_FILTER_SCALE  /* as short, times ten to the power of `amount` */
} LavFilterKind;

typedef struct {
    LavFilterKind kind;
    int amount;
} LavFilter;

bool lav_filter_read(LavStr name, LavFilter *out);
void lav_filter_write(LavBuf *out, LavFilter filter);
/* Appends the result. False if the text is not what the filter reads. */
bool lav_filter_apply(LavBuf *out, LavFilter filter, LavStr text);

#endif

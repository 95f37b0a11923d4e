#include "catalog/rdf/escape.h"

#include "term/cursor.h"

enum { HIGH_SURROGATES = 0xD800, LOW_SURROGATES = 0xDC00, PAST_SURROGATES = 0xE000, PAST_UNICODE = 0x110000 };

static bool take_number(LavStr *rest, uint32_t *number) {
    size_t width = lav_take_text(rest, LAV_STR("\\u")) ? 4 : lav_take_text(rest, LAV_STR("\\U")) ? 8 : 0;
    return width && lav_take_hex(rest, width, number);
}

bool lav_take_escaped_character(LavStr *rest, int32_t *code) {
    LavStr after = *rest;
    uint32_t number, low;
    if (!take_number(&after, &number) || number >= PAST_UNICODE) return false;
    if (number >= HIGH_SURROGATES && number < PAST_SURROGATES) {
        if (number >= LOW_SURROGATES || !take_number(&after, &low) || low < LOW_SURROGATES || low >= PAST_SURROGATES)
            return false;
        number = 0x10000 + ((number - HIGH_SURROGATES) << 10) + (low - LOW_SURROGATES);
    }
    *code = (int32_t)number;
    *rest = after;
    return true;
}

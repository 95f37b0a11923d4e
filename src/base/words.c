#include "base/words.h"

#include <inttypes.h>

#include "base/buf.h"

const char *lav_first_of(LavArena *arena, LavTexts texts, size_t most) {
    if (!texts.count) return NULL;
    LavBuf out = {0};
    for (size_t i = 0; i < texts.count && i < most; i++)
        lav_buf_printf(&out, "%s%s", i ? ", " : "", lav_or_empty(texts.items[i]));
    if (texts.count > most) lav_buf_printf(&out, " and %zu more", texts.count - most);
    return lav_or_empty(lav_buf_finish(&out, arena));
}

const char *lav_replaced(LavArena *arena, const char *text, const char *old, const char *with) {
    if (!strstr(text, old)) return text;
    LavBuf out = {0};
    for (const char *found; (found = strstr(text, old)); text = found + strlen(old)) {
        lav_buf_add(&out, (LavStr){text, (size_t)(found - text)});
        lav_buf_puts(&out, with);
    }
    lav_buf_puts(&out, text);
    return lav_or_empty(lav_buf_finish(&out, arena));
}

const char *lav_amount(LavArena *arena, uint64_t count, const char *noun) {
    return lav_or_empty(lav_format(arena, "%" PRIu64 " %s%s", count, noun, count == 1 ? "" : "s"));
}

#include "draw/text.h"

#include "engine/format/grid.h"
#include "engine/format/writer.h"
#include "term/cursor.h"

void lav_put_xml_text(LavBuf *out, LavStr text) {
    static LavEscapes escapes = {['&'] = "&amp;", ['<'] = "&lt;", ['>'] = "&gt;"};
    LavBuf shown = {0};
    lav_display(&shown, text);
    /* XML has no way to write U+FFFE and U+FFFF, so they become U+FFFD. */
    for (size_t i = 0; i + 2 < shown.length; i++)
        if (memcmp(shown.data + i, "\xEF\xBF", 2) == 0 && (unsigned char)shown.data[i + 2] > 0xBD)
            shown.data[i + 2] = '\xBD';
    lav_add_escaped(out, lav_buf_str(&shown), escapes);
    out->failed |= shown.failed;
    lav_buf_free(&shown);
}

/* Monospaced fonts lack the scripts from U+0800 to U+1FFF, India's among them, and those that stand in are wider. */
int lav_drawn_width(const char *text, int cell) {
    int wider = 0;
    for (const char *c = text; c && *c; c++) wider += *c == '\xE0' || *c == '\xE1';
    return (int)lav_display(NULL, lav_str(text)) * cell + wider * cell / 2;
}

const char *lav_without_middle(LavArena *arena, const char *text, size_t most) {
    LavStr whole = lav_str(text);
    if (lav_count_characters(whole) <= most) return text;
    size_t head = 0, tail = whole.length;
    for (size_t seen = 0; seen < most / 2; seen += !lav_is_continuation(text[head])) head++;
    for (size_t seen = 1; seen < most / 2; seen += !lav_is_continuation(text[tail])) tail--;
    return lav_format(arena, "%.*s…%s", (int)head, text, text + tail);
}

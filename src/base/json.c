#include "base/json.h"

#include <inttypes.h>
#include <utf8proc.h>

/* The length of the character that `text` starts with, or 0 if it can't stand in a string as it is. */
static size_t plain_length(LavStr text) {
    unsigned char first = (unsigned char)text.data[0];
    if (first < 0x80) return first >= ' ' && first != '"' && first != '\\';
    utf8proc_int32_t code;
    utf8proc_ssize_t length = utf8proc_iterate((const uint8_t *)text.data, (utf8proc_ssize_t)text.length, &code);
    return length > 0 ? (size_t)length : 0;
}

static void add_escape(LavBuf *out, unsigned char byte) {
    static const char letters[128] = {['"'] = '"', ['\\'] = '\\', ['\n'] = 'n', ['\r'] = 'r', ['\t'] = 't'};
    if (byte < 0x80 && letters[byte]) {
        lav_buf_printf(out, "\\%c", letters[byte]);
    } else {
        lav_buf_printf(out, "\\u%04X", byte < 0x80 ? byte : 0xFFFDU);
    }
}

static void add_string(LavBuf *out, LavStr text) {
    size_t start = 0;
    lav_buf_putc(out, '"');
    for (size_t at = 0, length; at < text.length; at += length) {
        if ((length = plain_length((LavStr){text.data + at, text.length - at}))) continue;
        lav_buf_add(out, (LavStr){text.data + start, at - start});
        add_escape(out, (unsigned char)text.data[at]);
        start = at + (length = 1);
    }
    lav_buf_add(out, (LavStr){text.data + start, text.length - start});
    lav_buf_putc(out, '"');
}

static void new_line(LavJsonPen *pen) {
    if (pen->indents) lav_buf_printf(pen->out, "\n%*s", (int)pen->depth * 2, "");
}

static void begin_value(LavJsonPen *pen, const char *name) {
    if (pen->follows) lav_buf_putc(pen->out, ',');
    if (pen->depth) new_line(pen);
    pen->follows = true;
    if (!name) return;
    add_string(pen->out, lav_str(name));
    lav_buf_puts(pen->out, ": ");
}

void lav_json_begin(LavJsonPen *pen, const char *name, char bracket) {
    begin_value(pen, name);
    lav_buf_putc(pen->out, bracket);
    pen->depth++;
    pen->follows = false;
}

void lav_json_end(LavJsonPen *pen, char bracket) {
    pen->depth--;
    if (pen->follows) new_line(pen);
    lav_buf_putc(pen->out, bracket);
    pen->follows = true;
}

void lav_json_put_raw(LavJsonPen *pen, const char *name, const char *json) {
    begin_value(pen, name);
    lav_buf_puts(pen->out, json ? json : "null");
}

void lav_json_put_str(LavJsonPen *pen, const char *name, LavStr text) {
    lav_json_put_raw(pen, name, text.data ? "" : NULL);
    if (text.data) add_string(pen->out, text);
}

void lav_json_put_text(LavJsonPen *pen, const char *name, const char *text) {
    lav_json_put_str(pen, name, lav_str(text));
}

void lav_json_put_texts(LavJsonPen *pen, const char *name, LavTexts texts) {
    lav_json_begin(pen, name, '[');
    LAV_EACH (text, texts) lav_json_put_text(pen, NULL, text);
    lav_json_end(pen, ']');
}

void lav_json_put_flag(LavJsonPen *pen, const char *name, bool flag) {
    lav_json_put_raw(pen, name, flag ? "true" : "false");
}

void lav_json_put_count(LavJsonPen *pen, const char *name, uint64_t count) {
    lav_json_put_count_if(pen, name, count, true);
}

void lav_json_put_count_if(LavJsonPen *pen, const char *name, uint64_t count, bool is_known) {
    lav_json_put_raw(pen, name, is_known ? "" : NULL);
    if (is_known) lav_buf_printf(pen->out, "%" PRIu64, count);
}

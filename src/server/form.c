#include "server/form.h"

#include "source/text/utf8.h"

LavStatus require_text(LavStr text, const char *what, LavError **err) {
    if (text.length && memchr(text.data, '\0', text.length))
        return lav_fail(err, LAV_ERR_USAGE, LAV_NOWHERE, "Send text in UTF-8, without U+0000.", "%s has a zero byte",
                        what);
    if (!lav_is_utf8(text))
        return lav_fail(err, LAV_ERR_USAGE, LAV_NOWHERE, "Send text in UTF-8.", "%s is not UTF-8", what);
    return LAV_OK;
}

static LavStatus decode(LavArena *arena, LavStr rest, char plus, const char **out, LavError **err) {
    char *text = lav_alloc_text(arena, rest.length + 1);
    size_t length = 0;
    if (!(*out = text)) return lav_fail_nomem(err);
    while (rest.length) {
        uint32_t byte = (unsigned char)*lav_take(&rest, 1).data;
        if (byte == '+') {
            byte = (unsigned char)plus;
        } else if (byte == '%' && !lav_take_hex(&rest, 2, &byte)) {
            return lav_fail(err, LAV_ERR_USAGE, LAV_NOWHERE, "Write a percent sign as %25.",
                            "a %% in the request is not followed by two hexadecimal digits");
        }
        text[length++] = (char)byte;
    }
    text[length] = '\0';
    return require_text((LavStr){text, length}, "a percent-encoded part of the request", err);
}

LavStatus decode_path(LavArena *arena, LavStr encoded, const char **out, LavError **err) {
    return decode(arena, encoded, '+', out, err);
}

LavStatus form_read(LavArena *arena, LavStr text, Form *form, LavError **err) {
    for (; text.length; lav_take_char(&text, '&')) {
        LavStr pair = lav_take_until(&text, "&");
        Field field;
        if (!pair.length) continue;
        LAV_TRY(decode(arena, lav_take_until(&pair, "="), ' ', &field.name, err));
        lav_take_char(&pair, '=');
        LAV_TRY(decode(arena, pair, ' ', &field.value, err));
        LAV_PUSH(arena, form, field);
    }
    return lav_arena_status(arena, err);
}

const char *form_value(Form form, const char *name) {
    const char *last = NULL;
    LAV_EACH (field, form)
        if (strcmp(field.name, name) == 0) last = field.value;
    return last;
}

LavTexts form_values(LavArena *arena, Form form, const char *name) {
    LavTexts values = {0};
    LAV_EACH (field, form)
        if (strcmp(field.name, name) == 0) LAV_PUSH(arena, &values, field.value);
    return values;
}

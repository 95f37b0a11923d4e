#include "source/fetch/discreet.h"

#include "source/fetch/secrets.h"
#include "source/variables.h"
#include "term/cursor.h"

#define HIDDEN "…"

static bool is_name_character(char c) {
    return lav_ascii_is_alphanumeric(c) || c == '_' || c == '-';
}

/* Up to one of `stops` outside any variable, or to the end of the variable whose default it is in. */
static LavStr take_value(LavStr *rest, const char *stops) {
    size_t length = 0;
    while (length < rest->length && rest->data[length] != '}' && !lav_ascii_is_one_of(rest->data[length], stops)) {
        size_t variable = lav_variable_length(rest->data + length);
        length += variable ? variable : 1;
    }
    return lav_take(rest, length < rest->length ? length : rest->length);
}

/* A variable's name gives nothing away. */
static void put_secret(LavBuf *out, LavStr secret) {
    bool is_variable = lav_variable_length(secret.data) == secret.length && !memchr(secret.data, ':', secret.length);
    lav_buf_add(out, is_variable ? secret : LAV_STR(HIDDEN));
}

/* What a URL has before its host. Some APIs take their key as the user. */
static void put_user(LavBuf *out, LavStr *rest, bool is_database) {
    LavStr ahead = *rest, authority = take_value(&ahead, "/ ");
    while (authority.length && authority.data[authority.length - 1] != '@') authority.length--;
    if (!authority.length) return;
    lav_take(rest, --authority.length);
    LavStr user = take_value(&authority, ":");
    (is_database ? lav_buf_add : put_secret)(out, user);
    if (!lav_take_char(&authority, ':')) return;
    lav_buf_putc(out, ':');
    put_secret(out, authority);
}

static void put_word(LavBuf *out, LavStr *rest) {
    LavStr word = lav_take_while(rest, is_name_character);
    bool is_secret = lav_names_secret(word) || lav_str_is(word, "sig");
    lav_buf_add(out, word);
    if (lav_take_text(rest, LAV_STR("://"))) {
        lav_buf_puts(out, "://");
        put_user(out, rest, lav_starts_with(word.data, "postgres") || lav_str_is(word, "trino"));
    } else if (is_secret && lav_take_char(rest, '=')) {
        lav_buf_putc(out, '=');
        put_secret(out, take_value(rest, "&"));
    } else if (is_secret && lav_take_text(rest, LAV_STR(":-"))) {
        lav_buf_puts(out, ":-");
        put_secret(out, take_value(rest, ""));
    }
}

/* There is no telling which of its arguments are secret. */
static void put_command(LavBuf *out, LavStr rest) {
    LavStr program = lav_take_until(&rest, " \t\r\n=`");
    lav_buf_printf(out, "`%.*s%s`", LAV_STR_ARGS(program), lav_str_is(rest, "`") ? "" : " " HIDDEN);
}

const char *lav_discreet(LavArena *arena, const char *locations) {
    if (!locations) return NULL;
    LavBuf out = {0};
    LavStr rest = lav_str(locations);
    while (rest.length && *rest.data != '`') {
        if (lav_ascii_is_alphanumeric(*rest.data)) {
            put_word(&out, &rest);
        } else {
            lav_buf_add(&out, lav_take(&rest, 1));
        }
    }
    if (lav_take_char(&rest, '`')) put_command(&out, rest);
    return lav_buf_finish(&out, arena);
}

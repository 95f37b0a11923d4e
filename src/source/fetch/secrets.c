#include "source/fetch/secrets.h"

#include "base/map.h"
#include "term/cursor.h"
#include "term/iri.h"

enum { SHORTEST_SCRUBBED = 4, LONGEST_QUOTE = 300 };

static const char *find(LavStr text, LavStr wanted) {
    return text.length ? memmem(text.data, text.length, wanted.data, wanted.length) : NULL;
}

/* Which values are secrets */

static bool ends_word(LavStr name, size_t at) {
    return at == name.length || !lav_ascii_is_letter(name.data[at]) ||
           (name.data[at] <= 'Z' && name.data[at - 1] >= 'a');
}

bool lav_names_secret(LavStr name) {
    static const char *const endings[] = {"key",  "token",  "secret",        "password",   "passwd",
                                          "pass", "pwd",    "authorization", "credential", "credentials",
                                          "auth", "cookie", "signature"};
    for (size_t i = 0; i < LAV_COUNT(endings); i++) {
        LavStr ending = lav_str(endings[i]);
        for (size_t end = ending.length; end <= name.length; end++)
            if (ends_word(name, end) &&
                lav_ascii_equal_in_any_case((LavStr){name.data + end - ending.length, ending.length}, ending))
                return true;
    }
    return false;
}

/* What follows the first `mark`, up to one of `stops`. Without data if there is no such mark. */
static LavStr after(LavStr text, LavStr mark, const char *stops) {
    const char *at = find(text, mark);
    if (!at) return (LavStr){0};
    lav_take(&text, (size_t)(at - text.data) + mark.length);
    return lav_take_until(&text, stops);
}

static bool is_at_broker(LavStr url) {
    const char *end = find(url, LAV_STR("://"));
    LavStr scheme = {end, 0};
    while (scheme.data > url.data && lav_ascii_is_letter(scheme.data[-1])) scheme.data--, scheme.length++;
    return lav_str_is(scheme, "nats") || lav_str_is(scheme, "tls");
}

LavStr lav_url_password(LavStr url) {
    LavStr authority = after(url, LAV_STR("://"), "/");
    if (!authority.data) return authority;
    while (authority.length && authority.data[authority.length - 1] != '@') authority.length--;
    for (size_t i = 0; i < authority.length; i++) {
        i += lav_variable_length(authority.data + i);
        if (i < authority.length && authority.data[i] == ':')
            return (LavStr){authority.data + i + 1, authority.length - i - strlen(":@")};
    }
    if (authority.length && is_at_broker(url)) return (LavStr){authority.data, authority.length - strlen("@")};
    return after(url, LAV_STR("password="), "&");
}

/* The header, parameter or member whose value starts at the end of `before`: the "key" of `"key": "`. */
static LavStr label_in(LavStr before) {
    size_t end = before.length;
    while (end && !lav_ascii_is_one_of(before.data[end - 1], "=:&,/")) end--;
    if (!end || !lav_ascii_is_one_of(before.data[end - 1], "=:")) return (LavStr){0};
    size_t start = --end;
    while (start && !lav_ascii_is_one_of(before.data[start - 1], "?&,{/")) start--;
    return (LavStr){before.data + start, end - start};
}

bool lav_is_password(LavSetting url, const char *variable) {
    LavStr rest = lav_url_password(lav_str(url.text));
    while (lav_take_until(&rest, "{"), lav_take_char(&rest, '{'))
        if (lav_str_is(lav_take_until(&rest, ":}"), variable)) return true;
    return false;
}

static void hide(LavSecrets *secrets, LavHidden hidden) {
    LAV_EACH (known, secrets->hidden)
        if (lav_str_equal(known.text, hidden.text) && known.is_secret >= hidden.is_secret) return;
    if (hidden.text.data && hidden.text.length) LAV_PUSH(secrets->arena, &secrets->hidden, hidden);
}

static void hide_forms(LavSecrets *secrets, const char *name, LavStr text, bool is_secret) {
    LavBuf in_json = {0};
    for (size_t i = 0; i < text.length; i++) {
        if (lav_ascii_is_one_of(text.data[i], "\"\\/")) lav_buf_putc(&in_json, '\\');
        lav_buf_putc(&in_json, text.data[i]);
    }
    hide(secrets, (LavHidden){lav_str_copy(secrets->arena, text), name, is_secret});
    hide(secrets, (LavHidden){lav_str(lav_iri_encoded(secrets->arena, text)), name, is_secret});
    hide(secrets, (LavHidden){lav_str(lav_buf_finish(&in_json, secrets->arena)), name, is_secret});
}

void lav_secrets_add(LavSecrets *secrets, const char *name, LavStr text) {
    hide_forms(secrets, name, text, true);
}

static void note_secret(LavSecrets *secrets, const char *name, LavStr text) {
    lav_secrets_add(secrets, name, text);
    secrets->secret_tag = (uint16_t)lav_hash(secrets->secret_tag, text);
}

/* The first in a URL: its password, or the value of a parameter such as api_key. Without data if there is none. */
static LavStr secret_in_url(LavStr url) {
    LavStr password = lav_url_password(url);
    while (!password.data && (lav_take_until(&url, "?&"), lav_take(&url, url.length > 0).length)) {
        LavStr name = lav_take_until(&url, "=&");
        if (lav_take_char(&url, '=') && lav_names_secret(name)) return lav_take_until(&url, "&#");
    }
    return password;
}

/* A whole URL may come from one variable, with its secrets. */
static void note_public(LavSecrets *secrets, const char *name, LavStr text) {
    hide_forms(secrets, name, text, false);
    for (LavStr secret; (secret = secret_in_url(text)).data;) {
        note_secret(secrets, lav_format(secrets->arena, "a secret in %s", name), secret);
        secrets->public_hash = lav_hash(secrets->public_hash, lav_take(&text, (size_t)(secret.data - text.data)));
        lav_take(&text, secret.length);
    }
    secrets->public_hash = lav_hash(secrets->public_hash, text);
}

static LavStatus note_setting(LavSecrets *secrets, LavExposed exposed, LavError **err) {
    LavSettingPieces pieces;
    LavStr before = {0};
    LAV_TRY(lav_pieces(secrets->arena, exposed.setting, &pieces, err));
    secrets->public_hash = lav_hash(secrets->public_hash, lav_str(exposed.setting.text));
    LAV_EACH (piece, pieces) {
        if (!piece.variable) {
            before = piece.text;
            continue;
        }
        const char *name = lav_format(secrets->arena, "${%s}", piece.variable);
        if (exposed.is_secret || lav_names_secret(lav_str(piece.variable)) || lav_names_secret(label_in(before)) ||
            lav_is_password(exposed.setting, piece.variable)) {
            if (piece.text.data) note_secret(secrets, name, piece.text);
            secrets->lacks_some |= !piece.text.data;
        } else if (piece.text.data) {
            note_public(secrets, name, piece.text);
        } else {
            return lav_filled_pieces(secrets->arena, exposed.setting, &pieces, err);
        }
    }
    return LAV_OK;
}

LavStatus lav_secrets_find(LavArena *arena, LavExposure exposure, LavSecrets *out, LavError **err) {
    *out = (LavSecrets){.arena = arena};
    LAV_EACH (exposed, exposure) LAV_TRY(note_setting(out, exposed, err));
    return lav_arena_status(arena, err);
}

void lav_secrets_note(LavSecrets *secrets, const char *variable) {
    LavStr value = lav_str(getenv(variable));
    if (!value.data) return;
    bool is_secret = lav_names_secret(lav_str(variable));
    if (!is_secret) secrets->public_hash = lav_hash(secrets->public_hash, lav_str(variable));
    (is_secret ? note_secret : note_public)(secrets, lav_format(secrets->arena, "$%s", variable), value);
}

void lav_secrets_of_command(LavArena *arena, const char *command, LavSecrets *out) {
    LavTexts names = {0};
    *out = (LavSecrets){.arena = arena, .public_hash = lav_hash(0, lav_str(command))};
    lav_variable_names(arena, command, true, &names);
    LAV_EACH (name, names) lav_secrets_note(out, name);
}

/* Hiding them */

static const LavHidden *longest_at(const LavSecrets *secrets, LavStr text) {
    const LavHidden *longest = NULL;
    for (const LavHidden *it = secrets->hidden.items; it && it < secrets->hidden.items + secrets->hidden.count; it++) {
        if (it->text.length > text.length || (!it->is_secret && it->text.length < SHORTEST_SCRUBBED)) continue;
        if (memcmp(text.data, it->text.data, it->text.length) != 0) continue;
        if (!longest || it->text.length > longest->text.length) longest = it;
    }
    return longest;
}

const char *lav_secrets_scrub(const LavSecrets *secrets, LavArena *arena, LavStr text) {
    LavBuf out = {0};
    size_t at = 0;
    text = lav_str_trim(text);
    while (at < text.length && (out.length < LONGEST_QUOTE || lav_is_continuation(text.data[at]))) {
        const LavHidden *hidden = longest_at(secrets, (LavStr){text.data + at, text.length - at});
        bool is_blank = (unsigned char)text.data[at] <= ' ' || text.data[at] == '\x7F';
        if (hidden) {
            lav_buf_puts(&out, hidden->name);
        } else if (!is_blank) {
            lav_buf_putc(&out, text.data[at]);
        } else if (out.length && out.data[out.length - 1] != ' ') {
            lav_buf_putc(&out, ' ');
        }
        at += hidden ? hidden->text.length : 1;
    }
    if (at < text.length) lav_buf_puts(&out, "…");
    const char *scrubbed = lav_buf_finish(&out, arena);
    return scrubbed ? scrubbed : "";
}

static bool is_masked(LavHidden hidden) {
    return hidden.is_secret && hidden.text.length >= LAV_SHORTEST_MASKED;
}

const char *lav_secret_in(const LavSecrets *secrets, LavStr text) {
    LAV_EACH (hidden, secrets->hidden)
        if (hidden.is_secret && hidden.text.length >= SHORTEST_SCRUBBED && find(text, hidden.text)) return hidden.name;
    return NULL;
}

bool lav_secrets_mask(const LavSecrets *secrets, char *text, size_t length) {
    bool any = false;
    LAV_EACH (hidden, secrets->hidden) {
        if (!is_masked(hidden)) continue;
        for (const char *at = text; (at = find((LavStr){at, (size_t)(text + length - at)}, hidden.text)); at++) {
            memset(text + (at - text), strspn(hidden.text.data, "0123456789") < hidden.text.length ? '*' : '9',
                   hidden.text.length);
            any = true;
        }
    }
    return any;
}

size_t lav_longest_secret(const LavSecrets *secrets) {
    size_t longest = 0;
    LAV_EACH (hidden, secrets->hidden)
        if (is_masked(hidden) && hidden.text.length > longest) longest = hidden.text.length;
    return longest;
}

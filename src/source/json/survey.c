#include "source/json/survey.h"

#include "base/buf.h"

static void write_key(LavBuf *path, LavStr key) {
    if (key.length && !memchr(key.data, '.', key.length) && !memchr(key.data, '[', key.length)) {
        if (path->length) lav_buf_putc(path, '.');
        lav_buf_add(path, key);
        return;
    }
    lav_buf_puts(path, "['");
    for (size_t i = 0; i < key.length; i++) {
        if (key.data[i] == '\'' || key.data[i] == '\\') lav_buf_putc(path, '\\');
        lav_buf_putc(path, key.data[i]);
    }
    lav_buf_puts(path, "']");
}

static void survey(LavScan *scan, const LavJsonValue *value, LavBuf *path) {
    size_t length = path->length;
    if (!value->first)
        lav_scan_note(scan, &scan->in_records, length ? lav_buf_str(path) : LAV_STR("@"), value->selected);
    for (const LavJsonValue *member = value->first; member; member = member->next) {
        if (value->kind == LAV_JSON_OBJECT) {
            write_key(path, member->key);
        } else if (member->first || !length) {
            lav_buf_puts(path, "[*]");
        }
        survey(scan, member, path);
        path->length = length;
    }
}

void lav_json_survey_record(LavScan *scan, const LavJsonValue *record) {
    if (!record->first && lav_json_is_container(record->kind)) return;
    LavBuf path = {0};
    survey(scan, record, &path);
    if (path.failed) lav_arena_fail(scan->arena);
    lav_buf_free(&path);
}

static LavStatus note_members(LavScan *scan, LavJsonTokens *tokens) {
    for (;;) {
        LAV_TRY(lav_json_advance(tokens));
        if (tokens->token->kind == LAV_JSON_CLOSE) return LAV_OK;
        bool keyed = tokens->token->kind == LAV_JSON_KEY;
        lav_scan_note(scan, &scan->outermost, keyed ? tokens->token->text : LAV_STR("[*]"), false);
        if (keyed) LAV_TRY(lav_json_advance(tokens));
        LAV_TRY(lav_json_skip(tokens));
    }
}

LavStatus lav_json_survey_outermost(LavScan *scan) {
    LavJsonTokens *tokens = NULL;
    LAV_TRY(lav_json_reopen(scan->arena, scan, &tokens));
    for (;;) {
        LAV_TRY(lav_json_advance(tokens));
        if (tokens->token->kind == LAV_JSON_END) return LAV_OK;
        if (lav_json_is_container(tokens->token->kind)) LAV_TRY(note_members(scan, tokens));
    }
}

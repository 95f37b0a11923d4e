/* A variable in a file's location becomes a part of its path, which messages and reports then name. */
#include "base/file.h"
#include "catalog/confine/confine.h"

static const char *replaced(LavArena *arena, const char *text, const char *old, const char *new) {
    if (!old || !strchr(old, '/') || strlen(old) < 2 || !strstr(text, old)) return text;
    LavBuf out = {0};
    for (const char *found; (found = strstr(text, old)); text = found + strlen(old))
        lav_buf_printf(&out, "%.*s%s", (int)(found - text), text, new);
    lav_buf_puts(&out, text);
    return lav_or_empty(lav_buf_finish(&out, arena));
}

/* The start of a location, to the end of its last variable that is set. */
typedef struct {
    const char *path, *written; /* both NULL if there is none */
} Start;

static Start start_of(LavArena *arena, const char *location) {
    LavSettingPieces pieces;
    LavBuf path = {0}, written = {0};
    lav_pieces(arena, (LavSetting){.text = location}, &pieces, NULL);
    while (pieces.count && !(pieces.items[pieces.count - 1].variable && pieces.items[pieces.count - 1].text.length))
        pieces.count--;
    if (!pieces.count) return (Start){0};
    LAV_EACH (piece, pieces) {
        lav_buf_add(&path, piece.text);
        piece.variable ? lav_buf_printf(&written, "${%s}", piece.variable) : lav_buf_add(&written, piece.text);
    }
    while (path.length > 1 && path.data[path.length - 1] == '/') path.length--;
    Start start = {lav_buf_finish(&path, arena), lav_or_empty(lav_buf_finish(&written, arena))};
    if (start.path && lav_starts_with(start.path, LAV_SQLITE_SCHEME)) start.path += strlen(LAV_SQLITE_SCHEME);
    return start;
}

/* A path is named as it is joined, without its dots, or from the root. */
static const char *without_start(LavArena *arena, const char *root, const char *folder, Start start, const char *text) {
    const char *path = lav_path_join(arena, folder, start.path), *tidy = NULL;
    if (!path) return text;
    text = replaced(arena, text, path, start.written);
    if (lav_path_resolve(arena, lav_path_folder(arena, path), &tidy, NULL) != LAV_OK) return text;
    tidy = lav_path_join(arena, tidy, lav_path_base(path));
    if (!tidy || lav_starts_with(root, tidy)) return text;
    return replaced(arena, replaced(arena, text, tidy, start.written), lav_path_relative(arena, root, tidy),
                    start.written);
}

const char *lav_conceal(LavArena *arena, const LavModel *model, const char *text) {
    if (!strchr(text, '/')) return text;
    LAV_EACH (each, model->wrappers) {
        const LavWrapper *wrapper = lav_as_written(each);
        LAV_EACH (location, wrapper->locations) {
            if (!lav_has_variable(location.text) || lav_location_scheme(arena, location) != LAV_SCHEME_FILE) continue;
            Start start = start_of(arena, location.text);
            if (start.path) text = without_start(arena, model->root, wrapper->folder, start, text);
        }
    }
    return text;
}

#include "evolve/wrap/steps.h"

#include "term/cursor.h"

static size_t bracket_length(const char *path) {
    size_t at = 0, depth = 0;
    for (char quote = 0; path[at]; at++) {
        if (quote && path[at] == '\\' && path[at + 1]) {
            at++;
        } else if (quote ? path[at] == quote : lav_ascii_is_one_of(path[at], "'\"")) {
            quote = (char)(quote ? 0 : path[at]);
        } else if (!quote && path[at] == '[') {
            depth++;
        } else if (!quote && path[at] == ']' && --depth == 0) {
            return at + 1;
        }
    }
    return at;
}

size_t lav_step_length(const char *path) {
    if (*path == '[') return bracket_length(path);
    size_t separator = lav_ascii_is_one_of(*path, "./");
    return separator + strcspn(path + separator, "./[");
}

LavStr lav_step_name(LavStr step) {
    static const char *const signs[] = {"*", "$", "^", "~", NULL};
    if (lav_take_text(&step, LAV_STR("['"))) return (LavStr){step.data, step.length > 2 ? step.length - 2 : 0};
    if (lav_take_char(&step, '[')) return LAV_STR("");
    if (!lav_take_char(&step, '.')) lav_take_char(&step, '/');
    lav_take_char(&step, '@');
    return lav_ascii_is_any_of(step, signs) ? LAV_STR("") : step;
}

LavTexts lav_path_names(LavArena *arena, LavPathLanguage language, const char *path) {
    LavTexts names = {0};
    if (language == LAV_PATHS_COLUMNS) LAV_PUSH(arena, &names, path);
    for (size_t length; language != LAV_PATHS_COLUMNS && (length = lav_step_length(path)); path += length) {
        LavStr name = lav_str_copy(arena, lav_step_name((LavStr){path, length}));
        if (name.data && name.length) LAV_PUSH(arena, &names, name.data);
    }
    return names;
}

const char *lav_path_leaf(LavArena *arena, LavPathLanguage language, const char *path) {
    LavTexts names = lav_path_names(arena, language, path);
    return names.count ? names.items[names.count - 1] : path;
}

bool lav_path_is_within(const char *path, LavStr start) {
    return strncmp(path, start.data, start.length) == 0 && strchr("./[", path[start.length]);
}

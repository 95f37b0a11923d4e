#include "catalog/relocate.h"

#include "base/ascii.h"
#include "base/file.h"
#include "catalog/rdf/graph.h"
#include "catalog/vocabulary.h"

/* The length of the "${NAME:-" at the start of `text`, or 0. */
static size_t default_opening(const char *text) {
    if (!lav_starts_with(text, "${")) return 0;
    size_t length = strlen("${");
    while (lav_ascii_is_alphanumeric(text[length]) || text[length] == '_') length++;
    return lav_starts_with(text + length, ":-") ? length + strlen(":-") : 0;
}

/* Where a relative path begins, or NULL. What a variable holds is not ours to change, but its default is. */
static const char *relative_part(const char *location) {
    const char *path = location;
    while (default_opening(path)) path += default_opening(path);
    if (lav_starts_with(path, "sqlite:")) path += strlen("sqlite:");
    bool is_url = lav_starts_with(path + strcspn(path, ":/"), "://");
    const char *first = path == location ? path : path + strspn(path, "}"); /* past an empty default */
    return is_url || *first == '\0' || *first == '/' || lav_starts_with(first, "${") ? NULL : path;
}

static const char *seen_from(LavArena *arena, const char *new_folder, const char *old_folder, const char *path) {
    while (lav_starts_with(path, "./") || lav_starts_with(path, "../")) {
        if (path[1] == '.') old_folder = lav_path_folder(arena, old_folder);
        path += strspn(path, ".");
        path += strspn(path, "/");
    }
    return lav_path_relative(arena, new_folder, lav_path_join(arena, old_folder, path));
}

/* ".." leads out of where a link points, not out of where the link is. */
static LavStatus resolve_future_folder(LavArena *arena, const char *folder, const char **out, LavError **err) {
    const char *existing = folder, *resolved;
    while (existing && !lav_is_folder(existing)) existing = lav_path_folder(arena, existing);
    if (!existing) return lav_fail_nomem(err);
    LAV_TRY(lav_path_resolve(arena, existing, &resolved, err));
    *out = lav_format(arena, "%s%s", resolved, folder + strlen(existing));
    return *out ? LAV_OK : lav_fail_nomem(err);
}

static const char *relative_path(const LavStatement *statement) {
    if (!lav_type_is_literal(statement->object.type)) return NULL;
    const char *text = lav_object(statement);
    if (lav_says(statement, LAV_TERM("recode")) || lav_says(statement, LAV_TERM("frozen")))
        return *text && *text != '/' ? text : NULL;
    return lav_says(statement, LAV_TERM("location")) ? relative_part(text) : NULL;
}

/* `path` is the end of `text` that is relative, or NULL. */
static const char *moved_text(LavArena *arena, const char *text, const char *path, const char *old_folder,
                              const char *folder) {
    if (!path) return text;
    const char *moved = seen_from(arena, folder, old_folder, path);
    return moved ? lav_format(arena, "%.*s%s", (int)(path - text), text, moved) : NULL;
}

const char *lav_relocated_text(LavArena *arena, const LavStatement *statement, const char *folder) {
    const char *path = relative_path(statement);
    return moved_text(arena, lav_object(statement), path, path ? lav_path_folder(arena, statement->file->path) : NULL,
                      folder);
}

const char *lav_relocated_location(LavArena *arena, const char *location, const char *old_folder, const char *folder) {
    return moved_text(arena, location, relative_part(location), old_folder, folder);
}

static int compare_tokens(const void *left, const void *right) {
    uintptr_t a = (uintptr_t)(*(const LavStatement *const *)left)->token.data;
    uintptr_t b = (uintptr_t)(*(const LavStatement *const *)right)->token.data;
    return (a > b) - (a < b);
}

/* The parser gives what is in square brackets before what leads up to it. */
static LavStatements paths_as_written(LavArena *arena, const LavRdfFile *file) {
    LavStatements paths = {0};
    LAV_EACH (statement, file->statements)
        if (relative_path(statement)) LAV_PUSH(arena, &paths, statement);
    if (paths.count) qsort((void *)paths.items, paths.count, sizeof *paths.items, compare_tokens);
    return paths;
}

LavStatus lav_relocate(LavArena *arena, const LavRdfFile *file, const char *folder, LavStr *out, LavError **err) {
    LAV_TRY(resolve_future_folder(arena, folder, &folder, err));
    LavBuf text = {0};
    const char *copied = file->text.data;
    LavStatements paths = paths_as_written(arena, file);
    LAV_EACH (statement, paths) {
        const char *moved = lav_relocated_text(arena, statement, folder);
        if (!moved || strcmp(moved, lav_object(statement)) == 0) continue;
        if (!statement->token.data) {
            lav_buf_free(&text);
            return lav_fail(err, LAV_ERR_MAPPING, statement->where, "State it of a wrapper that has a name.",
                            "cannot rewrite this relative location");
        }
        lav_buf_add(&text, (LavStr){copied, (size_t)(statement->token.data - copied)});
        lav_write_quoted(&text, lav_str(moved));
        copied = statement->token.data + statement->token.length;
    }
    lav_buf_puts(&text, copied);
    *out = lav_str(lav_buf_finish(&text, arena));
    return lav_arena_status(arena, err);
}

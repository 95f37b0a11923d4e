/* From a lav:location to its documents: variables, then globs. */
#include <errno.h>
#include <glob.h>

#include "base/buf.h"
#include "base/file.h"
#include "base/map.h"
#include "source/fetch/copy.h"
#include "source/local.h"
#include "source/variables.h"

#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
#define DIGITS "0123456789"

typedef struct {
    LavArena *arena;
    const char *location; /* as written */
    LavWhere where;
    LavError **err;
} Search;

/* The message names only the scheme, because the rest may hold a password. */
static LavStatus refuse_remote(const Search *search, const char *location) {
    size_t scheme = strspn(location, LETTERS DIGITS "+-.");
    bool remote = lav_starts_with(location, "postgresql:") || (scheme && lav_starts_with(location + scheme, "://"));
    if (!remote || lav_scheme_format(location)) return LAV_OK;
    return lav_fail(
        search->err, LAV_ERR_UNSUPPORTED, search->where,
        "A location is a path, or starts http://, https://, postgresql://, trino://, nats:// or sqlite:. For any other "
        "source, give a lav:command that prints it.",
        "%.*s: is no kind of location that can be read here", (int)scheme, location);
}

/* The length of the start of `path` that names folders as they are, and so is no pattern. */
static size_t literal_length(LavArena *arena, const char *path, size_t known) {
    for (const char *slash; path[known] && (slash = strchr(path + known + 1, '/')); known = (size_t)(slash - path))
        if (!lav_is_folder(lav_str_copy(arena, (LavStr){path, (size_t)(slash - path)}).data)) break;
    return known;
}

static const char *glob_pattern(LavArena *arena, const char *path, size_t literal) {
    LavBuf pattern = {0};
    for (size_t i = 0; i < literal; i++) {
        if (strchr("*?[]\\", path[i])) lav_buf_putc(&pattern, '\\');
        lav_buf_putc(&pattern, path[i]);
    }
    lav_buf_puts(&pattern, path + literal);
    return lav_buf_finish(&pattern, arena);
}

/* Passing over a folder that can't be listed would lose documents silently. */
static int stops_glob(const char *path, int code) {
    (void)path;
    return code != ENOENT && code != ENOTDIR;
}

static LavStatus match_files(const Search *search, const char *path, size_t literal, LavTexts *files) {
    literal = literal_length(search->arena, path, literal);
    if (strstr(path + literal, "**"))
        return lav_fail(search->err, LAV_ERR_UNSUPPORTED, search->where,
                        "Give a location for each depth, such as \"*.csv\", \"*/*.csv\".",
                        "** in a location is not supported yet");
    const char *pattern = glob_pattern(search->arena, path, literal);
    if (!pattern) return lav_fail_nomem(search->err);
    glob_t matches = {0};
    int result = glob(pattern, GLOB_NOSORT, stops_glob, &matches);
    for (size_t i = 0; result == 0 && i < matches.gl_pathc; i++)
        if (!lav_is_folder(matches.gl_pathv[i]) &&
            !lav_starts_with(lav_path_base(matches.gl_pathv[i]), LAV_OFFICE_LOCK))
            LAV_PUSH(search->arena, files, lav_strdup(search->arena, matches.gl_pathv[i]));
    globfree(&matches);
    if (result == GLOB_NOSPACE) return lav_fail_nomem(search->err);
    if (result == GLOB_ABORTED)
        return lav_fail(search->err, LAV_ERR_IO, search->where, "Check the folders' permissions.",
                        "cannot list a folder of the location \"%s\"", search->location);
    return lav_arena_status(search->arena, search->err);
}

/* Removes "." and "..". Links keep their names, except before a "..", which leads to the parent of their target. */
static LavStatus tidy_path(const Search *search, const char **path) {
    const char *rest = *path, *start = "";
    for (const char *up; (up = strstr(rest, "/../"));) rest = up + strlen("/..");
    if (rest != *path) {
        LavStr folder = lav_str_copy(search->arena, (LavStr){*path, (size_t)(rest - *path)});
        LAV_TRY(lav_path_resolve(search->arena, folder.data, &start, search->err));
    }
    LavBuf tidy = {0};
    if (!lav_same_text(start, "/")) lav_buf_puts(&tidy, start);
    while (*(rest += strspn(rest, "/"))) {
        LavStr name = {rest, strcspn(rest, "/")};
        if (!lav_str_is(name, ".")) lav_buf_printf(&tidy, "/%.*s", LAV_STR_ARGS(name));
        rest += name.length;
    }
    *path = lav_buf_finish(&tidy, search->arena);
    return *path ? LAV_OK : lav_fail_nomem(search->err);
}

static LavStatus add_documents(const Search *search, LavTexts files, const char *format, LavDocuments *documents) {
    for (size_t i = 0; i < files.count; i++) LAV_TRY(tidy_path(search, &files.items[i]));
    qsort((void *)files.items, files.count, sizeof *files.items, lav_compare_texts);
    LavMap known = {0};
    LAV_EACH (document, *documents) lav_map_put(search->arena, &known, lav_str(document.location), document.location);
    LAV_EACH (file, files) {
        if (lav_map_get(&known, lav_str(file))) continue;
        LavDocument document = {.location = file, .file = lav_path_base(file), .format = format};
        LAV_TRY(lav_local_stamp(&document, search->err));
        if (lav_has_extension(file, LAV_COPY_EXTENSION))
            LAV_TRY(lav_copy_as_document(search->arena, &document, search->err));
        lav_map_put(search->arena, &known, lav_str(file), file);
        LAV_PUSH(search->arena, documents, document);
    }
    return lav_arena_status(search->arena, search->err);
}

static LavStatus fail_unmatched(const Search *search, const char *path) {
    LAV_TRY(lav_arena_status(search->arena, search->err));
    lav_error_add(search->err, LAV_ERR_IO, search->where, NULL, "the location \"%s\" matches no file",
                  search->location);
    if (strstr(search->location, "${") && (strchr(path, '=') || strstr(path, "://"))) { /* and may hold a password */
        lav_hint(search->err,
                 "Its variable holds no path, and no URL that starts http://, https://, postgresql:// or trino://.");
    } else if (lav_is_folder(path)) {
        lav_hint(search->err, "It is a folder. Name its files, with a glob such as *.csv.");
    } else {
        lav_hint(search->err, "There is nothing at %s. A relative path starts at the wrapper's file.", path);
    }
    return LAV_ERR_IO;
}

LavStatus lav_source_locate(LavArena *arena, const char *location, const char *folder, LavWhere where,
                            LavDocuments *documents, LavError **err) {
    const Search search = {arena, location, where, err};
    const char *expanded = NULL;
    LAV_TRY(refuse_remote(&search, location));
    LAV_TRY(lav_expand(arena, (LavSetting){location, where}, &expanded, err));
    LAV_TRY(refuse_remote(&search, expanded));
    const char *format = lav_scheme_format(expanded);
    if (format) expanded += strlen(LAV_SQLITE_SCHEME);

    bool relative = expanded[0] != '/';
    if (relative && folder[0] != '/') LAV_TRY(lav_path_resolve(arena, folder, &folder, err));
    const char *path = relative ? lav_path_join(arena, folder, expanded) : expanded;
    if (!path) return lav_fail_nomem(err);

    LavTexts files = {0};
    if (lav_is_file(path)) {
        LAV_PUSH(arena, &files, path);
    } else {
        LAV_TRY(match_files(&search, path, relative ? strlen(folder) : 0, &files));
    }
    return files.count ? add_documents(&search, files, format, documents) : fail_unmatched(&search, path);
}

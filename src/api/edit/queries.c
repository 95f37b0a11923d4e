/* Listing, reading, saving and deleting saved queries. */
#include <unistd.h>

#include "api/confine.h"
#include "api/edit/judge.h"
#include "api/query.h"
#include "api/workspace.h"
#include "base/file.h"
#include "base/lock.h"
#include "base/words.h"
#include "catalog/edit/basis.h"
#include "source/text/utf8.h"
#include "sparql/parse.h"
#include "term/cursor.h"

enum { LONGEST_NAME = 200 };

static const char *const extensions[] = {".walk", ".rq"};

typedef struct {
    LavSavedQuery query; /* first, so that a pointer to it is one to the whole */
    LavArena *arena;     /* owns the whole list */
} Entry;

/* The folder queries/. Names within it are relative to it. */
typedef struct {
    LavArena *arena;
    LavWorkspace *workspace;
    const char *root, *folder;
    LavError **err;
} Shelf;

static LavStatus open_shelf(Shelf *shelf, LavWorkspace *workspace, LavError **err) {
    lav_api_begin(err);
    *shelf = (Shelf){lav_arena_new(), workspace, lav_workspace_root(workspace), .err = err};
    if (!*shelf->root) return lav_fail(err, LAV_ERR_USAGE, LAV_NOWHERE, NULL, "data files have no saved queries");
    if (shelf->arena) shelf->folder = lav_path_join(shelf->arena, shelf->root, "queries");
    return shelf->folder ? LAV_OK : lav_fail_nomem(err);
}

/* What was found keeps the arena. */
static LavStatus close_shelf(const Shelf *shelf, LavStatus st, LavSavedQuery *found, LavSavedQuery **out) {
    if (st == LAV_OK) st = lav_arena_status(shelf->arena, shelf->err);
    if (st != LAV_OK || !out) found = NULL;
    if (!found) lav_arena_free(shelf->arena);
    if (out) *out = found;
    return st;
}

void lav_saved_query_free(LavSavedQuery *query) {
    if (query) lav_arena_free(((Entry *)query)->arena);
}

/* Names */

/* It stays below the folder, and is not hidden there. */
static bool is_plain_name(const char *name) {
    if (!*name || strlen(name) > LONGEST_NAME || !lav_is_utf8(lav_str(name)) || lav_ends_with(name, "/")) return false;
    for (const char *at = name; *at; at++) {
        bool begins_part = at == name || at[-1] == '/';
        if ((unsigned char)*at < ' ' || *at == '\\' || (begins_part && lav_ascii_is_one_of(*at, "./ "))) return false;
    }
    return true;
}

static const char *without_extension(LavArena *arena, const char *name) {
    size_t extension = lav_is_query_name(name) ? strlen(lav_path_extension(name)) : 0;
    return LAV_PHRASE(arena, "%.*s", (int)(strlen(name) - extension), name);
}

/* For a stranger, a link that leads out of the workspace leads nowhere. */
static bool is_in_reach(const Shelf *shelf, const char *path) {
    const char *real;
    if (!lav_is_confined(shelf->workspace)) return true;
    if (lav_path_resolve(shelf->arena, path, &real, NULL) != LAV_OK) return false;
    LavStr rest = lav_str(real);
    return lav_take_text(&rest, lav_str(shelf->root)) && (!rest.length || *rest.data == '/');
}

static void add_if_there(const Shelf *shelf, LavTexts *paths, const char *path) {
    if (lav_is_file(path) && is_in_reach(shelf, path)) LAV_PUSH(shelf->arena, paths, path);
}

/* Those whose whole name it is, found without listing the folder. */
static LavTexts files_called(const Shelf *shelf, const char *name) {
    LavTexts paths = {0};
    if (!is_plain_name(name)) return paths;
    if (lav_is_query_name(name)) add_if_there(shelf, &paths, lav_path_join(shelf->arena, shelf->folder, name));
    if (paths.count) return paths;
    for (size_t i = 0; i < LAV_COUNT(extensions); i++)
        add_if_there(shelf, &paths, lav_format(shelf->arena, "%s/%s%s", shelf->folder, name, extensions[i]));
    return paths;
}

static const char *name_of(const Shelf *shelf, const char *path) {
    const char *within = path + strlen(shelf->folder) + 1, *name = without_extension(shelf->arena, within);
    LavTexts namesakes = files_called(shelf, name);
    return namesakes.count == 1 && lav_same_text(namesakes.items[0], path) ? name : within;
}

static LavStatus list_files(const Shelf *shelf, LavTexts *paths) {
    LavTexts all = {0};
    LAV_TRY(lav_saved_queries(shelf->arena, shelf->root, &all, shelf->err));
    LAV_EACH (path, all) add_if_there(shelf, paths, path);
    return LAV_OK;
}

static LavStatus fail_unknown(const Shelf *shelf, const char *name) {
    LavSuggestion nearest = {.wanted = name};
    LavTexts paths = {0};
    LAV_TRY(list_files(shelf, &paths));
    LAV_EACH (path, paths) {
        const char *known = name_of(shelf, path);
        lav_suggest(&nearest, known, known);
        lav_suggest(&nearest, lav_path_base(known), known);
    }
    const char *hint = lav_suggestion_hint(shelf->arena, &nearest, "Saved queries are in queries/.");
    LAV_TRY(lav_arena_status(shelf->arena, shelf->err));
    return lav_fail(shelf->err, LAV_ERR_QUERY, LAV_NOWHERE, hint, "there is no saved query \"%s\"", name);
}

static LavStatus expect_one(const Shelf *shelf, const char *name, LavTexts paths, const char **only) {
    LavTexts names = {0};
    LAV_TRY(lav_arena_status(shelf->arena, shelf->err));
    *only = paths.count ? paths.items[0] : "";
    if (paths.count < 2) return paths.count ? LAV_OK : fail_unknown(shelf, name);
    LAV_EACH (path, paths) LAV_PUSH(shelf->arena, &names, name_of(shelf, path));
    const char *hint = lav_format(shelf->arena, "Name one of: %s.", lav_joined(shelf->arena, names));
    return lav_fail(shelf->err, LAV_ERR_QUERY, LAV_NOWHERE, hint, "several saved queries are called \"%s\"", name);
}

/* Reading */

static bool is_walk(LavStr text) {
    lav_take_text(&text, LAV_STR(LAV_BYTE_ORDER_MARK));
    return !lav_sparql_looks_like(text);
}

static LavStatus make_entry(const Shelf *shelf, const char *path, LavStr text, LavSavedQuery **out) {
    Entry *entry = LAV_NEW(shelf->arena, Entry);
    if (!entry) return lav_fail_nomem(shelf->err);
    *entry = (Entry){{.name = name_of(shelf, path),
                      .file = path + strlen(shelf->root) + 1,
                      .text = text.data,
                      .revision = lav_text_revision(shelf->arena, text),
                      .is_walk = is_walk(text)},
                     shelf->arena};
    *out = &entry->query;
    return lav_arena_status(shelf->arena, shelf->err);
}

static LavStatus read_entry(const Shelf *shelf, const char *path, LavSavedQuery **out) {
    LavStr text;
    LAV_TRY(lav_file_read_start(shelf->arena, path, LAV_LONGEST_QUERY + 1, &text, shelf->err));
    return make_entry(shelf, path, text, out);
}

/* One that can't be read hides no other. */
static LavStatus read_all(const Shelf *shelf, LavSavedQuery **first) {
    LavTexts paths = {0};
    LAV_TRY(list_files(shelf, &paths));
    for (size_t i = paths.count; i-- > 0;) {
        const LavSavedQuery *next = *first;
        if (access(paths.items[i], R_OK) != 0) {
            lav_warn(lav_workspace_monitor(shelf->workspace), LAV_ERR_IO, LAV_IN_FILE(paths.items[i]), NULL,
                     "this query can't be read");
            continue;
        }
        LAV_TRY(read_entry(shelf, paths.items[i], first));
        (*first)->next = next;
    }
    return LAV_OK;
}

LavStatus lav_workspace_saved_queries(LavWorkspace *workspace, LavSavedQuery **out, LavError **err) {
    Shelf shelf;
    LavSavedQuery *first = NULL;
    LavStatus st = open_shelf(&shelf, workspace, err);
    if (st == LAV_OK) st = read_all(&shelf, &first);
    return close_shelf(&shelf, st, first, out);
}

/* As for the command, the last part of a name will do. */
static LavStatus read_named(const Shelf *shelf, const char *name, LavSavedQuery **out) {
    LavTexts paths = files_called(shelf, name), by_base = {0};
    if (!paths.count) LAV_TRY(lav_queries_named(shelf->arena, shelf->root, name, &by_base, shelf->err));
    LAV_EACH (path, by_base) add_if_there(shelf, &paths, path);
    const char *path;
    LAV_TRY(expect_one(shelf, name, paths, &path));
    return read_entry(shelf, path, out);
}

LavStatus lav_workspace_saved_query(LavWorkspace *workspace, const char *name, LavSavedQuery **out, LavError **err) {
    Shelf shelf;
    LavSavedQuery *found = NULL;
    LavStatus st = open_shelf(&shelf, workspace, err);
    if (st == LAV_OK) st = read_named(&shelf, lav_or_empty(name), &found);
    return close_shelf(&shelf, st, found, out);
}

/* Changing */

/* Until the arena is reset or freed. */
static LavStatus lock(const Shelf *shelf, LavArena *holder) {
    if (!holder) return lav_fail_nomem(shelf->err);
    return lav_lock_folder(holder, shelf->root, LAV_LOCK_EXCLUSIVE, lav_workspace_monitor(shelf->workspace),
                           shelf->err);
}

static LavStatus expect_revision(const Shelf *shelf, const char *path, const char *revision) {
    LavSavedQuery *present;
    LAV_TRY(read_entry(shelf, path, &present));
    if (lav_same_text(present->revision, revision)) return LAV_OK;
    return lav_fail(shelf->err, LAV_ERR_CONFLICT, LAV_IN_FILE(path), "Read it again, and make your change to that.",
                    "the saved query \"%s\" has changed since it was read", present->name);
}

/* `*old` is the file that the query takes the place of, or NULL. */
static LavStatus claim_name(const Shelf *shelf, const char *name, const char *revision, const char **old) {
    LavTexts paths = files_called(shelf, revision ? name : without_extension(shelf->arena, name));
    LAV_TRY(lav_arena_status(shelf->arena, shelf->err));
    *old = paths.count ? paths.items[0] : NULL;
    if (!revision && *old)
        return lav_fail(shelf->err, LAV_ERR_CONFLICT, LAV_IN_FILE(*old), "Choose another name, or change that query.",
                        "there is already a saved query \"%s\"", name);
    if (revision && !*old)
        return lav_fail(shelf->err, LAV_ERR_CONFLICT, LAV_NOWHERE, "Save it as a new one.",
                        "the saved query \"%s\" was deleted since it was read", name);
    if (!revision) return LAV_OK;
    LAV_TRY(expect_one(shelf, name, paths, old));
    return expect_revision(shelf, *old, revision);
}

static LavStatus write_query(const Shelf *shelf, const char *path, LavStr text, const char *old) {
    const char *folder = lav_path_folder(shelf->arena, path), *existing = folder;
    while (existing && access(existing, F_OK) != 0) existing = lav_path_folder(shelf->arena, existing);
    bool may_write = existing && is_in_reach(shelf, existing), moves = old && !lav_same_text(old, path);
    LAV_TRY(lav_arena_status(shelf->arena, shelf->err));
    if (!may_write)
        return lav_fail(shelf->err, LAV_ERR_DENIED, LAV_IN_FILE(existing), "Choose another name.",
                        "this folder leads out of the workspace");
    if (!lav_same_text(old, path) && access(path, F_OK) == 0)
        return lav_fail(shelf->err, LAV_ERR_CONFLICT, LAV_IN_FILE(path), "Choose another name.",
                        "the query would take the place of this file");
    LAV_TRY(lav_make_folders(folder, shelf->err));
    LAV_TRY(lav_file_replace(path, text, shelf->err));
    if (!moves || unlink(old) == 0) return LAV_OK;
    LavStatus st = lav_fail_errno(shelf->err, "remove it", old);
    unlink(path);
    return st;
}

/* The catalog is read under the lock, so that no edit of the graph comes between. */
static LavStatus judge(const Shelf *shelf, LavStr text) {
    LavCatalog *catalog;
    LAV_TRY(lav_catalog_before_change(shelf->root, &catalog, shelf->err));
    LavStatus st = lav_judge_query(shelf->arena, lav_catalog_model(catalog), text, "<query>",
                                   lav_workspace_monitor(shelf->workspace), shelf->err);
    lav_catalog_free(catalog);
    return st;
}

static LavStatus save(const Shelf *shelf, const char *name, const char *given, const char *revision,
                      LavSavedQuery **out) {
    if (!is_plain_name(name))
        return lav_fail(
            shelf->err, LAV_ERR_USAGE, LAV_NOWHERE,
            "Use a name such as top-scorers or reports/2024. No part of it may begin with a dot or a space.",
            "a saved query can't be called \"%s\"", name);
    LavStr text = lav_str(LAV_PHRASE(shelf->arena, "%s%s", given, lav_ends_with(given, "\n") ? "" : "\n"));
    const char *old, *stem = without_extension(shelf->arena, name);
    LAV_TRY(judge(shelf, text));
    LAV_TRY(claim_name(shelf, name, revision, &old)); /* last, since an editor of text takes no lock */
    const char *path = lav_format(shelf->arena, "%s/%s%s", shelf->folder, stem, extensions[!is_walk(text)]);
    LAV_TRY(write_query(shelf, path, text, old));
    return make_entry(shelf, path, text, out);
}

LavStatus lav_workspace_save_query(LavWorkspace *workspace, const char *name, const char *text, const char *revision,
                                   LavSavedQuery **out, LavError **err) {
    Shelf shelf;
    LavSavedQuery *saved = NULL;
    LavArena *holder = lav_arena_new();
    LavStatus st = open_shelf(&shelf, workspace, err);
    if (st == LAV_OK) st = lock(&shelf, holder);
    if (st == LAV_OK) st = save(&shelf, lav_or_empty(name), lav_or_empty(text), revision, &saved);
    lav_arena_free(holder);
    return close_shelf(&shelf, st, saved, out);
}

static LavStatus delete_named(const Shelf *shelf, const char *name, const char *revision) {
    LAV_TRY(lock(shelf, shelf->arena));
    const char *path;
    LAV_TRY(expect_one(shelf, name, files_called(shelf, name), &path));
    if (revision) LAV_TRY(expect_revision(shelf, path, revision));
    return unlink(path) == 0 ? LAV_OK : lav_fail_errno(shelf->err, "remove it", path);
}

LavStatus lav_workspace_delete_query(LavWorkspace *workspace, const char *name, const char *revision, LavError **err) {
    Shelf shelf;
    LavStatus st = open_shelf(&shelf, workspace, err);
    if (st == LAV_OK) st = delete_named(&shelf, lav_or_empty(name), revision);
    return close_shelf(&shelf, st, NULL, NULL);
}

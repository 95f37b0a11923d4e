/* From a TABLE's name to a table. */
#include "table/table.h"

#include <dirent.h>

#include "api/confine.h"
#include "api/query.h"
#include "api/show/subject.h"
#include "base/file.h"
#include "base/suggest.h"
#include "table/place.h"

#define WRAPPER_PREFIX "wrapper:"
#define QUERY_PREFIX "query:"

enum { OPTIONS_VERSION = 1 };

typedef struct {
    LavTable *table;
    LavWorkspace *workspace; /* may be NULL */
    const LavTableOptions *opts;
    LavError **err;
} Opening;

static bool has_catalog(const Opening *o) {
    return o->workspace && *lav_workspace_root(o->workspace);
}

static LavStatus open_query(const Opening *o, const char *name) {
    LAV_TRY(lav_refuse_file_options(o->opts, "a query", o->err));
    return lav_table_of_query(o->table, o->workspace, name, o->err);
}

/* Wrappers */

/* All that has the name, which may be nothing. */
static LavStatus find_subject(const Opening *o, const char *name, LavSubject *out) {
    const LavModel *model;
    LAV_TRY(lav_workspace_model(o->workspace, &model, o->err));
    LavStatus st = lav_subject_find(o->table->arena, o->workspace, name, out, NULL);
    return st == LAV_OK || st == LAV_ERR_QUERY ? LAV_OK : lav_fail_nomem(o->err);
}

static const char *advise_wrappers(const LavSubject *subject, LavWrappers wrappers, bool in_full) {
    LavBuf hint = {0};
    LAV_EACH (wrapper, wrappers)
        lav_buf_printf(&hint, "%s%s", wrapper_index ? ", " : "Name one of: ",
                       in_full ? lav_subject_name(subject, wrapper->id.iri) : wrapper->id.name);
    lav_buf_putc(&hint, '.');
    return lav_buf_finish(&hint, subject->arena);
}

static LavStatus open_wrapper(const Opening *o, const LavSubject *subject, const char *name) {
    if (subject->wrappers.count > 1)
        return lav_fail(o->err, LAV_ERR_QUERY, LAV_NOWHERE, advise_wrappers(subject, subject->wrappers, true),
                        "several wrappers are called \"%s\"", name);
    LAV_TRY(lav_refuse_file_options(o->opts, "a wrapper, which has its own settings", o->err));
    return lav_table_of_wrapper(o->table, subject->model, subject->wrappers.items[0], o->err);
}

/* Names that nothing has */

static void suggest_files(LavArena *arena, const char *path, LavSuggestion *nearest) {
    int folder_length = (int)(lav_path_base(path) - path);
    const char *folder = lav_format(arena, "%.*s.", folder_length, path);
    DIR *listing = folder ? opendir(folder) : NULL;
    for (const struct dirent *entry; listing && (entry = readdir(listing));) {
        const char *file = lav_format(arena, "%.*s%s", folder_length, path, entry->d_name);
        if (!file || !lav_is_file(file)) continue;
        lav_suggest(nearest, file, file);
        if (strlen(file) - strlen(lav_path_extension(file)) == strlen(path) && lav_starts_with(file, path))
            lav_suggest(nearest, path, file);
    }
    if (listing) closedir(listing);
}

static void suggest_wrappers(const LavModel *model, LavSuggestion *nearest) {
    LAV_EACH (wrapper, model->wrappers)
        if (!wrapper->join) lav_suggest(nearest, wrapper->id.name, wrapper->id.name);
}

static LavStatus fail_unknown(const Opening *o, const LavSubject *subject, const char *name, bool only_wrapper) {
    LavArena *arena = o->table->arena;
    if (subject->sources.count)
        return lav_fail(o->err, LAV_ERR_IO, LAV_NOWHERE,
                        advise_wrappers(subject, subject->sources.items[0]->wrappers, false),
                        "\"%s\" is a source, and only its wrappers are tables", name);
    if (subject->concepts.count)
        return lav_fail(o->err, LAV_ERR_IO, LAV_NOWHERE, "Ask for its features with `lavish query`.",
                        "\"%s\" is a concept, not a table", name);
    bool may_be_file = !only_wrapper && !lav_is_confined(o->workspace);
    if (!only_wrapper && strpbrk(name, "/:.*"))
        LAV_TRY(lav_refuse_confined(o->workspace, "read a location as a table", o->err));
    if (may_be_file && lav_is_folder(name))
        return lav_fail(o->err, LAV_ERR_IO, LAV_IN_FILE(name),
                        "Name its files, with a glob in quotes such as 'daily/*.csv'.", "a folder is not a table");
    LavSuggestion nearest = {.wanted = name};
    if (subject->model) suggest_wrappers(subject->model, &nearest);
    if (subject->model && !only_wrapper) LAV_TRY(lav_suggest_query(arena, subject->model->root, &nearest, o->err));
    if (may_be_file) suggest_files(arena, name, &nearest);
    const char *hint = lav_suggestion_hint(
        arena, &nearest,
        subject->model ? "`lavish show` lists the wrappers."
                       : "Check the path. For a wrapper or a saved query, name its workspace with -C.");
    const char *kinds = only_wrapper ? "wrapper" : subject->model ? "file, wrapper or saved query" : "file";
    LAV_TRY(lav_arena_status(arena, o->err));
    return lav_fail(o->err, LAV_ERR_IO, LAV_NOWHERE, hint, "there is no %s \"%s\"", kinds, name);
}

/* The order of the kinds */

static LavStatus open_in_catalog(const Opening *o, const char *name, bool only_wrapper) {
    LavSubject subject;
    LavTexts queries = {0};
    LAV_TRY(find_subject(o, name, &subject));
    if (!only_wrapper) LAV_TRY(lav_queries_named(o->table->arena, subject.model->root, name, &queries, o->err));
    if (!subject.wrappers.count)
        return queries.count ? open_query(o, name) : fail_unknown(o, &subject, name, only_wrapper);
    if (queries.count)
        lav_warn(o->table->monitor, LAV_OK, LAV_NOWHERE, NULL,
                 "%s is taken for the wrapper; the saved query is " QUERY_PREFIX "%s", name, name);
    return open_wrapper(o, &subject, name);
}

static LavStatus open_saved(const Opening *o, const char *name) {
    const char *path;
    LAV_TRY(lav_find_saved_query(o->table->arena, lav_workspace_root(o->workspace), name, &path, o->err));
    return open_query(o, path);
}

static LavStatus open_named(const Opening *o, const char *name) {
    bool is_wrapper = lav_starts_with(name, WRAPPER_PREFIX), is_query = lav_starts_with(name, QUERY_PREFIX);
    if (lav_is_confined(o->workspace) && has_catalog(o) && !is_wrapper && !is_query)
        return open_in_catalog(o, name, false);
    if (!has_catalog(o)) LAV_TRY(lav_refuse_confined(o->workspace, "read a file", o->err));
    bool is_query_file = lav_is_query_name(name) && lav_is_file(name);
    if (!is_wrapper && !is_query && !is_query_file) {
        if (lav_is_location(name) || strpbrk(name, "*?["))
            return lav_table_of_location(o->table, name, o->opts, o->err);
        return has_catalog(o) ? open_in_catalog(o, name, false) : fail_unknown(o, &(LavSubject){0}, name, false);
    }
    if (!has_catalog(o))
        return lav_fail(o->err, LAV_ERR_IO, LAV_NOWHERE, "Run it in one, or name one with -C.",
                        "%s needs a workspace, and there is none", name);
    if (is_wrapper) return open_in_catalog(o, name + strlen(WRAPPER_PREFIX), true);
    return is_query ? open_saved(o, name + strlen(QUERY_PREFIX)) : open_query(o, name);
}

LavStatus lav_table_open(LavWorkspace *workspace, const char *name, const LavTableOptions *opts, LavTable **out,
                         LavError **err) {
    static const LavTableOptions defaults = LAV_TABLE_OPTIONS_INIT;
    lav_api_begin(err);
    *out = NULL;
    if (!opts) opts = &defaults;
    if (!name || !*name) return lav_fail(err, LAV_ERR_USAGE, LAV_NOWHERE, NULL, "no table is given");
    if (opts->version > OPTIONS_VERSION)
        return lav_fail(err, LAV_ERR_USAGE, LAV_NOWHERE, "Start from LAV_TABLE_OPTIONS_INIT.",
                        "this library does not know version %u of the table options", opts->version);
    LavTable *table = lav_table_new(workspace ? lav_workspace_monitor(workspace) : NULL, opts);
    if (table && workspace) table->fetching = lav_workspace_fetching(workspace, opts->strict);
    if (table) table->name = lav_strdup(table->arena, name);
    LavStatus st =
        table && table->name ? open_named(&(Opening){table, workspace, opts, err}, name) : lav_fail_nomem(err);
    if (st == LAV_OK) {
        *out = table;
    } else {
        lav_table_free(table);
    }
    return st;
}

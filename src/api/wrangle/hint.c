/* Adding hints, and taking them back. */
#include "api/confine.h"
#include "api/query.h"
#include "api/wrangle/wrangle.h"
#include "base/file.h"
#include "base/identifier.h"
#include "source/pack/name.h"
#include "source/reader.h"
#include "source/text/utf8.h"
#include "wrangle/feedback.h"
#include "wrangle/pool.h"

enum { FEEDBACK_VERSION = 1 };

typedef struct {
    LavWrangle *w;
    LavHintKind kind;
    const char *name;    /* NULL unless the user gave one */
    const char *records; /* likewise */
    LavError **err;
} Adding;

static LavSymbol word(const LavWrangle *w, const char *text) {
    return lav_symbol(w->symbols, lav_str(text));
}

static LavStatus check_text(const char *text, LavError **err) {
    if (!text || lav_is_utf8(lav_str(text))) return LAV_OK;
    return lav_fail(err, LAV_ERR_USAGE, LAV_NOWHERE, "Check the encoding of your terminal.", "a hint must be UTF-8");
}

/* Tables */

static LavSymbol records_of(const LavWrangle *w, LavSymbol table) {
    LAV_EACH (hint, w->hints.all)
        if (lav_hint_is(hint, "records") && hint->fact.tuple[0] == table) return hint->fact.tuple[1];
    return LAV_EMPTY_SYMBOL;
}

/* The name that it has already, or else a new one after its file. */
static const char *name_for(const Adding *a, const char *location) {
    LavWrangle *w = a->w;
    LavMap taken = {0};
    lav_reserve_name(w->arena, &taken, "result");
    LAV_EACH (hint, w->hints.all) {
        if (!lav_hint_names_table(hint)) continue;
        const LavSymbol *it = hint->fact.tuple;
        if (it[hint->fact.arity - 1] == word(w, location) && records_of(w, it[0]) == word(w, a->records) &&
            lav_hint_is(hint, "source") == (a->kind == LAV_HINT_SOURCE))
            return lav_hint_text(&w->hints, hint, 0);
        lav_reserve_name(w->arena, &taken, lav_hint_text(&w->hints, hint, 0));
    }
    const char *colon = strchr(location, ':'),
               *base = lav_or_empty(lav_unpacked_name(w->arena, lav_path_base(colon ? colon + 1 : location)));
    const char *stem = LAV_PHRASE(w->arena, "%.*s", (int)(strlen(base) - strlen(lav_path_extension(base))), base);
    const char *folder = lav_path_base(lav_or_empty(lav_path_folder(w->arena, location)));
    const char *wanted = lav_identifier(w->arena, stem, lav_identifier(w->arena, folder, "table"));
    if (a->records && *a->records != '$' && !lav_is_sql_query(a->records))
        wanted = lav_identifier(w->arena, a->records, wanted);
    return lav_unique_name(w->arena, &taken, wanted);
}

/* A source of the same name gives way to a source, and a context to a context, so that a source can move and keep its
 * feedback. */
static void add_located(const Adding *a, const char *location) {
    LavHints *hints = &a->w->hints;
    LavSymbol name = word(a->w, a->name ? a->name : name_for(a, location)), place = word(a->w, location);
    LavSymbol kind = word(a->w, lav_table_kinds[a->kind - LAV_HINT_SOURCE]), records = word(a->w, a->records);
    LAV_EACH (hint, hints->all) {
        const LavSymbol *it = hint->fact.tuple;
        if (lav_hint_is(hint, "source") && it[0] == name)
            hint->is_forgotten = a->kind == LAV_HINT_SOURCE && it[1] != place;
        if (lav_hint_is(hint, "context") && it[0] == name)
            hint->is_forgotten = a->kind != LAV_HINT_SOURCE && (it[1] != kind || it[2] != place);
        if (lav_hint_is(hint, "records") && it[0] == name) hint->is_forgotten = it[1] != records;
    }
    if (a->kind == LAV_HINT_SOURCE) LAV_HINT(hints, "source", name, place);
    if (a->kind != LAV_HINT_SOURCE) LAV_HINT(hints, "context", name, kind, place);
    if (records) LAV_HINT(hints, "records", name, records);
}

/* From the workspace's root. The path may be a glob, of which only the folders before the first wildcard are there. */
static LavStatus from_root(const LavWrangle *w, const char *path, const char **out, LavError **err) {
    size_t length = lav_is_file(path) ? strlen(path) : strcspn(path, "*?[");
    while (length && path[length - 1] != '/') length--;
    const char *folder = length ? LAV_PHRASE(w->arena, "%.*s", (int)length, path) : ".";
    LAV_TRY(lav_path_resolve(w->arena, folder, &folder, err));
    *out = lav_path_relative(w->arena, w->root, lav_path_join(w->arena, folder, path + length));
    return lav_arena_status(w->arena, err);
}

static LavStatus add_path(const Adding *a, const char *scheme, const char *path) {
    LAV_TRY(from_root(a->w, path, &path, a->err));
    add_located(a, LAV_PHRASE(a->w->arena, "%s%s", scheme, path));
    return LAV_OK;
}

static LavStatus add_each_named(Adding *a, LavRows *names, const char *scheme, const char *path) {
    for (bool found;;) {
        LAV_TRY(lav_rows_next(names, &found, a->err));
        if (!found) return LAV_OK;
        a->records = lav_str_copy(a->w->arena, names->cells[0].text).data;
        LAV_TRY(add_path(a, scheme, path));
    }
}

/* Each of its tables. */
static LavStatus add_database(Adding *a, const char *scheme, const char *path) {
    static const LavTableOptions listing = {
        .version = 1,
        .records = "SELECT name FROM sqlite_schema WHERE type = 'table' AND substr(name, 1, 7) <> 'sqlite_'"};
    LavTable *table;
    LavRows *names = NULL;
    LavStatus st = lav_table_open(a->w->workspace, path, &listing, &table, a->err);
    if (st == LAV_OK) st = lav_table_read(table, &names, a->err);
    if (st == LAV_OK) st = add_each_named(a, names, scheme, path);
    lav_rows_free(names);
    lav_table_free(table);
    return st;
}

static LavStatus add_folder(const Adding *a, const char *folder) {
    LavArena *arena = a->w->arena;
    LavTexts paths = {0};
    size_t added = 0;
    if (a->name)
        return lav_fail(a->err, LAV_ERR_USAGE, LAV_IN_FILE(folder), "Name its files one by one.",
                        "a folder's tables can't share a name");
    LAV_TRY(lav_list_files(arena, folder, &paths, a->err));
    LAV_EACH (path, paths) {
        const char *extension = lav_path_extension(lav_or_empty(lav_unpacked_name(arena, lav_path_base(path))));
        if (!*extension || !lav_reader_named(extension + 1) || lav_starts_with(lav_path_base(path), LAV_OFFICE_LOCK))
            continue;
        LAV_TRY(add_path(a, "", path));
        added++;
    }
    return added ? LAV_OK
                 : lav_fail(a->err, LAV_ERR_IO, LAV_IN_FILE(folder), "Name the files themselves.",
                            "the folder has no data files");
}

/* A context may also be a wrapper or a saved query. */
static LavStatus add_catalogued(const Adding *a, const char *name) {
    LavTable *table;
    LavTexts queries = {0};
    LAV_TRY(lav_table_open(a->w->workspace, name, NULL, &table, a->err));
    bool is_wrapper = table->wrapper != NULL;
    lav_table_free(table);
    LAV_TRY(lav_queries_named(a->w->arena, a->w->root, name, &queries, a->err));
    if (a->kind == LAV_HINT_SOURCE || !(is_wrapper || queries.count || strchr(name, ':')))
        return lav_fail(a->err, LAV_ERR_UNSUPPORTED, LAV_NOWHERE, "Save it first, with `lavish cat TABLE -o FILE`.",
                        "%s is no file, and so can't be wrangled", name);
    add_located(a, strchr(name, ':') ? name : LAV_PHRASE(a->w->arena, "%s:%s", is_wrapper ? "wrapper" : "query", name));
    return LAV_OK;
}

/* NAME=LOCATION#RECORDS, unless a file is called just that. */
static LavStatus add_table(Adding *a, const char *text) {
    LavArena *arena = a->w->arena;
    size_t name_length = strcspn(text, "=/:.#");
    if (text[name_length] == '=' && !lav_is_file(text)) {
        a->name = LAV_PHRASE(arena, "%.*s", (int)name_length, text);
        text += name_length + 1;
    }
    if (strstr(text, "://") || strcmp(text, "-") == 0)
        return lav_fail(a->err, LAV_ERR_UNSUPPORTED, LAV_NOWHERE, "Save it first, with `lavish cat TABLE -o FILE`.",
                        "a wrangle reads its tables again at each run, so they must be files");
    const char *scheme = lav_starts_with(text, LAV_SQLITE_SCHEME) ? LAV_SQLITE_SCHEME : "",
               *path = text + strlen(scheme);
    if (strchr(path, '#') && !lav_is_file(path) && !lav_is_folder(path)) {
        a->records = strchr(path, '#') + 1;
        path = LAV_PHRASE(arena, "%.*s", (int)(a->records - 1 - path), path);
    }
    if (lav_is_folder(path)) return add_folder(a, path);
    if (!a->name && !a->records && lav_is_sqlite_file(path)) return add_database(a, scheme, path);
    return *scheme || lav_is_file(path) || strpbrk(path, "*?[") ? add_path(a, scheme, path) : add_catalogued(a, path);
}

/* The calls */

static LavStatus set_target(LavWrangle *w, const char *text, LavError **err) {
    if (lav_is_query_name(text) && lav_is_file(text)) LAV_TRY(from_root(w, text, &text, err));
    LAV_EACH (hint, w->hints.all)
        hint->is_forgotten |= lav_hint_is(hint, "target") && hint->fact.tuple[0] != word(w, text);
    LAV_HINT(&w->hints, "target", word(w, text));
    return LAV_OK;
}

static LavStatus add_hint(LavWrangle *w, LavHintKind kind, const char *text, LavError **err) {
    if (kind >= LAV_HINT_PRIORITY) {
        LAV_HINT(&w->hints, kind == LAV_HINT_PRIORITY ? "priority" : "append", word(w, text));
        return LAV_OK;
    }
    LAV_TRY(lav_refuse_confined(w->workspace, "name a wrangle's target or tables", err));
    return kind == LAV_HINT_TARGET ? set_target(w, text, err)
                                   : add_table(&(Adding){.w = w, .kind = kind, .err = err}, text);
}

LavStatus lav_wrangle_hint(LavWrangle *wrangle, LavHintKind kind, const char *text, LavError **err) {
    lav_api_begin(err);
    if (kind > LAV_HINT_APPEND || !text || (!*text && kind != LAV_HINT_APPEND))
        return lav_fail(err, LAV_ERR_USAGE, LAV_NOWHERE, NULL, "a hint is empty, or of no kind");
    LAV_TRY(check_text(text, err));
    return lav_arena_outcome(wrangle->arena, add_hint(wrangle, kind, text, err), err);
}

static const char *fault_of(const LavFeedback *feedback) {
    if (!feedback || feedback->version > FEEDBACK_VERSION || feedback->kind > LAV_FEEDBACK_SPLIT)
        return "this library does not know such feedback";
    if (!feedback->row) return "feedback names no row";
    if (feedback->kind == LAV_FEEDBACK_CORRECTED && (!feedback->column || !feedback->value))
        return "a correction needs a column and a value";
    return feedback->kind == LAV_FEEDBACK_SPLIT && feedback->column ? "only a whole row can be split" : NULL;
}

typedef struct {
    const LavFeedback *feedback;
    LavHints *hints;
} Giving;

static LavStatus give(const LavFiring *f, void *context) {
    const Giving *giving = context;
    return lav_hint_feedback(f, giving->feedback, giving->hints);
}

LavStatus lav_wrangle_feedback(LavWrangle *wrangle, const LavFeedback *feedback, LavError **err) {
    lav_api_begin(err);
    if (fault_of(feedback)) return lav_fail(err, LAV_ERR_USAGE, LAV_NOWHERE, NULL, "%s", fault_of(feedback));
    LAV_TRY(check_text(feedback->value, err));
    LAV_TRY(lav_wrangle_need_result(wrangle, err));
    return lav_wrangle_look(wrangle, &wrangle->known, give, &(Giving){feedback, &wrangle->hints}, err);
}

LavStatus lav_wrangle_forget(LavWrangle *wrangle, const char *id, LavError **err) {
    LavSymbol table = LAV_NO_SYMBOL;
    bool is_found = false;
    lav_api_begin(err);
    LAV_EACH (hint, wrangle->hints.all) {
        if (!lav_same_text(lav_hint_id(&wrangle->hints, hint), id)) continue;
        if (lav_hint_names_table(hint)) table = hint->fact.tuple[0];
        hint->is_forgotten = is_found = true;
    }
    LAV_EACH (hint, wrangle->hints.all)
        hint->is_forgotten |= lav_hint_is(hint, "records") && hint->fact.tuple[0] == table;
    LAV_TRY(lav_arena_status(wrangle->arena, err));
    if (is_found) return LAV_OK;
    return lav_fail(err, LAV_ERR_QUERY, LAV_NOWHERE, "`lavish wrangle show hints` has their ids.",
                    "there is no hint \"%s\"", lav_or_empty(id));
}

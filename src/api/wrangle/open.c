/* Finding a wrangle, and its cache. */
#include "api/wrangle/wrangle.h"
#include "base/file.h"
#include "base/identifier.h"
#include "base/image.h"
#include "base/lock.h"
#include "base/suggest.h"
#include "base/words.h"
#include "catalog/folder.h"
#include "engine/format/report.h"

#define FIRST_NAME "wrangled"
#define STATE_FILE "knowledge"
#define LOG_FILE "trace"
#define HOW_TO_BEGIN "Begin one, as in `lavish wrangle --target 'price, street' --from a.csv b.json`."

enum { OPTIONS_VERSION = 1, LOG_FORMAT = 1 };

/* Names */

static LavStatus list_names(LavArena *arena, const char *root, LavTexts *names, LavError **err) {
    const char *folder = lav_path_join(arena, root, LAV_WRANGLES_FOLDER);
    LavTexts paths = {0};
    if (!*root)
        return lav_fail(err, LAV_ERR_USAGE, LAV_NOWHERE, "Make one with `lavish init`.", "wrangling needs a workspace");
    LAV_TRY(folder ? lav_list_files(arena, folder, &paths, err) : lav_fail_nomem(err));
    LAV_EACH (path, paths) {
        const char *name = path + strlen(folder) + 1, *slash = strchr(name, '/');
        if (slash && strcmp(slash + 1, LAV_HINTS_FILE) == 0)
            LAV_PUSH(arena, names, LAV_PHRASE(arena, "%.*s", (int)(slash - name), name));
    }
    return lav_arena_status(arena, err);
}

static LavStatus fail_unknown(LavArena *arena, const char *name, LavTexts names, LavError **err) {
    LavSuggestion nearest = {.wanted = name};
    if (!name) return lav_fail(err, LAV_ERR_QUERY, LAV_NOWHERE, HOW_TO_BEGIN, "the workspace has no wrangle yet");
    LAV_EACH (other, names) lav_suggest(&nearest, other, other);
    return lav_fail(err, LAV_ERR_QUERY, LAV_NOWHERE, lav_suggestion_hint(arena, &nearest, HOW_TO_BEGIN),
                    "there is no wrangle \"%s\"", name);
}

static LavStatus choose_name(LavWrangle *w, const char *name, bool creates, LavError **err) {
    LavTexts names = {0};
    LAV_TRY(list_names(w->arena, w->root, &names, err));
    if (!name && names.count > 1)
        return lav_fail(err, LAV_ERR_USAGE, LAV_NOWHERE, "Choose one with --name.",
                        "the workspace has several wrangles: %s", lav_or_empty(lav_joined(w->arena, names)));
    if (!name && names.count) name = names.items[0];
    if (!creates && (!name || !lav_texts_have(names, lav_str(name)))) return fail_unknown(w->arena, name, names, err);
    w->name = lav_strdup(w->arena, name ? name : FIRST_NAME);
    if (!w->name) return lav_fail_nomem(err);
    const char *plain = lav_identifier(w->arena, w->name, NULL);
    if (lav_same_text(plain, w->name) && !lav_ascii_is_digit(*w->name)) return LAV_OK;
    return lav_fail(err, LAV_ERR_USAGE, LAV_NOWHERE, "Use a letter, and then letters, digits and single underscores.",
                    "a wrangle can't be called \"%s\"", w->name);
}

static LavStatus add_listed(LavArena *arena, const char *root, LavReport *report, LavError **err) {
    LavTexts names = {0};
    LAV_TRY(list_names(arena, root, &names, err));
    LAV_EACH (name, names) {
        LavHints hints = {.arena = arena,
                          .symbols = lav_symbols_new(arena),
                          .path = lav_format(arena, "%s/" LAV_WRANGLES_FOLDER "/%s/" LAV_HINTS_FILE, root, name)};
        const char *target = NULL;
        LAV_TRY(lav_arena_status(arena, err));
        if (lav_hints_read(&hints, NULL) == LAV_ERR_NOMEM)
            return lav_fail_nomem(err); /* any other fault shows when it is opened */
        LAV_EACH (hint, hints.all)
            if (lav_hint_is(hint, "target")) target = lav_hint_text(&hints, hint, 0);
        lav_report_text(report, name);
        lav_report_text(report, target);
    }
    return LAV_OK;
}

LavStatus lav_workspace_wrangles(LavWorkspace *workspace, LavRows **out, LavError **err) {
    static const char *const columns[] = {"name", "target"};
    lav_api_begin(err);
    LavReport *report = lav_report_new(columns, LAV_COUNT(columns));
    LavArena *arena = lav_arena_new();
    LavStatus st = arena ? add_listed(arena, lav_workspace_root(workspace), report, err) : lav_fail_nomem(err);
    lav_arena_free(arena);
    return lav_report_finish(report, st, out, err);
}

/* Opening */

static LavStatus open_named(LavWrangle *w, const char *name, bool creates, LavError **err) {
    const char *cache;
    LAV_TRY(choose_name(w, name, creates, err));
    LAV_TRY(lav_cache_folder(w->arena, w->root, &cache, err));
    w->cache = lav_format(w->arena, "%s/" LAV_WRANGLES_FOLDER "/%s", cache, w->name);
    w->folder = lav_format(w->arena, "%s/" LAV_WRANGLES_FOLDER "/%s", w->root, w->name);
    w->symbols = lav_symbols_new(w->arena);
    w->hints = (LavHints){
        .arena = w->arena, .symbols = w->symbols, .path = lav_path_join(w->arena, w->folder, LAV_HINTS_FILE)};
    LAV_TRY(lav_arena_status(w->arena, err));
    LAV_TRY(lav_make_folders(w->cache, err));
    LAV_TRY(lav_lock_folder(w->arena, w->cache, LAV_LOCK_EXCLUSIVE, lav_workspace_monitor(w->workspace), err));
    return lav_hints_read(&w->hints, err);
}

LavStatus lav_wrangle_open(LavWorkspace *workspace, const char *name, const LavWrangleOptions *opts, LavWrangle **out,
                           LavError **err) {
    lav_api_begin(err);
    *out = NULL;
    if (opts && opts->version > OPTIONS_VERSION)
        return lav_fail(err, LAV_ERR_USAGE, LAV_NOWHERE, "Start from LAV_WRANGLE_OPTIONS_INIT.",
                        "this library does not know these wrangle options");
    LavArena *arena = lav_arena_new();
    LavWrangle *w = arena ? LAV_NEW(arena, LavWrangle) : NULL;
    if (w) *w = (LavWrangle){.arena = arena, .workspace = workspace, .root = lav_workspace_root(workspace)};
    LavStatus st =
        w ? lav_arena_outcome(arena, open_named(w, name, opts && opts->creates, err), err) : lav_fail_nomem(err);
    if (st == LAV_OK) {
        *out = w;
    } else {
        lav_arena_free(arena);
    }
    return st;
}

void lav_wrangle_free(LavWrangle *wrangle) {
    if (wrangle) lav_arena_free(wrangle->arena);
}

/* The cache */

static LavKnowledgeList read_cached(const LavWrangle *w, const char *file, uint64_t version) {
    LavKnowledgeList list = {0};
    LavArena *arena = lav_arena_new();
    const char *path = arena ? lav_path_join(arena, w->cache, file) : NULL;
    LavStr bytes;
    LavStatus st = path ? lav_file_map(arena, path, &bytes, NULL) : LAV_ERR_NOMEM;
    if (st == LAV_ERR_NOMEM) lav_arena_fail(w->arena);
    if (st == LAV_OK && w->hints.text.data) lav_knowledge_unpack(w->symbols, bytes, version, &list);
    lav_arena_free(arena);
    return list;
}

static LavStatus write_cached(const LavWrangle *w, const char *file, LavKnowledgeList list, uint64_t version,
                              LavError **err) {
    LavBuf bytes = {0};
    const char *path = lav_path_join(w->arena, w->cache, file);
    lav_knowledge_pack(&bytes, w->symbols, list, version);
    LavStatus st = path && !bytes.failed ? lav_file_replace(path, lav_buf_str(&bytes), err) : lav_fail_nomem(err);
    lav_buf_free(&bytes);
    return st;
}

static uint64_t state_version(void) {
    return lav_hash(lav_program_identity(), LAV_STR(PACKAGE_VERSION));
}

LavStatus lav_wrangle_recall(LavWrangle *w, LavError **err) {
    if (w->is_recalled) return lav_arena_status(w->arena, err);
    LavKnowledgeList log = read_cached(w, LOG_FILE, LOG_FORMAT);
    w->log = log.count ? log.items[0].knowledge : lav_knowledge(w->symbols);
    w->state = read_cached(w, STATE_FILE, state_version());
    w->known = lav_network_knowledge(w->symbols, w->state);
    w->is_recalled = true;
    return lav_arena_status(w->arena, err);
}

LavStatus lav_wrangle_keep_state(LavWrangle *w, LavKnowledgeList state, LavError **err) {
    w->state = state;
    w->known = lav_network_knowledge(w->symbols, state);
    LAV_TRY(lav_arena_status(w->arena, err));
    return write_cached(w, STATE_FILE, state, state_version(), err);
}

void lav_wrangle_keep_log(LavWrangle *w, LavKnowledge log) {
    w->log = log;
    if (!lav_arena_failed(w->arena))
        write_cached(w, LOG_FILE, (LavKnowledgeList){&(LavNamedKnowledge){LOG_FILE, log}, 1, 1}, LOG_FORMAT, NULL);
}

#include "profile/store.h"

#include <inttypes.h>
#include <unistd.h>

#include "base/file.h"
#include "catalog/folder.h"
#include "profile/graph.h"

static LavStatus find_folder(LavArena *arena, const LavModel *model, const char **out, LavError **err) {
    LAV_TRY(lav_cache_folder(arena, model->root, out, err));
    *out = lav_path_join(arena, *out, "profiles");
    return lav_arena_status(arena, err);
}

static const char *path_of(LavArena *arena, const char *folder, const LavWrapper *wrapper) {
    return lav_format(arena, "%s/%016" PRIx64, folder, lav_hash(0, lav_str(wrapper->id.iri)));
}

static bool is_fatal(LavStatus status) {
    return status == LAV_ERR_NOMEM || status == LAV_ERR_INTERRUPTED || status == LAV_ERR_TIMEOUT;
}

/* Keeping */

static LavStatus write_profile(LavArena *arena, const LavTable *table, const LavTableProfile *profile, LavError **err) {
    const char *folder;
    LAV_TRY(find_folder(arena, table->model, &folder, err));
    LAV_TRY(lav_make_folders(folder, err));
    const char *path = path_of(arena, folder, table->wrapper);
    LavBuf bytes = {0};
    lav_profile_encode(&bytes, profile);
    LavStatus st = path && !bytes.failed ? lav_file_replace(path, lav_buf_str(&bytes), err) : lav_fail_nomem(err);
    lav_buf_free(&bytes);
    return st;
}

LavStatus lav_profile_keep(LavArena *arena, const LavTable *table, const LavTableProfile *profile, LavError **err) {
    LavError *fault = NULL;
    LavStatus st = write_profile(arena, table, profile, &fault);
    if (is_fatal(st)) return lav_error_hand_over(err, &fault);
    if (fault)
        lav_warn(table->monitor, st, lav_error_where(fault), lav_error_hint(fault),
                 "the profile of %s is not put in the catalog: %s", table->wrapper->id.name, lav_error_message(fault));
    lav_error_free(fault);
    return LAV_OK;
}

/* Recalling */

typedef struct {
    LavArena *arena;
    const LavModel *model;
    LavFetchPolicy fetching;
    const LavMonitor *monitor;
    const char *folder;
} Recall;

/* The wrapper's own warnings are not what the user has asked about. */
static LavStatus find_stamp(const Recall *r, const LavWrapper *wrapper, uint64_t *out, LavError **err) {
    LavTable *table = lav_table_new(&(LavMonitor){.outer = r->monitor}, &(LavTableOptions){0});
    if (!table) return lav_fail_nomem(err);
    table->fetching = r->fetching;
    LavStatus st = lav_table_of_wrapper(table, r->model, wrapper, err);
    *out = lav_table_stamp(table);
    lav_table_free(table);
    return st;
}

static LavStatus read_current(const Recall *r, const LavWrapper *wrapper, const char *path, LavTableProfile *out,
                              bool *is_current, LavError **err) {
    LavStr bytes;
    uint64_t stamp;
    LAV_TRY(lav_file_read(r->arena, path, &bytes, err));
    LAV_TRY(find_stamp(r, wrapper, &stamp, err));
    *is_current = stamp && lav_profile_decode(r->arena, &bytes, out) && out->stamp == stamp;
    return lav_arena_status(r->arena, err);
}

static LavStatus recall(const Recall *r, const LavWrapper *wrapper, LavGraph *out, LavError **err) {
    const char *path = path_of(r->arena, r->folder, wrapper), *name = wrapper->id.name;
    if (!path || !lav_is_file(path)) return lav_arena_status(r->arena, err);
    LavTableProfile profile;
    LavError *fault = NULL;
    bool is_current = false;
    if (is_fatal(read_current(r, wrapper, path, &profile, &is_current, &fault)))
        return lav_error_hand_over(err, &fault);
    if (is_current) {
        lav_profile_state(r->arena, wrapper, &profile, out);
    } else {
        const char *word = lav_shell_word(r->arena, name);
        lav_warn(r->monitor, LAV_ERR_SOURCE, LAV_NOWHERE,
                 word ? lav_format(r->arena, "Run `lavish profile %s`.", word) : NULL,
                 "the profile of %s is left out: %s", name, fault ? lav_error_message(fault) : "it is out of date");
    }
    lav_error_free(fault);
    return lav_arena_status(r->arena, err);
}

/* Asking where the cache is would make one. */
static bool may_have_cache(LavArena *arena, const char *root) {
    const char *own = lav_path_join(arena, root, ".lavish");
    return own && (access(own, F_OK) == 0 || access(root, W_OK) != 0);
}

LavStatus lav_profiles_recall(LavArena *arena, const LavModel *model, LavFetchPolicy fetching,
                              const LavMonitor *monitor, LavGraph *out, LavError **err) {
    Recall r = {arena, model, fetching, monitor, NULL};
    r.fetching.when = LAV_FETCH_NEVER;
    if (may_have_cache(arena, model->root) && find_folder(arena, model, &r.folder, NULL) == LAV_OK)
        LAV_EACH (wrapper, model->wrappers)
            if (!wrapper->join) LAV_TRY(recall(&r, wrapper, out, err));
    return lav_arena_status(arena, err);
}

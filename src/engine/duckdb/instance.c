#include "engine/duckdb/instance.h"

#include "base/file.h"
#include "catalog/folder.h"
#include "engine/duckdb/work.h"
#include "source/duckdb/statement.h"

enum { MOST_ATTACHED = 64 }; /* but for those in use */

typedef struct Attachment {
    struct Attachment *older;
    atomic_size_t users; /* rises only under the instance's lock */
    char path[];
} Attachment;

struct LavDuckInstance {
    LavShelfGuest guest; /* first, so that a pointer to it is one to the whole */
    LavArena *arena;
    uint64_t memory_limit;
    const char *cache_folder, *work_folder;
    DuckDatabase *database;
    atomic_bool is_retired;
    atomic_uint paths;
    pthread_mutex_t lock; /* guards the list, and its catalogs */
    Attachment *attached;
};

static void end(LavShelfGuest *guest) {
    LavDuckInstance *instance = (LavDuckInstance *)guest;
    for (Attachment *at = instance->attached, *older; at; at = older) {
        older = at->older;
        free(at);
    }
    pthread_mutex_destroy(&instance->lock);
    lav_arena_free(instance->arena);
}

static LavStatus open_database(LavDuckInstance *instance, const LavRequest *request, LavError **err) {
    LavArena *arena = instance->arena;
    LAV_TRY(lav_cache_folder(arena, lav_or_empty(request->model->root), &instance->cache_folder, err));
    LAV_TRY(lav_work_folder(arena, instance->cache_folder, request->monitor, &instance->work_folder, err));
    return lav_duck_open(arena, (LavDuckSettings){instance->memory_limit, instance->work_folder}, &instance->database,
                         err);
}

static LavStatus start(const LavRequest *request, LavDuckInstance **out, LavError **err) {
    LavArena *arena = lav_arena_new();
    LavDuckInstance *instance = arena ? LAV_NEW(arena, LavDuckInstance) : NULL;
    if (!instance) return lav_arena_free(arena), lav_fail_nomem(err);
    *instance = (LavDuckInstance){
        {.holders = 1, .end = end}, arena, request->engine.memory_limit, .lock = PTHREAD_MUTEX_INITIALIZER};
    LavStatus st = open_database(instance, request, err);
    if (st != LAV_OK) return end(&instance->guest), st;
    *out = instance;
    return LAV_OK;
}

/* The cache may have been deleted. */
static bool suits(const LavDuckInstance *instance, const LavRequest *request) {
    return !instance->is_retired && instance->memory_limit == request->engine.memory_limit &&
           lav_is_folder(instance->work_folder);
}

LavStatus lav_instance_take(LavArena *arena, const LavRequest *request, LavDuckInstance **out, LavError **err) {
    LavCacheShelf *shelf = request->model->root ? request->shelf : NULL;
    LavDuckInstance *instance = shelf ? (LavDuckInstance *)lav_shelf_hold_guest(shelf) : NULL;
    if (!instance || !suits(instance, request)) {
        lav_guest_release(instance);
        LAV_TRY(start(request, &instance, err));
        if (shelf) lav_shelf_set_guest(shelf, &instance->guest);
    }
    if (!lav_arena_own(arena, instance, lav_guest_release)) return lav_fail_nomem(err);
    *out = instance;
    return LAV_OK;
}

void lav_instance_retire(LavDuckInstance *instance) {
    instance->is_retired = true;
}

DuckDatabase *lav_instance_database(const LavDuckInstance *instance) {
    return instance->database;
}

const char *lav_instance_cache_folder(const LavDuckInstance *instance) {
    return instance->cache_folder;
}

const char *lav_instance_new_path(LavArena *arena, LavDuckInstance *instance) {
    return lav_format(arena, "%s/new-%u", instance->work_folder, instance->paths++);
}

/* Attachments. Their statements are not interrupted, so that the list stays true. */

static bool detach(const LavDuckConnection *connection, const Attachment *attachment) {
    LavBuf sql = {0};
    lav_db_name(&sql, "DETACH ", lav_path_base(attachment->path));
    return lav_duck_run(&(LavDuckConnection){.handle = connection->handle}, &sql, NULL, NULL) == LAV_OK;
}

/* An open file takes its room on the disk even when it is deleted. */
static void detach_idle(LavDuckInstance *instance, const LavDuckConnection *connection) {
    size_t kept = 0;
    for (Attachment **link = &instance->attached, *at; (at = *link);) {
        if (!at->users && (kept >= MOST_ATTACHED || !lav_is_file(at->path)) && detach(connection, at)) {
            *link = at->older;
            free(at);
        } else {
            link = &at->older;
            kept++;
        }
    }
}

static LavStatus attach(LavDuckInstance *instance, const LavDuckConnection *connection, const char *path,
                        Attachment **out, LavError **err) {
    for (*out = instance->attached; *out; *out = (*out)->older)
        if (strcmp((*out)->path, path) == 0) return LAV_OK;
    detach_idle(instance, connection);
    size_t size = strlen(path) + 1;
    Attachment *attachment = lav_calloc(sizeof *attachment + size);
    if (!attachment) return lav_fail_nomem(err);
    memcpy(attachment->path, path, size);
    LavBuf sql = {0};
    lav_buf_puts(&sql, "ATTACH ");
    lav_buf_quote(&sql, lav_str(path), '\'');
    lav_db_name(&sql, " AS ", lav_path_base(path));
    lav_buf_puts(&sql, " (TYPE duckdb, READ_ONLY)");
    LavStatus st = lav_duck_run(&(LavDuckConnection){.handle = connection->handle}, &sql, NULL, err);
    if (st != LAV_OK) return free(attachment), st;
    attachment->older = instance->attached;
    *out = instance->attached = attachment;
    return LAV_OK;
}

static void let_go(void *attachment) {
    ((Attachment *)attachment)->users--;
}

LavStatus lav_instance_attach(LavArena *arena, LavDuckInstance *instance, LavDuckConnection *connection,
                              const char *path, LavError **err) {
    Attachment *attachment;
    pthread_mutex_lock(&instance->lock);
    LavStatus st = attach(instance, connection, path, &attachment, err);
    if (st == LAV_OK) attachment->users++;
    pthread_mutex_unlock(&instance->lock);
    LAV_TRY(st);
    return lav_arena_own(arena, attachment, let_go) ? LAV_OK : lav_fail_nomem(err);
}

/* A copy's file is named TABLE.STAMP.SEAL.COLUMNS, so that a listing tells all. The seal is a hash of the file's size
 * and time, and is broken by whatever writes to it. The columns are a hash for each, or one for all if they are many.
 */
#include "engine/duckdb/copies.h"

#include <inttypes.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "base/lock.h"
#include "catalog/folder.h"
#include "engine/duckdb/work.h"

#define FOLDER "duckdb/copies"
#define TABLE "rows"

enum { COLUMN_CHARS = 8, MOST_NAMED_COLUMNS = 20, MOST_OF_A_TABLE = 8 };

typedef struct {
    const char *path;
    LavStr table;
    uint64_t stamp, seal;
    const char *columns;
    int64_t time; /* when it was written; 0 if its seal is broken */
} Copy;
typedef LAV_VEC(Copy) Copies;

/* Names */

static uint64_t hash_column(uint64_t seed, LavStoredColumn column) {
    LavDomain domain = column.facts.domain;
    const uint8_t type[] = {(uint8_t)domain.kind, domain.whole, domain.scale};
    return lav_hash(lav_hash(seed, lav_str(column.name)), (LavStr){(const char *)type, sizeof type});
}

static Copy describe(LavArena *arena, const LavStoredTable *table) {
    LavBuf columns = {0};
    uint64_t all = 0;
    LAV_EACH (column, table->columns) {
        all = hash_column(all, column);
        if (table->columns.count <= MOST_NAMED_COLUMNS)
            lav_buf_printf(&columns, "%08" PRIx32, (uint32_t)hash_column(0, column));
    }
    if (!columns.length) lav_buf_printf(&columns, "%016" PRIx64, all);
    const char *name =
        lav_state_name(arena, LAV_PHRASE(arena, "%.24s", table->name), lav_hash(0, lav_str(table->name)));
    return (Copy){.table = lav_str(name), .stamp = table->stamp, .columns = lav_buf_finish(&columns, arena)};
}

static bool read_name(const char *path, Copy *out) {
    const char *name = lav_path_base(path), *dot = strchr(name, '.');
    char *end;
    if (!dot) return false;
    *out = (Copy){path, {name, (size_t)(dot - name)}, .stamp = strtoull(dot + 1, &end, 16)};
    if (*end != '.') return false;
    out->seal = strtoull(end + 1, &end, 16);
    out->columns = end + 1;
    return *end == '.' && strlen(out->columns) % COLUMN_CHARS == 0;
}

static uint64_t seal_of(const struct stat *info) {
    const int64_t facts[] = {info->st_size, info->st_mtim.tv_sec, info->st_mtim.tv_nsec};
    return lav_hash(0, (LavStr){(const char *)facts, sizeof facts});
}

static bool covers(const Copy *copy, const Copy *wanted) {
    for (const char *column = wanted->columns; *column; column += COLUMN_CHARS) {
        const char *at = copy->columns;
        while (*at && memcmp(at, column, COLUMN_CHARS) != 0) at += COLUMN_CHARS;
        if (!*at) return false;
    }
    return copy->stamp == wanted->stamp;
}

static int newest_first(const void *a, const void *b) {
    return LAV_COMPARE(((const Copy *)b)->time, ((const Copy *)a)->time);
}

static LavStatus list_copies(LavArena *arena, const char *folder, LavStr table, Copies *out, LavError **err) {
    LavTexts paths = {0};
    LAV_TRY(lav_list_files(arena, folder, &paths, err));
    LAV_EACH (path, paths) {
        Copy copy;
        struct stat info;
        if (!read_name(path, &copy) || !lav_str_equal(copy.table, table) || stat(path, &info) != 0) continue;
        if (seal_of(&info) == copy.seal) copy.time = info.st_mtim.tv_sec;
        LAV_PUSH(arena, out, copy);
    }
    LAV_SORT(*out, newest_first);
    return lav_arena_status(arena, err);
}

/* Reading */

static const char *folder_of(LavArena *arena, const LavDuckSession *session) {
    return lav_path_join(arena, lav_instance_cache_folder(session->instance), FOLDER);
}

static LavStatus use(LavDuckSession *session, const char *path, const char **spelling, LavError **err) {
    LAV_TRY(lav_instance_attach(session->held, session->instance, session->connection, path, err));
    LAV_PUSH(session->arena, &session->copies, path);
    *spelling = lav_duck_spelling(session->arena, (LavDuckTable){lav_path_base(path), TABLE});
    return lav_arena_status(session->arena, err);
}

LavStatus lav_duck_copy_find(LavDuckSession *session, const LavStoredTable *table, const char **spelling,
                             LavError **err) {
    LavArena *arena = session->arena;
    Copy wanted = describe(arena, table);
    Copies copies = {0};
    *spelling = NULL;
    LAV_TRY(list_copies(arena, folder_of(arena, session), wanted.table, &copies, err));
    LAV_EACH (copy, copies) {
        if (!copy.time || !covers(&copy, &wanted)) continue;
        /* It may be damaged, a newer DuckDB's, or gone by now. */
        LavStatus st = use(session, copy.path, spelling, NULL);
        if (st != LAV_ERR_ENGINE) return st == LAV_OK ? st : lav_fail_nomem(err);
    }
    return LAV_OK;
}

void lav_duck_copies_distrust(LavDuckSession *session) {
    LAV_EACH (path, session->copies) unlink(path);
}

/* Making */

/* A dataset's cache, or a loader's, is not there the next time. DuckDB can't write below a name that has a '?'. */
bool lav_duck_copies_can_last(const LavRequest *request) {
    return request->model->root && !request->loader && !strchr(request->model->root, '?');
}

/* Its own connection, whose end undoes whatever is not committed. */
static LavStatus write_file(LavArena *arena, LavDuckSession *session, const LavDuckCopyJob *job, const char *path,
                            LavError **err) {
    LavDuckTable target = {lav_path_base(path), TABLE};
    LavDuckConnection *connection;
    LavBuf commit = {0};
    LAV_TRY(lav_session_attach_new(arena, session, path, target.catalog, err));
    LAV_TRY(
        lav_duck_connect(arena, lav_instance_database(session->instance), session->request->monitor, &connection, err));
    LAV_TRY(lav_duck_exec(connection, "BEGIN", "working", err));
    LAV_TRY(lav_duck_create(connection, target, job->table, err));
    LAV_TRY(job->fill(job, connection, target, err));
    lav_db_name(&commit, "COMMIT; CHECKPOINT ", target.catalog);
    return lav_duck_run(connection, &commit, "working", err);
}

static LavStatus put_in_place(LavArena *arena, const char *made, const char *folder, Copy *copy, LavError **err) {
    struct stat info;
    if (stat(made, &info) != 0) return lav_fail_errno(err, "find it", made);
    copy->path = lav_format(arena, "%s/%.*s.%016" PRIx64 ".%016" PRIx64 ".%s", folder, LAV_STR_ARGS(copy->table),
                            copy->stamp, seal_of(&info), copy->columns);
    if (!copy->path) return lav_fail_nomem(err);
    return rename(made, copy->path) == 0 ? LAV_OK : lav_fail_errno(err, "write it", copy->path);
}

static LavStatus make_room(LavArena *arena, const char *folder, const Copy *fresh, LavError **err) {
    Copies copies = {0};
    size_t kept = 1;
    LAV_TRY(list_copies(arena, folder, fresh->table, &copies, err));
    LAV_EACH (copy, copies) {
        bool is_useless = !copy.time || copy.stamp != fresh->stamp || covers(fresh, &copy) || covers(&copy, fresh);
        if (is_useless || ++kept > MOST_OF_A_TABLE) unlink(copy.path);
    }
    return LAV_OK;
}

static LavStatus make(LavDuckSession *session, const LavDuckCopyJob *job, const char *folder, const char **spelling,
                      LavError **err) {
    LavArena *arena = session->arena, *writing = lav_inner_arena(arena);
    Copy copy = describe(arena, job->table);
    const char *made = lav_instance_new_path(arena, session->instance);
    LAV_TRY(make_room(arena, folder, &copy, err));
    LavStatus st = write_file(writing, session, job, made, err);
    lav_arena_reset(writing);
    if (st == LAV_OK) st = put_in_place(arena, made, folder, &copy, err);
    if (st == LAV_OK) return use(session, copy.path, spelling, err);
    unlink(made);
    return st;
}

/* Makers take turns, so that a crowd of queries makes a copy once. */
static LavStatus make_in_turn(LavArena *turn, LavDuckSession *session, const LavDuckCopyJob *job, const char **spelling,
                              LavError **err) {
    const LavMonitor *monitor = session->request->monitor;
    const char *folder = folder_of(turn, session);
    LAV_TRY(lav_make_folders(folder, err));
    LAV_TRY(lav_lock_folder(turn, folder, LAV_LOCK_EXCLUSIVE, monitor, err));
    LAV_TRY(lav_duck_copy_find(session, job->table, spelling, err));
    if (*spelling) return LAV_OK;
    LAV_TRY(lav_work_folders_sweep(lav_instance_cache_folder(session->instance), monitor, err));
    return make(session, job, folder, spelling, err);
}

LavStatus lav_duck_copy_keep(LavDuckSession *session, const LavDuckCopyJob *job, const char **spelling,
                             LavError **err) {
    LAV_TRY(lav_duck_copy_find(session, job->table, spelling, err));
    if (*spelling) return LAV_OK;
    LavArena *turn = lav_arena_new();
    LavStatus st = turn ? make_in_turn(turn, session, job, spelling, err) : lav_fail_nomem(err);
    lav_arena_free(turn);
    return st;
}

static bool is_current(const LavDuckSweep *sweep, const char *path) {
    Copy copy;
    if (!read_name(path, &copy)) return false;
    LAV_EACH (stamp, sweep->current)
        if (stamp == copy.stamp) return true;
    return !sweep->have_files_changed && lav_starts_with(copy.table.data, LAV_FILES_PREFIX);
}

LavStatus lav_duck_copies_sweep(LavArena *arena, const LavDuckSweep *sweep, LavError **err) {
    LavTexts paths = {0};
    LAV_TRY(lav_list_files(arena, lav_path_join(arena, sweep->cache_folder, FOLDER), &paths, err));
    if (sweep->have_files_changed)
        LAV_TRY(lav_list_files(arena, lav_path_join(arena, sweep->cache_folder, LAV_ACCOUNTS_FOLDER), &paths, err));
    LAV_EACH (path, paths)
        if (!is_current(sweep, path)) unlink(path);
    return lav_work_folders_sweep(sweep->cache_folder, sweep->monitor, err);
}

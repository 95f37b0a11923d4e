#include "catalog/folder.h"
#include "engine/duckdb/copies.h"
#include "engine/duckdb/files/files.h"
#include "engine/run/notices.h"

/* Below this the cache is as quick, and serves both engines. */
#define SIZE_VARIABLE "LAVISH_IN_PLACE_BYTES"
enum { LEAST_BYTES = 8 << 20 };

static uint64_t least_bytes(void) {
    const char *given = getenv(SIZE_VARIABLE);
    char *end = NULL;
    uint64_t bytes = given ? strtoull(given, &end, 10) : 0;
    return end != given && !*end ? bytes : LEAST_BYTES;
}

/* A server's queries share the cache's one loading, and are answered from its earlier rows meanwhile. */
static bool may_bypass_cache(const LavOpening *opening) {
    const LavRequest *r = opening->request;
    if (!lav_duck_copies_can_last(r) || r->model->is_view || r->model->rdf_wrappers.count) return false;
    if (r->fetching.never_waits || r->fetching.is_confined || r->options.provenance) return false;
    LAV_EACH (wrapper, opening->wrappers)
        if (wrapper->join || !wrapper->columns.count) return false;
    return opening->wrappers.count && r->model->wrappers.count <= LAV_MOST_FILE_WRAPPERS;
}

LavStatus lav_files_find(LavOpening *opening, LavFiles **out, LavError **err) {
    LavArena *arena = opening->arena;
    LavFiles files = {{lav_keep_scanned}, opening, arena, .request = opening->request};
    const LavSource *last = NULL;
    LavSourceStamp stamp = {0};
    *out = NULL;
    if (!may_bypass_cache(opening)) return LAV_OK;
    if (!(files.asked = LAV_NEW_ARRAY(arena, bool, opening->request->model->wrappers.count)))
        return lav_fail_nomem(err);
    LAV_EACH (wrapper, opening->wrappers) files.asked[wrapper->index] = true;
    LAV_EACH (wrapper, opening->wrappers) {
        if (wrapper->source != last) {
            LAV_TRY(lav_stamp_source(arena, last = wrapper->source, files.asked, &stamp, err));
            if (!stamp.is_whole || stamp.documents > LAV_MOST_FILES) return LAV_OK;
            files.size += stamp.bytes;
        }
        LavFileWrapper file = {.wrapper = wrapper, .stamp = stamp.hash};
        LAV_PUSH(arena, &files.wrappers, lav_memdup(arena, &file, sizeof file));
    }
    if (files.size >= least_bytes()) *out = lav_memdup(arena, &files, sizeof files);
    return lav_arena_status(arena, err);
}

uint64_t lav_files_size(const LavFiles *files) {
    return files->size;
}

/* With the IRIs that stand for the keys of a space which is spelt out. */
static const bool *find_used(const LavFiles *files, const LavWrapper *wrapper) {
    const bool *read = lav_used_columns(files->arena, files->request, files->opening->needs, wrapper);
    bool *used = read ? lav_memdup(files->arena, read, wrapper->columns.count * sizeof *read) : NULL;
    LAV_EACH (instance, wrapper->instances)
        if (used && instance->iri_column != LAV_NONE) used[instance->iri_column] |= used[instance->node->column];
    return used;
}

/* NULL if there is none, as far as is known. */
static const char *find_obstacle(const LavFiles *files) {
    LAV_EACH (file, files->wrappers) {
        const char *name = file->wrapper->id.name;
        if (!file->account) continue;
        if (file->account->is_doubtful) return LAV_PHRASE(files->arena, "a document of %s is in doubt", name);
        LAV_EACH (column, file->wrapper->columns) {
            LavDomain domain = file->account->snapshot.facts.columns[column_index].domain;
            if (file->used[column_index] && !lav_is_staged_exactly(column, domain))
                return LAV_PHRASE(files->arena, "%s.%s has a long number, NaN or -0", name, column.name);
        }
    }
    return NULL;
}

static LavStatus measure(LavFiles *files, const char *folder, const char **obstacle, LavError **err) {
    LavFileWrappers unknown = {0};
    LavError *fault = NULL;
    LAV_EACH (file, files->wrappers)
        if (!file->account) LAV_PUSH(files->arena, &unknown, file);
    LAV_TRY(lav_arena_status(files->arena, err));
    LavStatus st = lav_stage(files, unknown, &fault);
    if (st == LAV_ERR_NOMEM || st == LAV_ERR_INTERRUPTED || st == LAV_ERR_ENGINE)
        return lav_error_append(err, fault), st;
    lav_error_free(fault);
    LAV_EACH (file, unknown)
        if (st == LAV_OK && file->account) lav_account_keep(files->arena, folder, file);
    *obstacle = st == LAV_OK ? find_obstacle(files) : "not all could be read";
    return LAV_OK;
}

static void define(LavFiles *files, LavFileWrapper *file) {
    LavArena *arena = files->arena;
    LavSnapshotFacts *facts = &file->account->snapshot.facts;
    LavBuilder patterns = {.arena = arena, .start_size = lav_arena_size(arena)};
    LavRel scan = {.kind = LAV_REL_SCAN, .table = &file->staged};
    LavVirtual virtual = {.keeper = &files->keeper};
    file->staged.name = file->wrapper->table;
    file->staged.rows = facts->rows;
    file->staged.backend = &files->session->backend;
    for (size_t i = 0; i < file->wrapper->columns.count; i++) {
        if (!LAV_PUSH(arena, &file->staged.columns, (LavStoredColumn){LAV_PHRASE(arena, "c%zu", i), facts->columns[i]}))
            return;
        LAV_PUSH(arena, &virtual.values, lav_scan_field(&patterns, &scan, i));
    }
    LAV_EACH (node, file->wrapper->nodes) {
        if (!file->account->is_unique[node_index]) continue;
        LAV_PUSH(arena, &virtual.unique, (LavUniqueSet){(size_t *)node->key, node->space->key.count, 0});
    }
    virtual.scan = lav_rel(&patterns, scan);
    facts->in_place = lav_memdup(arena, &virtual, sizeof virtual);
    files->opening->in_place[file->wrapper->index] = facts;
}

static LavStatus take_in_place(LavFiles *files, LavError **err) {
    LavStatus st = LAV_OK;
    LAV_EACH (file, files->wrappers) {
        define(files, file);
        LavStatus reported =
            lav_report_losses(files->arena, files->request, files->opening->needs, &file->account->snapshot, err);
        if (st == LAV_OK) st = reported;
    }
    files->session->files = files;
    LAV_PUSH(files->arena, &files->opening->notes, "DuckDB merges the files itself, and keeps what the query reads");
    return st == LAV_OK ? lav_arena_status(files->arena, err) : st;
}

LavStatus lav_files_open(LavFiles *files, LavDuckSession *session, LavError **err) {
    LavArena *arena = files->arena;
    const char *folder;
    files->session = session;
    LAV_TRY(lav_cache_folder(arena, files->request->model->root, &folder, err));
    LAV_EACH (file, files->wrappers) {
        file->used = find_used(files, file->wrapper);
        lav_account_recall(arena, folder, file);
    }
    LAV_TRY(lav_arena_status(arena, err));
    const char *obstacle = find_obstacle(files);
    if (!obstacle) LAV_TRY(measure(files, folder, &obstacle, err));
    if (!obstacle) return take_in_place(files, err);
    lav_unstage(files);
    LAV_PUSH(arena, &files->opening->notes, LAV_PHRASE(arena, "the files go by way of the cache: %s", obstacle));
    return lav_arena_status(arena, err);
}

#include "engine/trino/memory.h"

#include "base/clock.h"
#include "base/file.h"
#include "catalog/folder.h"
#include "source/fetch/coder.h"

/* It ends a file that is whole. */
#define FORMAT "columns of Trino 1"

/* That of the most exacting of the wrappers that the query needs. */
static int64_t max_age_of(const LavFetchJob *job) {
    int64_t max_age = INT64_MAX;
    LAV_EACH (outlook, job->outlooks)
        if (outlook.is_served && outlook.remote->max_age < max_age) max_age = outlook.remote->max_age;
    return max_age;
}

/* A wrapper that is new or edited asks again. */
static const char *path_of(const LavFetchJob *job, const char *from) {
    const char *folder;
    if (!max_age_of(job) || lav_cache_folder(job->arena, job->folder, &folder, NULL) != LAV_OK) return NULL;
    uint64_t hash = lav_hash(lav_hash_number(job->secrets.public_hash, job->secrets.secret_tag), lav_str(from));
    LAV_EACH (outlook, job->outlooks)
        if (outlook.selection) hash = lav_selection_hash(hash, outlook.selection);
    return lav_path_join(job->arena, folder, lav_state_name(job->arena, "columns", hash));
}

/* Only reading changes the types. False if one is not whole. */
static bool code_type(LavCoder *coder, LavTrinoType **at, unsigned depth) {
    if (!coder->out && (depth > LAV_JSON_DEEPEST || !(*at = LAV_NEW(coder->arena, LavTrinoType)))) return false;
    LavTrinoType *type = *at;
    type->name = lav_code_text(coder, type->name);
    type->field = lav_code_text(coder, type->field);
    type->precision = (unsigned)lav_code_word(coder, type->precision);
    type->scale = (unsigned)lav_code_word(coder, type->scale);
    LAV_CODE_EACH (coder, part, type->parts)
        if (!code_type(coder, part, depth + 1)) return false;
    return lav_trino_type_is_whole(type);
}

static bool code_columns(LavCoder *coder, int64_t *time, LavTrinoColumns *columns) {
    *time = (int64_t)lav_code_word(coder, (uint64_t)*time);
    LAV_CODE_EACH (coder, column, *columns) {
        column->name = lav_code_text(coder, column->name);
        column->declared = lav_code_text(coder, column->declared);
        if (!code_type(coder, &column->type, 0) || !column->name || !column->declared) return false;
    }
    return lav_same_text(lav_code_text(coder, FORMAT), FORMAT);
}

LavTrinoColumns lav_recall_columns(const LavFetchJob *job, const char *from) {
    const char *path = path_of(job, from);
    LavCoder coder = {.arena = job->arena};
    LavTrinoColumns columns = {0};
    int64_t time = 0, now = lav_wall_time();
    bool is_known = path && lav_file_read(job->arena, path, &coder.rest, NULL) == LAV_OK &&
                    code_columns(&coder, &time, &columns) && time <= now && time > now - max_age_of(job);
    return is_known ? columns : (LavTrinoColumns){0};
}

void lav_remember_columns(const LavFetchJob *job, const char *from, LavTrinoColumns columns) {
    const char *path = path_of(job, from);
    LavBuf bytes = {0};
    if (path && code_columns(&(LavCoder){.out = &bytes}, &(int64_t){lav_wall_time()}, &columns) && !bytes.failed)
        lav_file_replace(path, lav_buf_str(&bytes), NULL);
    lav_buf_free(&bytes);
}

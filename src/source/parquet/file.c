#include "source/parquet/file.h"

#include <limits.h>
#include <sys/stat.h>

#include "base/descriptor.h"
#include "base/words.h"
#include "source/local.h"

#define MAGIC "PAR1"
#define ENCRYPTED "PARE"

enum { MAGIC_SIZE = 4, LENGTH_SIZE = 4, TRAILER_SIZE = LENGTH_SIZE + MAGIC_SIZE };

static LavStatus load_library(LavWhere where, LavError **err) {
    LavError *fault = NULL;
    LavStatus st = lav_duckdb_load(&fault);
    if (st != LAV_OK)
        lav_error_add(err, st, where, lav_error_hint(fault), "Parquet needs DuckDB: %s", lav_error_message(fault));
    lav_error_free(fault);
    return st;
}

/* One thread keeps the rows in their order without holding any back. */
LavStatus lav_parquet_connect(LavArena *arena, const int *descriptors, size_t count, LavWhere where,
                              const LavMonitor *monitor, LavDuckConnection **out, LavError **err) {
    DuckDatabase *database;
    LavBuf sql = {0};
    LAV_TRY(load_library(where, err));
    LAV_TRY(lav_duck_open(arena, (LavDuckSettings){0}, &database, err));
    LAV_TRY(lav_duck_connect(arena, database, monitor, out, err));
    lav_buf_puts(&sql, "SET threads = 1; SET allowed_paths = [");
    for (size_t i = 0; i < count; i++) lav_buf_printf(&sql, "%s" LAV_PARQUET_PATH, i ? ", " : "", descriptors[i]);
    lav_buf_puts(&sql, "]; SET enable_external_access = false; SET lock_configuration = true");
    return lav_duck_run(*out, &sql, "starting DuckDB", err);
}

/* Opening */

static LavStatus find_footer(LavParquet *file, LavError **err) {
    const LavDocument *document = &file->document;
    LavWhere where = LAV_IN_FILE(document->location);
    char start[MAGIC_SIZE] = {0}, trailer[TRAILER_SIZE] = {0};
    uint64_t length = 0, end = document->size > TRAILER_SIZE ? document->size - TRAILER_SIZE : 0;
    LAV_TRY(lav_local_read_at(document, 0, start, sizeof start, &(size_t){0}, err));
    LAV_TRY(lav_local_read_at(document, end, trailer, sizeof trailer, &(size_t){0}, err));
    if (memcmp(start, ENCRYPTED, MAGIC_SIZE) == 0)
        return lav_fail(err, LAV_ERR_UNSUPPORTED, where, "Save it without encryption.",
                        "the Parquet file is encrypted");
    if (memcmp(start, MAGIC, MAGIC_SIZE) != 0)
        return lav_fail(err, LAV_ERR_SOURCE, where, "If it has another format, name that with lav:format.",
                        "the file is not in the format Parquet");
    for (int i = 0; i < LENGTH_SIZE; i++) length |= (uint64_t)(unsigned char)trailer[i] << (CHAR_BIT * i);
    if (memcmp(trailer + LENGTH_SIZE, MAGIC, MAGIC_SIZE) != 0 || length > end)
        return lav_fail(err, LAV_ERR_SOURCE, where, "The file may be cut short; fetch or save it again.",
                        "the Parquet file lacks its end");
    file->footer = end - length;
    return LAV_OK;
}

static LavStatus go_over_to_copy(LavParquet *file, LavError **err) {
    LavStream *stream;
    LavInput *bytes;
    LAV_TRY(lav_local_open(file->arena, &file->document, &stream, err));
    LAV_TRY(lav_input_over(file->arena, stream, file->monitor, &bytes, err));
    return lav_local_spool(file->arena, bytes, &file->document, err);
}

static bool is_whole_file(const LavDocument *document) {
    struct stat info;
    return !document->extent->offset && fstat(document->extent->descriptor, &info) == 0 &&
           (uint64_t)info.st_size == document->size;
}

static LavStatus hand_over(LavParquet *file, LavError **err) {
    const int *descriptor = &file->document.extent->descriptor;
    file->path = lav_format(file->arena, LAV_PARQUET_PATH, *descriptor);
    file->table = lav_format(file->arena, "read_parquet(" LAV_PARQUET_PATH ", hive_partitioning = false)", *descriptor);
    LAV_TRY(lav_arena_status(file->arena, err));
    return lav_parquet_connect(file->arena, descriptor, 1, LAV_IN_FILE(file->document.location), file->monitor,
                               &file->connection, err);
}

LavStatus lav_parquet_open(LavArena *arena, const LavDocument *document, const LavMonitor *monitor, LavParquet *out,
                           LavError **err) {
    *out = (LavParquet){.arena = arena, .monitor = monitor};
    LAV_TRY(lav_local_hold(arena, document, &out->document, err));
    LAV_TRY(find_footer(out, err));
    if (!is_whole_file(&out->document)) LAV_TRY(go_over_to_copy(out, err));
    return hand_over(out, err);
}

LavStatus lav_parquet_keep_nanoseconds(LavParquet *file, LavError **err) {
    /* In Thrift's compact protocol: TIMESTAMP { isAdjustedToUTC: true, unit: NANOS }, and that first field if false. */
    static const char instant[] = {'\x8C', '\x11', '\x1C', '\x3C', 0, 0, 0, 0}, not_adjusted = '\x12';
    size_t size = (size_t)(file->document.size - file->footer), count = 0;
    char *footer = lav_alloc_text(file->arena, size);
    if (!footer) return lav_fail_nomem(err);
    LAV_TRY(lav_local_read_at(&file->document, file->footer, footer, size, &size, err));
    for (char *at = footer; (at = memmem(at, size - (size_t)(at - footer), instant, sizeof instant)); count++)
        at[1] = not_adjusted;
    if (!count) return LAV_OK;
    LAV_TRY(go_over_to_copy(file, err));
    if (!lav_write_at(file->document.extent->descriptor, (LavStr){footer, size}, file->footer))
        return lav_fail_errno(err, "write a temporary file", lav_temporary_directory());
    return hand_over(file, err);
}

LavStatus lav_parquet_outcome(const LavParquet *file, LavStatus status, LavError *faults, LavError **err) {
    if (status != LAV_ERR_ENGINE) return lav_error_append(err, faults), status;
    const char *path = LAV_PHRASE(file->arena, "/proc/self/fd/%d", file->document.extent->descriptor);
    const char *cause = *path ? lav_replaced(file->arena, lav_error_message(faults), path, file->document.file) : "";
    lav_error_add(err, LAV_ERR_SOURCE, LAV_IN_FILE(file->document.location),
                  "The file may be damaged; fetch or save it again.", "cannot read it as Parquet: %s", cause);
    lav_error_free(faults);
    return LAV_ERR_SOURCE;
}

#include "table/place.h"

#include <sys/stat.h>
#include <unistd.h>

#include "base/ascii.h"
#include "base/file.h"
#include "engine/load/sorted.h"
#include "source/local.h"
#include "source/pack/members.h"
#include "term/cursor.h"

static bool is_url(const char *name) {
    LavStr rest = lav_str(name);
    return lav_take_while(&rest, lav_ascii_is_alphanumeric).length && lav_starts_with(rest.data, "://");
}

bool lav_is_location(const char *name) {
    return strcmp(name, "-") == 0 || is_url(name) || lav_starts_with(name, LAV_SQLITE_SCHEME) || lav_is_file(name);
}

/* Pipes */

/* Or a device. */
static bool is_pipe(const char *path) {
    struct stat info;
    return stat(path, &info) == 0 && !S_ISREG(info.st_mode) && !S_ISDIR(info.st_mode);
}

static LavStatus add_standard_input(const LavTable *table, LavDocuments *out, LavError **err) {
    LavDocument document = {.location = "<stdin>", .file = "<stdin>"};
    LAV_TRY(lav_local_spool_pipe(table->arena, STDIN_FILENO, table->monitor, &document, err));
    return LAV_PUSH(table->arena, out, document) ? LAV_OK : lav_fail_nomem(err);
}

static LavStatus add_pipe(const LavTable *table, const char *path, LavDocuments *out, LavError **err) {
    LavDocument document;
    if (!(path = lav_strdup(table->arena, path))) return lav_fail_nomem(err);
    LAV_TRY(lav_local_take(table->arena, path, table->monitor, &document, err));
    return LAV_PUSH(table->arena, out, document) ? LAV_OK : lav_fail_nomem(err);
}

/* Files */

static LavStatus add_files(const LavTable *table, const char *location, LavDocuments *out, LavError **err) {
    LavError *faults = NULL;
    LavStatus st = lav_source_locate(table->arena, location, ".", LAV_NOWHERE, out, &faults);
    /* The advice about a location that matches nothing is for a wrapper's. */
    if (st == LAV_ERR_IO && !lav_error_file(faults)) lav_hint(&faults, "Check the path.");
    lav_error_append(err, faults);
    return st;
}

static LavStatus add_fetched(const LavTable *table, const char *location, const LavSelection *selection,
                             LavDocuments *out, LavError **err) {
    LavDocument document;
    LAV_TRY(lav_fetch_location(table->arena, location, selection, table->fetching, table->monitor, &document, err));
    return LAV_PUSH(table->arena, out, document) ? LAV_OK : lav_fail_nomem(err);
}

static LavStatus add_documents(const LavTable *table, const char *location, const LavSelection *selection,
                               LavDocuments *out, LavError **err) {
    if (lav_scheme_of(table->arena, location) != LAV_SCHEME_FILE)
        return add_fetched(table, location, selection, out, err);
    if (strcmp(location, "-") == 0) return add_standard_input(table, out, err);
    return is_pipe(location) ? add_pipe(table, location, out, err) : add_files(table, location, out, err);
}

/* A broker's messages give way to their records, in as many documents as those have pieces. */
static LavStatus open_messages(const LavTable *table, const LavSelection *selection, LavDocuments *documents,
                               LavError **err) {
    LavDocuments all = {0};
    LAV_EACH (document, *documents) {
        LavSortJob job = {&documents->items[document_index], .selection = selection, .monitor = table->monitor};
        bool is_stream = lav_has_messages(&document);
        if (is_stream) LAV_TRY(lav_stream_whole(table->arena, &job, table->fetching.strict, &document, err));
        if (!document.location) document = *job.stream, document.size = 0; /* which reads as an empty file */
        LavDocuments pieces = is_stream && document.parts ? *document.parts : (LavDocuments){&document, 1, 1};
        LAV_EACH (piece, pieces) LAV_PUSH(table->arena, &all, piece);
    }
    *documents = all;
    return lav_arena_status(table->arena, err);
}

LavStatus lav_table_documents(const LavTable *table, const char *location, const LavSelection *selection,
                              LavDocuments *out, LavError **err) {
    LAV_TRY(add_documents(table, location, selection, out, err));
    LAV_TRY(open_messages(table, selection, out, err));
    return lav_archives_open(table->arena, selection->member, out, err);
}

#include "source/local.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "base/descriptor.h"
#include "base/file.h"
#include "base/map.h"
#include "source/pack/members.h"

#ifdef __APPLE__
#define st_mtim st_mtimespec
#define st_ctim st_ctimespec
#endif

/* Two changes within one tick of a file system's clock leave the same times. All are in nanoseconds. */
static const int64_t SECOND = 1000000000, FINE_TICK = 20000000, COARSE_TICK = 2000000000;

/* The lower half of a stamp takes in a database's log, and is arbitrary while the file's times can't be trusted. The
 * upper half is of the file alone. */
enum { HALF_STAMP = 32 };

static int64_t nanoseconds(struct timespec time) {
    return (int64_t)((uint64_t)time.tv_sec * SECOND + (uint64_t)time.tv_nsec);
}

static int64_t now(void) {
    struct timespec time;
    clock_gettime(CLOCK_REALTIME, &time);
    return nanoseconds(time);
}

static uint64_t fingerprint(const struct stat *info) {
    uint64_t hash = lav_hash_number(info->st_ino, (uint64_t)info->st_size);
    hash = lav_hash_number(hash, (uint64_t)nanoseconds(info->st_mtim));
    return lav_hash_number(hash, (uint64_t)nanoseconds(info->st_ctim));
}

/* Waits, if that is brief, until any further change must alter the file's times. False if one still might not. */
static bool outwait_tick(const struct stat *info) {
    int64_t age = now() - nanoseconds(info->st_ctim);
    if (info->st_ctim.tv_nsec == 0) return age > COARSE_TICK + FINE_TICK;
    if (age >= FINE_TICK) return true;
    struct timespec rest = {.tv_nsec = (long)(age > 0 ? FINE_TICK - age : FINE_TICK)};
    while (nanosleep(&rest, &rest) != 0 && errno == EINTR) continue;
    return true;
}

/* A SQLite database changes through its write-ahead log, while its own file stays as it is. Readers make an empty log
 * and alter its status, neither of which counts. */
static bool find_log(const char *path, struct stat *log) {
    char target[PATH_MAX], name[PATH_MAX];
    if (lstat(path, log) == 0 && S_ISLNK(log->st_mode) && realpath(path, target)) path = target;
    if (snprintf(name, sizeof name, "%s-wal", path) >= PATH_MAX || stat(name, log) != 0) return false;
    log->st_ctim = log->st_mtim;
    return log->st_size > 0;
}

uint64_t lav_stamp_of(const char *path, const struct stat *info) {
    uint64_t stamp = fingerprint(info);
    /* A database is a whole number of pages, which spares most other files the search. */
    struct stat log;
    bool has_log = info->st_size % LAV_SMALLEST_PAGE == 0 && find_log(path, &log);
    if (has_log) stamp ^= fingerprint(&log) >> HALF_STAMP;
    if (!outwait_tick(info) || (has_log && !outwait_tick(&log)))
        stamp ^= lav_hash_number((uint64_t)getpid(), (uint64_t)now()) >> HALF_STAMP;
    return stamp;
}

LavStatus lav_local_stamp(LavDocument *document, LavError **err) {
    struct stat info;
    if (stat(document->location, &info) != 0) return lav_fail_errno(err, "read it", document->location);
    if (!S_ISREG(info.st_mode))
        return lav_fail(err, LAV_ERR_IO, LAV_IN_FILE(document->location), "Save its contents to a file.",
                        "a pipe or a device can't be a document, which is read more than once");
    document->size = (uint64_t)info.st_size;
    document->stamp = lav_stamp_of(document->location, &info);
    return LAV_OK;
}

bool lav_local_changed(const LavDocument *document) {
    struct stat info;
    document = lav_packing_of(document).outermost;
    if (document->extent) return false;
    return stat(document->location, &info) != 0 || (fingerprint(&info) ^ document->stamp) >> HALF_STAMP;
}

LavStatus lav_local_hold(LavArena *arena, const LavDocument *document, LavDocument *out, LavError **err) {
    *out = *document;
    if (document->extent) return LAV_OK;
    LavExtent *extent = LAV_NEW(arena, LavExtent);
    if (!extent) return lav_fail_nomem(err);
    extent->descriptor = open(document->location, O_RDONLY | O_CLOEXEC);
    if (extent->descriptor < 0) return lav_fail_errno(err, "read it", document->location);
    out->extent = extent;
    return lav_own_descriptor(arena, extent->descriptor, err);
}

LavStatus lav_local_read_at(const LavDocument *document, uint64_t position, char *into, size_t room, size_t *count,
                            LavError **err) {
    const LavExtent *extent = document->extent;
    uint64_t left = position < document->size ? document->size - position : 0;
    if (room > left) room = (size_t)left;
    for (*count = 0; *count < room;) {
        ssize_t got =
            pread(extent->descriptor, into + *count, room - *count, (off_t)(extent->offset + position + *count));
        if (got == 0) return lav_fail_changed(document, err);
        if (got < 0 && errno != EINTR) return lav_fail_errno(err, "read it", document->location);
        if (got > 0) *count += (size_t)got;
    }
    return LAV_OK;
}

typedef struct {
    LavStream stream;
    LavDocument document;
    uint64_t position;
} File;

static LavStatus read_file(LavStream *stream, char *into, size_t room, size_t *count, LavError **err) {
    File *file = (File *)stream;
    LAV_TRY(lav_local_read_at(&file->document, file->position, into, room, count, err));
    file->position += *count;
    return LAV_OK;
}

LavStatus lav_local_open(LavArena *arena, const LavDocument *document, LavStream **out, LavError **err) {
    File *file = LAV_NEW(arena, File);
    if (!file) return lav_fail_nomem(err);
    file->stream.read = read_file;
    *out = &file->stream;
    return lav_local_hold(arena, document, &file->document, err);
}

LavStatus lav_local_spool(LavArena *arena, LavInput *bytes, LavDocument *document, LavError **err) {
    LavExtent *extent = LAV_NEW(arena, LavExtent);
    if (!extent) return lav_fail_nomem(err);
    LAV_TRY(lav_spool_open(arena, &extent->descriptor, err));
    document->extent = extent;
    document->size = 0;
    for (LavStr window; (window = lav_input_window(bytes)).length; document->size += window.length) {
        if (!lav_write_at(extent->descriptor, window, document->size))
            return lav_fail(err, LAV_ERR_IO, LAV_IN_FILE(document->location),
                            "Set TMPDIR to a folder with room for it.", "cannot copy its contents to %s: %s",
                            lav_temporary_directory(), strerror(errno));
        bytes->next = bytes->end;
        LAV_TRY(lav_input_want(bytes, 1, err));
    }
    return LAV_OK;
}

typedef struct {
    LavStream stream;
    int descriptor;
    const char *location;
    const LavMonitor *monitor;
} Pipe;

static LavStatus read_pipe(LavStream *stream, char *into, size_t room, size_t *count, LavError **err) {
    const Pipe *pipe = (const Pipe *)stream;
    ssize_t got;
    while ((got = read(pipe->descriptor, into, room)) < 0) {
        if (errno != EINTR) return lav_fail_errno(err, "read it", pipe->location);
        LAV_TRY(lav_check_interrupt(pipe->monitor, err));
    }
    *count = (size_t)got;
    return LAV_OK;
}

LavStatus lav_local_spool_pipe(LavArena *arena, int descriptor, const LavMonitor *monitor, LavDocument *document,
                               LavError **err) {
    Pipe pipe = {{read_pipe}, descriptor, document->location, monitor};
    LavInput *bytes = NULL;
    LAV_TRY(lav_input_over(arena, &pipe.stream, monitor, &bytes, err));
    return lav_local_spool(arena, bytes, document, err);
}

LavStatus lav_local_take(LavArena *arena, const char *path, const LavMonitor *monitor, LavDocument *out,
                         LavError **err) {
    struct stat info;
    LAV_TRY(lav_local_hold(arena, &(LavDocument){.location = path, .file = lav_path_base(path)}, out, err));
    if (fstat(out->extent->descriptor, &info) != 0) return lav_fail_errno(err, "read it", path);
    out->size = (uint64_t)info.st_size;
    return S_ISREG(info.st_mode) ? LAV_OK : lav_local_spool_pipe(arena, out->extent->descriptor, monitor, out, err);
}

LavStatus lav_fail_changed(const LavDocument *document, LavError **err) {
    return lav_fail(err, LAV_ERR_IO, LAV_IN_FILE(document->location), "Try again when it is no longer being written.",
                    "the file changed while it was being read");
}

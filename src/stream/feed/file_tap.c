/* A file, a file that grows and is rotated, or a pipe. */
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/descriptor.h"
#include "stream/feed/tap.h"

enum { ORIGIN_LENGTH = 4096 };

typedef struct {
    LavTap tap; /* first, so that a pointer to it is one to the whole */
    const LavMonitor *monitor;
    const char *path, *name;
    int descriptor;
    bool is_file, follows;
    bool is_replaced; /* another file has its name now */
    LavBuf bytes;     /* the window is their end */
    uint64_t read_count;
    char origin[ORIGIN_LENGTH];
    bool is_resuming; /* and has not yet seen whether this is the stream of its mark */
} FileTap;

static void close_tap(void *object) {
    FileTap *file = object;
    if (file->path && file->descriptor >= 0) close(file->descriptor);
    lav_buf_free(&file->bytes);
}

static LavStatus open_path(FileTap *file, LavError **err) {
    struct stat info;
    file->descriptor = file->path ? open(file->path, O_RDONLY | O_NONBLOCK | O_CLOEXEC) : STDIN_FILENO;
    if (file->descriptor < 0 || fstat(file->descriptor, &info) != 0) return lav_fail_errno(err, "read it", file->name);
    file->is_file = S_ISREG(info.st_mode);
    file->tap.descriptor = file->is_file ? -1 : file->descriptor;
    file->tap.is_live = !file->is_file || file->follows;
    return LAV_OK;
}

static void start_anew(FileTap *file) {
    file->tap.mark = (LavTapMark){{.unit = file->tap.mark.place.unit + 1}, {file->origin, 0}};
}

/* Notes the first bytes, of which `fresh` are the latest to be read. */
static void note_origin(FileTap *file, LavStr fresh) {
    size_t known = file->tap.mark.origin.length;
    uint64_t start = file->read_count - fresh.length;
    if (start > known || file->read_count <= known || known == ORIGIN_LENGTH) return;
    size_t end = file->read_count < ORIGIN_LENGTH ? (size_t)file->read_count : ORIGIN_LENGTH;
    memcpy(file->origin + known, fresh.data + (known - start), end - known);
    file->tap.mark.origin.length = end;
}

static bool is_shorter_than(const FileTap *file, uint64_t length) {
    struct stat info;
    return file->is_file && fstat(file->descriptor, &info) == 0 && (uint64_t)info.st_size < length;
}

/* A stream that starts as it did before is taken to repeat itself. Until that shows, `bytes` are all that was read. */
static LavStatus recognise(FileTap *file, bool has_ended, LavError **err) {
    const LavTapMark *mark = &file->tap.mark;
    size_t common = file->bytes.length < mark->origin.length ? file->bytes.length : mark->origin.length;
    bool differs = memcmp(file->bytes.data, file->origin, common) != 0 || is_shorter_than(file, mark->place.offset);
    bool is_enough = common == mark->origin.length || common >= mark->place.offset;
    if (!differs && !is_enough && !has_ended) return LAV_OK;
    file->is_resuming = false;
    if (differs) {
        lav_warn(file->monitor, LAV_ERR_SOURCE, LAV_IN_FILE(file->name),
                 "What came after the checkpoint and is not repeated here is missing.",
                 "this does not start as it did before the checkpoint, so all of it is read as new records");
        start_anew(file);
    } else if (file->is_file && file->read_count < mark->place.offset) {
        if (lseek(file->descriptor, (off_t)(mark->place.offset - file->read_count), SEEK_CUR) < 0)
            return lav_fail_errno(err, "read it", file->name);
        file->read_count = mark->place.offset;
        file->bytes.length = 0;
    }
    return LAV_OK;
}

/* It may have grown again since, so its length alone doesn't tell. */
static bool has_been_truncated(const FileTap *file) {
    char start[ORIGIN_LENGTH];
    size_t known = file->tap.mark.origin.length;
    return is_shorter_than(file, file->read_count) || !lav_read_at(file->descriptor, start, known, 0) ||
           memcmp(start, file->origin, known) != 0;
}

/* At the end of a followed file. */
static bool has_been_rotated(const FileTap *file) {
    struct stat named, opened;

    /* Until the new file has something, the writer may still be adding to the old one. */
    return stat(file->path, &named) == 0 && fstat(file->descriptor, &opened) == 0 && named.st_size &&
           (named.st_ino != opened.st_ino || named.st_dev != opened.st_dev);
}

static LavStatus reopen(FileTap *file, LavError **err) {
    close(file->descriptor);
    file->is_replaced = file->tap.is_whole = false;
    file->read_count = 0;
    start_anew(file);
    return open_path(file, err);
}

static LavStatus reach_end(FileTap *file, bool *has_changed, LavError **err) {
    LavTap *tap = &file->tap;
    if (file->is_file && file->follows) {
        /* One more read, for what was written just before the rotation. */
        *has_changed = file->is_replaced || has_been_rotated(file);
        tap->is_whole = file->is_replaced;
        file->is_replaced = *has_changed;
        return LAV_OK;
    }
    *has_changed = tap->is_whole = tap->has_ended = true;
    if (!file->read_count || file->read_count >= tap->mark.place.offset) return LAV_OK;
    return lav_fail(err, LAV_ERR_SOURCE, LAV_IN_FILE(file->name), "Send all of it again, or remove the checkpoint.",
                    "this starts as it did before, but ends before the place of the checkpoint");
}

static LavStatus draw(LavTap *tap, bool *has_changed, LavError **err) {
    FileTap *file = (FileTap *)tap;
    if (tap->is_whole) LAV_TRY(reopen(file, err));
    ptrdiff_t count;
    size_t kept = file->is_resuming ? file->bytes.length : tap->window.length;
    LAV_TRY(lav_tap_read(file->descriptor, file->name, &file->bytes, kept, &count, err));
    if (file->is_file && file->follows && !file->is_resuming && has_been_truncated(file)) {
        lav_warn(file->monitor, LAV_OK, LAV_IN_FILE(file->name), NULL,
                 "it has been truncated, and is read from its start");
        tap->window = (LavStr){file->bytes.data, file->bytes.length = kept};
        *has_changed = tap->is_whole = true;
        return LAV_OK;
    }
    *has_changed = count > 0;
    if (count > 0) file->read_count += (uint64_t)count;
    if (count > 0) tap->arrival = lav_time_now();
    if (file->is_resuming) LAV_TRY(recognise(file, count == 0, err));
    if (file->is_resuming) return LAV_OK;
    note_origin(file, lav_buf_str(&file->bytes));
    uint64_t offset = tap->mark.place.offset;
    size_t unread = file->read_count > offset ? (size_t)(file->read_count - offset) : 0;
    tap->window = (LavStr){file->bytes.data + file->bytes.length - unread, unread};
    return count == 0 ? reach_end(file, has_changed, err) : LAV_OK;
}

LavStatus lav_tap_file(LavArena *arena, const char *path, bool follows, LavTapMark from, const LavMonitor *monitor,
                       LavTap **out, LavError **err) {
    FileTap *file = LAV_NEW(arena, FileTap);
    if (!file) return lav_fail_nomem(err);
    size_t known = from.origin.length < ORIGIN_LENGTH ? from.origin.length : ORIGIN_LENGTH;
    *file = (FileTap){.tap = {.draw = draw, .window = LAV_STR(""), .mark = {from.place, {file->origin, known}}},
                      .monitor = monitor,
                      .path = path,
                      .name = path ? path : "standard input",
                      .descriptor = -1,
                      .follows = follows && path,
                      .is_resuming = from.place.offset > 0};
    if (!file->is_resuming) file->tap.mark.origin.length = 0;
    if (known) memcpy(file->origin, from.origin.data, known);
    *out = &file->tap;
    return lav_arena_own(arena, file, close_tap) ? open_path(file, err) : lav_fail_nomem(err);
}

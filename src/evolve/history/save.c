/* Frozen rows as a file of their own. They may be too many for memory. */
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/descriptor.h"
#include "evolve/history/pieces.h"
#include "source/local.h"

enum { CHUNK = 1 << 15 };

bool lav_rows_are_at(const LavDocument *rows, const char *path) {
    char ours[CHUNK], theirs[CHUNK];
    struct stat info;
    size_t count = 0;
    int descriptor = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (descriptor < 0) return false;
    bool is_same = fstat(descriptor, &info) == 0 && S_ISREG(info.st_mode) && (uint64_t)info.st_size == rows->size;
    for (uint64_t done = 0; is_same && done < rows->size; done += count)
        is_same = lav_local_read_at(rows, done, ours, sizeof ours, &count, NULL) == LAV_OK &&
                  lav_read_at(descriptor, theirs, count, done) && memcmp(ours, theirs, count) == 0;
    close(descriptor);
    return is_same;
}

static LavStatus write_all(const LavDocument *rows, int descriptor, const char *path, const LavMonitor *monitor,
                           LavError **err) {
    char chunk[CHUNK];
    size_t count = 0;
    for (uint64_t done = 0; done < rows->size; done += count) {
        LAV_TRY(lav_check_interrupt(monitor, err));
        LAV_TRY(lav_local_read_at(rows, done, chunk, sizeof chunk, &count, err));
        if (!lav_write_at(descriptor, (LavStr){chunk, count}, done)) return lav_fail_errno(err, "write it", path);
    }
    return fsync(descriptor) == 0 ? LAV_OK : lav_fail_errno(err, "write it", path);
}

LavStatus lav_rows_save(const LavDocument *rows, const char *temporary, const char *path, const LavMonitor *monitor,
                        LavError **err) {
    int descriptor = open(temporary, O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW | O_CLOEXEC, 0666);
    if (descriptor < 0) return lav_fail_errno(err, "write it", path);
    LavStatus st = write_all(rows, descriptor, path, monitor, err);
    if (st == LAV_OK && rename(temporary, path) != 0) st = lav_fail_errno(err, "write it", path);
    close(descriptor);
    if (st != LAV_OK) unlink(temporary);
    return st;
}

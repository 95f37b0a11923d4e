#include "base/descriptor.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

const char *lav_temporary_directory(void) {
    const char *path = getenv("TMPDIR");
    return path && path[0] == '/' ? path : "/tmp";
}

static void close_descriptor(void *descriptor) {
    close(*(int *)descriptor);
}

LavStatus lav_own_descriptor(LavArena *arena, int descriptor, LavError **err) {
    int *owned = lav_memdup(arena, &descriptor, sizeof descriptor);
    if (!owned) close(descriptor);
    return owned && lav_arena_own(arena, owned, close_descriptor) ? LAV_OK : lav_fail_nomem(err);
}

LavStatus lav_spool_open(LavArena *arena, int *out, LavError **err) {
    char *path = lav_format(arena, "%s/lavish-XXXXXX", lav_temporary_directory());
    if (!path) return lav_fail_nomem(err);
    if ((*out = mkostemp(path, O_CLOEXEC)) < 0)
        return lav_fail_errno(err, "make a file in it", lav_temporary_directory());
    unlink(path);
    return lav_own_descriptor(arena, *out, err);
}

static void unmap(void *mapped) {
    const LavStr *bytes = mapped;
    if (bytes->length) munmap((void *)bytes->data, bytes->length);
}

LavStatus lav_map_descriptor(LavArena *arena, int descriptor, const char *path, LavStr *out, LavError **err) {
    struct stat info;
    LavStr *bytes = LAV_NEW(arena, LavStr);
    if (!bytes || !lav_arena_own(arena, bytes, unmap)) return lav_fail_nomem(err);
    if (fstat(descriptor, &info) != 0) return lav_fail_errno(err, "read it", path);
    const char *data = info.st_size ? mmap(NULL, (size_t)info.st_size, PROT_READ, MAP_PRIVATE, descriptor, 0) : "";
    if (data == MAP_FAILED) return errno == ENOMEM ? lav_fail_nomem(err) : lav_fail_errno(err, "read it", path);
    *out = *bytes = (LavStr){data, (size_t)info.st_size};
    return LAV_OK;
}

bool lav_write_at(int descriptor, LavStr bytes, uint64_t offset) {
    for (size_t done = 0; done < bytes.length;) {
        ssize_t written = pwrite(descriptor, bytes.data + done, bytes.length - done, (off_t)(offset + done));
        if (written < 0 && errno != EINTR) return false;
        if (written > 0) done += (size_t)written;
    }
    return true;
}

bool lav_read_at(int descriptor, void *into, size_t count, uint64_t offset) {
    for (size_t done = 0; done < count;) {
        ssize_t got = pread(descriptor, (char *)into + done, count - done, (off_t)(offset + done));
        if (got == 0) errno = EIO;
        if (got <= 0 && errno != EINTR) return false;
        if (got > 0) done += (size_t)got;
    }
    return true;
}

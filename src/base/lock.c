#include "base/lock.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

enum { RETRY_MICROSECONDS = 2000 };

/* Polls, because a blocked flock() can't see an interrupt. */
LavStatus lav_lock(int descriptor, LavLockKind kind, const char *path, const LavMonitor *monitor, const char *task,
                   LavError **err) {
    while (flock(descriptor, (kind == LAV_LOCK_SHARED ? LOCK_SH : LOCK_EX) | LOCK_NB) != 0) {
        if (errno != EWOULDBLOCK && errno != EINTR) return lav_fail_errno(err, "lock it", path);
        LAV_TRY(lav_check_interrupt(monitor, err));
        if (task) lav_progress(monitor, task, 0, 0);
        usleep(RETRY_MICROSECONDS);
    }
    return LAV_OK;
}

/* Closing alone would leave the lock with any child that was forked meanwhile. */
void lav_unlock(int *descriptor) {
    if (*descriptor < 0) return;
    flock(*descriptor, LOCK_UN);
    close(*descriptor);
    *descriptor = -1;
}

static void release(void *descriptor) {
    lav_unlock(descriptor);
}

LavStatus lav_lock_folder(LavArena *arena, const char *folder, LavLockKind kind, const LavMonitor *monitor,
                          LavError **err) {
    int *descriptor = LAV_NEW(arena, int);
    if (!descriptor) return lav_fail_nomem(err);
    if ((*descriptor = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC)) < 0)
        return lav_fail_errno(err, "open it", folder);
    if (!lav_arena_own(arena, descriptor, release)) return lav_fail_nomem(err);
    return lav_lock(*descriptor, kind, folder, monitor, "waiting for another process", err);
}

#include "base/lock.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

enum { RETRY_MICROSECONDS = 10000 };

/* Closing alone would leave the lock with any child that was forked meanwhile. */
static void unlock(void *descriptor) {
    flock(*(int *)descriptor, LOCK_UN);
    close(*(int *)descriptor);
}

LavStatus lav_lock_folder(LavArena *arena, const char *folder, LavLockKind kind, const LavMonitor *monitor,
                          LavError **err) {
    int *descriptor = LAV_NEW(arena, int);
    if (!descriptor) return lav_fail_nomem(err);
    if ((*descriptor = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC)) < 0)
        return lav_fail_errno(err, "open it", folder);
    if (!lav_arena_own(arena, descriptor, unlock)) return lav_fail_nomem(err);
    /* Polls, because a blocked flock() can't see an interrupt. */
    while (flock(*descriptor, (kind == LAV_LOCK_SHARED ? LOCK_SH : LOCK_EX) | LOCK_NB) != 0) {
        if (errno != EWOULDBLOCK && errno != EINTR) return lav_fail_errno(err, "lock it", folder);
        LAV_TRY(lav_check_interrupt(monitor, err));
        lav_progress(monitor, "waiting for another process", 0, 0);
        usleep(RETRY_MICROSECONDS);
    }
    return LAV_OK;
}

/* Locks between processes. They are on a file or folder that is there anyway, and end with the process. */
#ifndef LAV_BASE_LOCK_H
#define LAV_BASE_LOCK_H

#include "base/monitor.h"

typedef enum { LAV_LOCK_SHARED, LAV_LOCK_EXCLUSIVE } LavLockKind;

/* Waits for its turn. An error is located at `path`, and the wait shows as `task`, unless that is NULL. */
LavStatus lav_lock(int descriptor, LavLockKind kind, const char *path, const LavMonitor *monitor, const char *task,
                   LavError **err);
/* Closes it too, and leaves -1, which is harmless here. */
void lav_unlock(int *descriptor);

/* Waits for its turn, and holds it until the arena is reset or freed. */
LavStatus lav_lock_folder(LavArena *arena, const char *folder, LavLockKind kind, const LavMonitor *monitor,
                          LavError **err);

#endif

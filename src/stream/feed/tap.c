#include "stream/feed/tap.h"

#include <errno.h>
#include <poll.h>
#include <unistd.h>

/* A named pipe reads as ended until it has had a writer, but is not readable meanwhile. */
LavStatus lav_tap_read(int descriptor, const char *name, LavBuf *bytes, size_t kept, ptrdiff_t *count, LavError **err) {
    enum { PIECE = 1 << 16 };
    if (kept && kept < bytes->length) memmove(bytes->data, bytes->data + bytes->length - kept, kept);
    bytes->length = kept;
    *count = -1;
    /* A long record is looked through after each read, so the reads grow with it. */
    size_t room = kept > PIECE ? kept : PIECE;
    if (!lav_buf_reserve(bytes, room)) return lav_fail_nomem(err);
    if (poll(&(struct pollfd){.fd = descriptor, .events = POLLIN}, 1, 0) <= 0) return LAV_OK;
    *count = read(descriptor, bytes->data + kept, room);
    if (*count < 0) return errno == EINTR || errno == EAGAIN ? LAV_OK : lav_fail_errno(err, "read it", name);
    bytes->length += (size_t)*count;
    return LAV_OK;
}

/* An answer that is sent as its rows come. */
#ifndef LAV_SERVER_STREAM_H
#define LAV_SERVER_STREAM_H

#include "server/call.h"
#include "server/media.h"

/* Makes `rows`, which this takes, the reply. A failure within the first 64 KiB is reported as usual. After that, the
 * connection is closed without the last chunk, which every client of HTTP/1.1 knows for a failure. */
LavStatus stream_rows(Call *call, LavRows *rows, const Media *media, LavError **err);

/* NULL if there is no memory. */
struct MHD_Response *stream_response(struct Stream *stream);

#endif

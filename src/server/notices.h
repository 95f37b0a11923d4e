/* Errors and warnings as a client sees them, which is without secrets or the path of the workspace. */
#ifndef LAV_SERVER_NOTICES_H
#define LAV_SERVER_NOTICES_H

#include "server/call.h"

/* With its paths from the workspace's root. NULL stays NULL. */
const char *without_root(const Call *call, const char *text);
/* As the command writes it, with the hint on the next line. */
void notice_write(const Call *call, const LavError *notice, const char *label, LavBuf *out);
/* On one line of ASCII, in which other characters and "%" are percent-encoded. */
const char *notice_as_header(const Call *call, const LavError *notice);

#endif

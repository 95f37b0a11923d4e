/* Base64, with its padding (RFC 4648, section 4). */
#ifndef LAV_BASE_BASE64_H
#define LAV_BASE_BASE64_H

#include "base/buf.h"

void lav_base64_encode(LavBuf *out, LavStr bytes);
/* Of the digits that `text` starts with. Terminated, and without data if there is no memory. */
LavStr lav_base64_decode(LavArena *arena, LavStr text);

#endif

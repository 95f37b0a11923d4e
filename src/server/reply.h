/* Sending what a call has come to. */
#ifndef LAV_SERVER_REPLY_H
#define LAV_SERVER_REPLY_H

#include "server/call.h"

enum MHD_Result reply_send(Call *call);

/* Fails if a reply of this size is over the limit. */
LavStatus reply_check_size(Call *call, uint64_t size, LavError **err);
/* Puts the cause in place of a mere "interrupted". */
LavStatus reply_explain(const Call *call, LavStatus status, LavError **err);

#endif

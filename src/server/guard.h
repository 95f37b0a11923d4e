/* Who may ask for what. */
#ifndef LAV_SERVER_GUARD_H
#define LAV_SERVER_GUARD_H

#include "server/call.h"

LavStatus guard_make_token(LavArena *arena, const char **out, LavError **err);

/* Refuses a request that is for another host, or from another site's page, and notes whether it has the token. */
LavStatus guard_admit(Call *call, LavError **err);
LavStatus guard_permit(Call *call, Access access, LavError **err);
/* If the URL has the token, gives that to the browser as a cookie. */
LavStatus guard_sign_in(Call *call, LavError **err);

#endif

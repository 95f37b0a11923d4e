/* lav:auth: bearer tokens, API keys, basic authentication, and OAuth 2's client credentials. */
#ifndef LAV_SOURCE_HTTP_AUTH_H
#define LAV_SOURCE_HTTP_AUTH_H

#include "source/http/client.h"

/* It is released with `arena`, and adds what it makes of the credentials to the job's secrets. */
LavStatus lav_signer_new(LavArena *arena, LavFetchJob *job, LavSigner **out, LavError **err);
/* The value of an Authorization header, which joins the secrets. NULL if there is no memory. */
const char *lav_basic_credentials(LavSecrets *secrets, const char *user, const char *password);

#endif

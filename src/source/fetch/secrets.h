/* The environment's values in a request, and keeping them out of all that is shown or stored. */
#ifndef LAV_SOURCE_FETCH_SECRETS_H
#define LAV_SOURCE_FETCH_SECRETS_H

#include "source/fetch/remote.h"

/* A shorter secret is left in replies, where it could as well be data. */
enum { LAV_SHORTEST_MASKED = 8 };

typedef struct {
    LavStr text;
    const char *name; /* stands for it in messages */
    bool is_secret;   /* any other is only kept out of messages */
} LavHidden;
typedef LAV_VEC(LavHidden) LavHiddenList;

typedef struct {
    LavArena *arena;
    LavHiddenList hidden;
    uint64_t public_hash; /* of the settings, and of the values that are no secrets */
    uint16_t secret_tag;  /* shows that a secret has changed, and is too short to confirm a guess at one */
    bool lacks_some;      /* a secret's variable is not set */
} LavSecrets;

/* Whether a variable, a header or a parameter of this name holds a secret. */
bool lav_names_secret(LavStr name);
/* The password in a URL, before its host or as a parameter, or a NATS URL's token; without data if it has none. */
LavStr lav_url_password(LavStr url);
/* Whether the variable stands there. */
bool lav_is_password(LavSetting url, const char *variable);

/* Fails if a variable that is no secret has no value. */
LavStatus lav_secrets_find(LavArena *arena, LavExposure exposure, LavSecrets *out, LavError **err);
/* The same for the variables that a shell's command names. */
void lav_secrets_of_command(LavArena *arena, const char *command, LavSecrets *out);
/* Adds a variable that is used though no setting names it. */
void lav_secrets_note(LavSecrets *secrets, const char *variable);
/* Copies it, also in the forms that it has in URLs and in JSON. */
void lav_secrets_add(LavSecrets *secrets, const char *name, LavStr text);

/* Another's words, fit for a message: on one line, not too long, and with names for what is hidden. Never NULL. */
const char *lav_secrets_scrub(const LavSecrets *secrets, LavArena *arena, LavStr text);
/* The name of a secret that is in `text`, or NULL. */
const char *lav_secret_in(const LavSecrets *secrets, LavStr text);
/* Overwrites the secrets with asterisks, or a number with nines, and tells whether there were any. */
bool lav_secrets_mask(const LavSecrets *secrets, char *text, size_t length);
size_t lav_longest_secret(const LavSecrets *secrets);

#endif

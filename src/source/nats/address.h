/* Where a NATS subject is: nats://[USER:PASSWORD@ or TOKEN@]HOST[:PORT][,HOST[:PORT]…]/SUBJECT, or tls:// likewise. */
#ifndef LAV_SOURCE_NATS_ADDRESS_H
#define LAV_SOURCE_NATS_ADDRESS_H

#include "base/error.h"
#include "base/vec.h"

typedef struct {
    LavTexts servers; /* URLs, with the credentials */
    const char *hosts, *subject;
    const char *shown; /* the location without the credentials */
    bool is_secure;
} LavNatsAddress;

static inline bool lav_is_nats(const char *location) {
    return lav_starts_with(location, "nats://") || lav_starts_with(location, "tls://");
}

/* In a build without libnats, it says what to install. */
LavStatus lav_nats_address(LavArena *arena, const char *location, LavNatsAddress *out, LavError **err);
/* Another subject on the same servers. Lack of memory marks the arena. */
LavNatsAddress lav_nats_beside(LavArena *arena, const LavNatsAddress *address, const char *subject);

/* In `pattern`, "*" is any word and ">" any further ones. */
bool lav_subject_matches(const char *pattern, const char *subject);

#endif

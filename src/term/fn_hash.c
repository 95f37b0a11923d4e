/* The hash functions of section 17.4.6, from libmd. */
#include <sys/types.h>

#include <md5.h>
#include <sha1.h>
#include <sha2.h>

#include "term/evaluator.h"

typedef enum { USE_MD5, USE_SHA1, USE_SHA256, USE_SHA384, USE_SHA512 } Algorithm;

static LavTerm hash(const LavCall *call) {
    static char *(*const digests[])(const uint8_t *, size_t, char *) = {
        [USE_MD5] = MD5Data,       [USE_SHA1] = SHA1Data,     [USE_SHA256] = SHA256Data,
        [USE_SHA384] = SHA384Data, [USE_SHA512] = SHA512Data,
    };
    LavStr text = call->args[0].text;
    char hex[SHA512_DIGEST_STRING_LENGTH];
    if (call->args[0].type != LAV_TYPE_STRING) return (LavTerm){0};
    digests[call->function->variant]((const uint8_t *)text.data, text.length, hex);
    return lav_literal_of(LAV_TYPE_STRING, lav_str_copy(call->arena, lav_str(hex)));
}

static const LavFunction functions[] = {
    {"MD5", 1, 1, hash, .type = LAV_TYPE_STRING, .variant = USE_MD5},
    {"SHA1", 1, 1, hash, .type = LAV_TYPE_STRING, .variant = USE_SHA1},
    {"SHA256", 1, 1, hash, .type = LAV_TYPE_STRING, .variant = USE_SHA256},
    {"SHA384", 1, 1, hash, .type = LAV_TYPE_STRING, .variant = USE_SHA384},
    {"SHA512", 1, 1, hash, .type = LAV_TYPE_STRING, .variant = USE_SHA512},
};

const LavFunctions lav_hash_functions = {functions, LAV_COUNT(functions)};

/* The tokens of the records that a partition stores, each with a small number. A token goes with its last record. */
#ifndef LAV_STREAM_JOIN_SETS_DICTIONARY_H
#define LAV_STREAM_JOIN_SETS_DICTIONARY_H

#include <stdint.h>

#include "base/vec.h"

/* A record that has the token in its prefix. It holds all that the filters need, so most records are never touched. */
typedef struct {
    uint64_t bitmap;
    uint32_t size;      /* of the record's set */
    uint32_t remaining; /* its tokens from this one on */
    uint32_t handle;
    uint32_t edition; /* it is stale unless the record still has that */
} LavPrefixPosting;

enum { LAV_SHORT_TOKEN = 24 };

typedef struct {
    union {
        char within[LAV_SHORT_TOKEN];
        char *apart;
    } text;
    uint32_t length, hash;
    uint32_t uses;
    uint32_t level;                     /* how common it has been */
    LAV_VEC(LavPrefixPosting) postings; /* on the heap */
} LavSetToken;

#define LAV_NO_TOKEN UINT32_MAX

/* Zeroed, it is empty. All its lists are on the heap. */
typedef struct {
    LAV_VEC(LavSetToken) tokens;
    uint32_t first_spare; /* plus one; each spare token's `hash` leads to the next */
    struct LavTokenSlot {
        uint32_t hash, number; /* plus one */
    } * slots;
    size_t slot_count, used;
} LavDictionary;

uint32_t lav_dictionary_find(const LavDictionary *dictionary, LavStr text, uint32_t hash);
/* One that is not there, without uses. LAV_NO_TOKEN if there is no memory. */
uint32_t lav_dictionary_add(LavDictionary *dictionary, LavStr text, uint32_t hash);
void lav_dictionary_drop(LavDictionary *dictionary, uint32_t number);
void lav_dictionary_free(LavDictionary *dictionary);

#endif

/* The user's word vectors, in the text format of word2vec and fastText: a line for each word, with its numbers after
 * it. A first line with the number of words and of dimensions may be left out, as GloVe does.
 *
 * Such a file has gigabytes, of which a lake needs little. So it is checked once, and only where each word is is kept.
 */
#ifndef LAV_LAKE_MEANING_VECTORS_H
#define LAV_LAKE_MEANING_VECTORS_H

#include "base/buf.h"
#include "lake/lake.h"

#define LAV_VECTORS_FILE "vectors-" /* starts the name of that in the index */

typedef struct {
    uint64_t start, length;
} LavVectorLine;

typedef struct LavWordVectors {
    const char *path;
    const LavMonitor *monitor;
    int descriptor;
    uint64_t name, stamp; /* hashes of its absolute path, and of its state */
    atomic_bool *has_failed;

    uint32_t dimensions;
    LavDirectory words; /* normalised; of those that then are the same, the first */
    LAV_VEC(LavVectorLine) lines;
} LavWordVectors;

LavStatus lav_word_vectors_open(LavArena *arena, const LavLake *lake, const char *path, const LavWordVectors **out,
                                LavError **err);

/* Fails if a word's line could not be read again, which to lav_embed() is like having none. NULL is harmless. */
LavStatus lav_word_vectors_check(const LavWordVectors *vectors, LavError **err);

/* One thread's room. */
typedef struct {
    const LavWordVectors *vectors;
    LavArena *arena;
    LavBuf normal, line;
    float *vector, *word;
} LavEmbedder;

/* For both, lack of memory marks the arena. */
LavEmbedder *lav_embedder_new(LavArena *arena, const LavWordVectors *vectors);
/* A value's unit vector, valid until the next call: its own, or else the mean of its words' if each has one. NULL if it
 * has none, as a plain number never has. */
const float *lav_embed(LavEmbedder *embedder, LavStr text);

#endif

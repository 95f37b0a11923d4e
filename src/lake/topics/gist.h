/* What tables are about: the most telling words of their paths, their headers and a few of their values. */
#ifndef LAV_LAKE_TOPICS_GIST_H
#define LAV_LAKE_TOPICS_GIST_H

#include "lake/lake.h"

typedef struct {
    uint32_t word;
    float weight;
} LavGistWord;

typedef struct {
    uint32_t table;
    LAV_VEC(LavGistWord) words;
} LavGist;

typedef struct {
    LAV_VEC(LavGist) tables;
    LAV_VEC(LavStr) words; /* as each was first spelt */
} LavGists;

/* A word's weight is by its uses in that table alone. */
LavStatus lav_gists_of(LavArena *arena, const LavLake *lake, LavIds tables, LavGists *out, LavError **err);

#endif

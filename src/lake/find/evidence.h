/* How much speaks for each of a lake's columns holding the same sort of thing as a given one. */
#ifndef LAV_LAKE_FIND_EVIDENCE_H
#define LAV_LAKE_FIND_EVIDENCE_H

#include "lake/find/uses.h"
#include "lake/meaning/vectors.h"
#include "lake/meaning/wordnet.h"

typedef enum { LAV_BY_HEADER, LAV_BY_VALUES, LAV_BY_WORDS, LAV_BY_MEANING, LAV_BY_SPREAD, LAV_SIGNALS } LavSignal;

typedef struct {
    LavWordNet wordnet;
    const LavWordVectors *vectors; /* may be NULL */
} LavMeaningSources;

typedef struct {
    uint32_t table, position;
    float similarity; /* from 0 to 1 */
    uint32_t signals; /* a bit for each that speaks clearly */
} LavAlikeColumn;
typedef LAV_VEC(LavAlikeColumn) LavAlikeColumns;

typedef struct LavWeigher LavWeigher;

/* It lives in the finder's arena. */
LavStatus lav_weigher_new(const LavFinder *finder, LavMeaningSources meaning, bool is_concept, LavWeigher **out,
                          LavError **err);
/* Those for which anything much speaks, valid until the next call. `alias` is another name for it, or NULL. */
LavStatus lav_weigh_column(LavWeigher *weigher, const LavContents *contents, const LavContentsColumn *column,
                           const char *alias, LavAlikeColumns *out, LavError **err);

/* Adds the words of some of its values, repeats too. */
void lav_add_column_words(LavArena *arena, const LavContents *contents, const LavContentsColumn *column, size_t most,
                          LavLakeWords *words);

typedef struct {
    uint64_t stem;
    double weight; /* the root of its count */
} LavBagWord;
typedef LAV_VEC(LavBagWord) LavBag;

/* Reorders `words`. */
LavBag lav_bag_of(LavArena *arena, LavLakeWords words);

#endif

/* Filling a market: from a table for each seller, or from one walk. */
#ifndef LAV_SAMPLE_TAILOR_SELLERS_H
#define LAV_SAMPLE_TAILOR_SELLERS_H

#include "engine/run/prepare.h"
#include "rewrite/walk/walk.h"
#include "sample/tailor/market.h"

typedef struct {
    const LavTailorSource *items;
    size_t count;
} LavTailorSources;

LavStatus lav_sell_tables(LavMarket *market, LavTailorSources sources, LavError **err);
/* `request` is that of `query`. `*read` gets the releases that it read. */
LavStatus lav_sell_walk(LavMarket *market, const LavRequest *request, const LavParsedQuery *query,
                        LavTailorSources sources, LavReleasesRead *read, LavError **err);

#endif

/* What sources have of the groups that are wanted. Rows with the same values are one *item*, wherever they are. */
#ifndef LAV_SAMPLE_TAILOR_MARKET_H
#define LAV_SAMPLE_TAILOR_MARKET_H

#include "engine/format/rows.h"
#include "sample/numbering.h"
#include "table/groups.h"

typedef struct {
    const char *name;
    double cost;
    uint64_t size; /* with the rows that are of no wanted group */
    /* The others. The low half of each is its item, and the high half a hash by which they are sorted, so that a seed
     * gives the same rows in whatever order they were read. */
    LAV_VEC(uint64_t) rows;
    LavReleasesRead releases;
} LavSeller;

typedef struct {
    const char *name;
    uint64_t wanted;
    uint64_t items;
    uint64_t most_copies; /* that one seller has of one item */
    size_t number;        /* among the `names` */
} LavWantedGroup;

/* Set the first few, and leave the rest zero. It must not move. */
typedef struct {
    LavArena *arena;
    const LavMonitor *monitor;
    LavTexts by;
    LAV_VEC(LavWant) wants;

    LAV_VEC(LavSeller *) sellers;
    LavTexts columns; /* of them all */
    LavTexts by_names;
    LavPackedRows items;           /* their cells */
    LAV_VEC(uint32_t) item_groups; /* by item */

    /* Once it is closed */
    LAV_VEC(LavWantedGroup) groups;
    uint64_t *stock;   /* rows, by seller and then group */
    size_t *holdings;  /* by item, and one more: where its holders begin */
    uint32_t *holders; /* a seller for each copy */

    /* Until then */
    LavArena *scratch;
    LavNumbering names; /* of every group that was wanted or seen, the wanted first */
    LavNumbering identities;
    bool wants_all;
} LavMarket;

LavStatus lav_market_open(LavMarket *market, LavError **err);
/* Copies the name, which it must have. NULL if there is no memory. */
LavSeller *lav_market_seller(LavMarket *market, LavTailorSource source);

/* How the columns of some rows lie among the market's. */
typedef struct {
    LavColumnNumbers columns; /* the market's, for each of theirs */
    LavColumnNumbers group;   /* theirs */
} LavMarketLayout;

/* Only their first `width` columns are kept; any others just tell items apart. `owner` names them in errors. */
LavStatus lav_market_lay_out(LavMarket *market, const LavRows *rows, size_t width, const char *owner,
                             LavMarketLayout *out, LavError **err);
/* Adds the current row. */
LavStatus lav_market_add(LavMarket *market, LavSeller *seller, const LavMarketLayout *layout, const LavRows *rows,
                         LavError **err);
/* Fails if a wanted group has too few items. */
LavStatus lav_market_close(LavMarket *market, LavError **err);

/* With their names, which may be those of a query's own model. */
LavReleasesRead lav_releases_copy(LavArena *arena, LavReleasesRead releases);

static inline uint64_t *lav_stock_of(const LavMarket *market, uint64_t *stock, size_t seller) {
    return stock + seller * market->groups.count;
}

#endif

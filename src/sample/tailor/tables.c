#include "engine/run/answer.h"
#include "sample/tailor/sellers.h"
#include "source/fetch/discreet.h"
#include "table/table.h"

static LavStatus add_rows(LavMarket *market, LavSeller *seller, LavRows *rows, LavError **err) {
    enum { NOW_AND_THEN = 1 << 14 };
    LavMarketLayout layout;
    if (rows->releases.count) seller->releases = lav_releases_copy(market->arena, rows->releases);
    if (rows->width) LAV_TRY(lav_market_lay_out(market, rows, rows->width, seller->name, &layout, err));
    for (bool found = rows->width; found;) {
        if (seller->size % NOW_AND_THEN == 0) lav_progress(market->monitor, seller->name, seller->size, 0);
        LAV_TRY(rows->next(rows, &found, err));
        if (found) LAV_TRY(lav_market_add(market, seller, &layout, rows, err));
    }
    return LAV_OK;
}

LavStatus lav_sell_tables(LavMarket *market, LavTailorSources sources, LavError **err) {
    LAV_EACH (source, sources) {
        const LavTable *table = source.table;
        const LavWrapper *wrapper = table->wrapper;
        source.name = strstr(table->name, "://") ? lav_discreet(market->arena, table->name) : table->name;
        LavSeller *seller = lav_market_seller(market, source);
        LavRows *rows;
        if (!seller) return lav_fail_nomem(err);
        if (wrapper) LAV_PUSH(market->arena, &seller->releases, lav_release_of(wrapper));
        LAV_TRY(table->read(table, &rows, err));
        LavStatus st = add_rows(market, seller, rows, err);
        lav_rows_free(rows);
        LAV_TRY(st);
    }
    return lav_arena_status(market->arena, err);
}

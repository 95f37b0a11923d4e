#include "stream/profile/listing.h"

#include <math.h>

#include "base/map.h"
#include "engine/format/grid.h"
#include "engine/format/report.h"
#include "term/real.h"

void lav_list_term(LavListing *listing, LavTerm term) {
    LAV_PUSH(listing->arena, &listing->cells, term);
}

void lav_list_text(LavListing *listing, const char *text) {
    lav_list_term(listing, text && *text ? lav_string(lav_str(text)) : (LavTerm){0});
}

void lav_list_real(LavListing *listing, double real) {
    LavStr text = isnan(real) ? (LavStr){0} : lav_real_text(listing->arena, real, LAV_TYPE_DOUBLE);
    lav_list_term(listing, lav_literal_of(LAV_TYPE_DOUBLE, text));
}

void lav_list_score(LavListing *listing, double score) {
    lav_list_term(listing, lav_score_term(listing->arena, score));
}

void lav_list_count(LavListing *listing, uint64_t count) {
    lav_list_term(listing, lav_literal_of(LAV_TYPE_INTEGER, lav_integer_text(listing->arena, (int64_t)count)));
}

void lav_list_time(LavListing *listing, LavTime time) {
    lav_list_term(listing, lav_literal_of(LAV_TYPE_DATE_TIME, lav_str(lav_time_text(listing->arena, time))));
}

void lav_list_interval(LavListing *listing, LavInterval when) {
    lav_list_time(listing, when.from);
    lav_list_time(listing, when.to);
}

LavStatus lav_listing_put(const LavListing *listing, LavOutlet *outlet, LavError **err) {
    LAV_TRY(lav_arena_status(listing->arena, err));
    for (size_t start = 0; start < listing->cells.count; start += listing->columns.count) {
        const LavTerm *row = listing->cells.items + start;
        uint64_t id[2] = {0, 1};
        for (size_t i = 0; i < listing->columns.count; i++)
            for (size_t half = 0; half < LAV_COUNT(id); half++) id[half] = lav_hash(id[half], row[i].text);
        LAV_TRY(lav_outlet_put(outlet, row, id, err));
    }
    return LAV_OK;
}

void lav_listing_align(const LavListing *listing, size_t first, const char *indent, LavBuf *out) {
    size_t width = listing->columns.count;
    LavGrid grid = lav_grid(listing->arena, width - first);
    if (!grid.count) return;
    for (size_t i = first; i < width; i++) lav_grid_add(&grid, lav_str(listing->columns.items[i]));
    LAV_EACH (cell, listing->cells) {
        if (cell_index % width < first) continue;
        grid.columns[cell_index % width - first].right |= lav_type_is_numeric(cell.type);
        lav_grid_add(&grid, cell.text);
    }
    lav_grid_write(&grid, indent, true, out);
}

void lav_display_line(LavBuf *out, const char *text) {
    lav_display(out, lav_str(text));
    lav_buf_putc(out, '\n');
}

const char *lav_interval_text(LavArena *arena, LavInterval when) {
    return LAV_PHRASE(arena, "%s to %s", lav_time_text(arena, when.from), lav_time_text(arena, when.to));
}

#include "lake/read/cells.h"

#include "base/descriptor.h"
#include "base/heap.h"

enum { MOST_IN_MEMORY = 1 << 23 };

struct LavCells {
    LavArena *arena;
    size_t width;
    LAV_VEC(uint32_t) latest;
    int spool;
    size_t block_size, block_count; /* of those in it */
    uint32_t *block;                /* room to read one back */
};

LavCells *lav_cells_new(LavArena *arena, size_t width) {
    LavCells *cells = lav_memdup(arena, &(LavCells){.arena = arena, .width = width}, sizeof *cells);
    return cells && LAV_OWN_HEAP(arena, &cells->latest) ? cells : NULL;
}

static LavStatus set_aside(LavCells *cells, LavError **err) {
    if (!cells->block_count) {
        LAV_TRY(lav_spool_open(cells->arena, &cells->spool, err));
        cells->block_size = cells->latest.count;
        if (!(cells->block = LAV_LARGE_ARRAY(cells->arena, uint32_t, cells->block_size))) return lav_fail_nomem(err);
    }
    LavStr block = {(const char *)cells->latest.items, cells->block_size * sizeof(uint32_t)};
    if (!lav_write_at(cells->spool, block, cells->block_count++ * block.length))
        return lav_fail_errno(err, "write a temporary file", lav_temporary_directory());
    cells->latest.count = 0;
    return LAV_OK;
}

LavStatus lav_cells_add_row(LavCells *cells, uint32_t **row, LavError **err) {
    if (cells->latest.count >= MOST_IN_MEMORY) LAV_TRY(set_aside(cells, err));
    if (!LAV_HEAP_RESERVE(&cells->latest, cells->width + 1)) return lav_fail_nomem(err);
    *row = cells->latest.items + cells->latest.count;
    cells->latest.count += cells->width;
    return LAV_OK;
}

LavStatus lav_cells_visit(const LavCells *cells, LavCellsVisitor *visit, void *context, const LavMonitor *monitor,
                          LavError **err) {
    size_t bytes = cells->block_size * sizeof(uint32_t);
    LAV_TRY(lav_arena_status(cells->arena, err));
    for (size_t i = 0; i < cells->block_count; i++) {
        LAV_TRY(lav_check_interrupt(monitor, err));
        if (!lav_read_at(cells->spool, cells->block, bytes, i * bytes))
            return lav_fail_errno(err, "read a temporary file", lav_temporary_directory());
        for (size_t at = 0; at < cells->block_size; at += cells->width) visit(context, cells->block + at);
    }
    for (size_t at = 0; at < cells->latest.count; at += cells->width) visit(context, cells->latest.items + at);
    return LAV_OK;
}

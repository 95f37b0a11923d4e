/* Looking up rows at random in a table that has outgrown the cache reads a page for each, so ten times the rows would
 * take thirty times as long. Such a join had better start from that table, and find the rows that refer to it in an
 * index that has all their fields. Then both are read from start to end. */
#include "rewrite/pass/gauged.h"

enum {
    TIMES_THE_CACHE = 2,   /* so that half the look-ups miss it */
    ROWS_FOR_A_LOOK_UP = 4 /* that can be scanned in the time of one that does */
};

static uint64_t guess_bytes(const LavStoredTable *table) {
    enum { OF_ROW = 8, OF_NUMBER = 4, OF_TEXT = 16 };
    uint64_t width = OF_ROW;
    LAV_EACH (column, table->columns) width += column.facts.domain.kind >= LAV_DOMAIN_TEXT ? OF_TEXT : OF_NUMBER;
    return width * table->rows;
}

/* Whether `first` has the start of the key of `scan` in a column that its rows are not in the order of. */
static bool refers_at_random(const LavRel *join, const LavRel *first, const LavRel *scan) {
    LAV_EACH (condition, join->scalars) {
        for (size_t side = 0; side < 2 && condition->kind == LAV_SCALAR_EQUAL; side++) {
            const LavDef *key = lav_def_find(&scan->defs, condition->args.items[side]);
            const LavDef *reference = lav_def_find(&first->defs, condition->args.items[1 - side]);
            if (key && reference && key->field == 0) return reference->field > 0;
        }
    }
    return false;
}

const LavRel *lav_outgrown_table(const LavRel *join, uint64_t cache_bytes) {
    const LavRel *first = join->inputs.items[0], *largest = NULL;
    uint64_t most = TIMES_THE_CACHE * cache_bytes;
    LAV_EACH (scan, join->inputs) {
        uint64_t bytes = guess_bytes(scan->table);
        if (scan == first || bytes <= most || scan->table->rows / ROWS_FOR_A_LOOK_UP > first->table->rows) continue;
        if (refers_at_random(join, first, scan)) largest = scan, most = bytes;
    }
    return largest;
}

#include "server/routes/difference.h"

enum { MOST_LISTED = 1000 };

typedef struct {
    Exchange *exchange;
    const Baseline *before;
    size_t *places; /* of each later column among the earlier ones; past their end for a new one */
    uint64_t changed, kept, added;
    LavTexts new_rows;
} Comparison;

static LavStr cell_of(const LavRows *rows, size_t column) {
    LavStr cell = {0};
    cell.data = lav_rows_text(rows, column, &cell.length);
    return cell;
}

static bool keep_row(LavArena *arena, const LavRows *rows, Baseline *baseline) {
    LavStr *cells = LAV_NEW_ARRAY(arena, LavStr, lav_rows_width(rows));
    if (!cells) return false;
    for (size_t i = 0; i < lav_rows_width(rows); i++) cells[i] = lav_str_copy(arena, cell_of(rows, i));
    return !lav_arena_failed(arena) && lav_map_put(arena, &baseline->rows, cells[0], cells);
}

LavStatus baseline_read(Exchange *exchange, LavRows *rows, Baseline *out, LavError **err) {
    LavArena *arena = exchange->arena;
    for (size_t i = 0; i < lav_rows_width(rows); i++)
        LAV_PUSH(arena, &out->columns, lav_strdup(arena, lav_rows_name(rows, i)));
    for (bool found = true; found;) {
        LAV_TRY(lav_rows_next(rows, &found, err));
        if (found && !keep_row(arena, rows, out)) return lav_fail_nomem(err);
    }
    return lav_arena_status(arena, err);
}

/* The columns differ if the target was edited since the last run. */
static size_t *place_columns(LavArena *arena, LavTexts earlier, const LavRows *rows) {
    size_t *places = LAV_NEW_ARRAY(arena, size_t, lav_rows_width(rows));
    for (size_t i = 1; places && i < lav_rows_width(rows); i++) {
        places[i] = 1;
        while (places[i] < earlier.count && !lav_same_text(earlier.items[places[i]], lav_rows_name(rows, i)))
            places[i]++;
    }
    return places;
}

static void put_change(LavJsonPen *json, const LavRows *rows, size_t column, LavStr before) {
    lav_json_begin(json, NULL, '{');
    lav_json_put_str(json, "row", cell_of(rows, 0));
    lav_json_put_text(json, "column", lav_rows_name(rows, column));
    lav_json_put_str(json, "before", before);
    lav_json_put_str(json, "after", cell_of(rows, column));
    lav_json_end(json, '}');
}

static void compare_cells(Comparison *comparison, const LavStr *earlier, const LavRows *rows) {
    for (size_t i = 1; i < lav_rows_width(rows); i++) {
        size_t place = comparison->places[i];
        LavStr before = place < comparison->before->columns.count ? earlier[place] : (LavStr){0};
        if (lav_str_equal(before, cell_of(rows, i))) continue;
        if (++comparison->changed <= MOST_LISTED) put_change(comparison->exchange->json, rows, i, before);
    }
}

static void compare_row(Comparison *comparison, const LavRows *rows) {
    LavArena *arena = comparison->exchange->arena;
    const LavStr *earlier = lav_map_get(&comparison->before->rows, cell_of(rows, 0));
    if (earlier) {
        comparison->kept++;
        compare_cells(comparison, earlier, rows);
    } else if (++comparison->added <= MOST_LISTED) {
        LAV_PUSH(arena, &comparison->new_rows, lav_or_empty(lav_str_copy(arena, cell_of(rows, 0)).data));
    }
}

LavStatus difference_put(Exchange *exchange, const Baseline *before, LavRows *after, LavError **err) {
    LavJsonPen *json = exchange->json;
    Comparison comparison = {exchange, before, .places = place_columns(exchange->arena, before->columns, after)};
    if (!comparison.places) return lav_fail_nomem(err);
    lav_json_begin(json, "difference", '{');
    lav_json_begin(json, "changes", '[');
    for (bool found = true; found;) {
        LAV_TRY(lav_rows_next(after, &found, err));
        if (found) compare_row(&comparison, after);
    }
    lav_json_end(json, ']');
    lav_json_put_texts(json, "new_rows", comparison.new_rows);
    lav_json_put_count(json, "changed", comparison.changed);
    lav_json_put_count(json, "added", comparison.added);
    lav_json_put_count(json, "removed", before->rows.count - comparison.kept);
    lav_json_end(json, '}');
    return LAV_OK;
}

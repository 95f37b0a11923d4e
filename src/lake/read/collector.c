#include "lake/read/collector.h"

#include "base/compose.h"
#include "base/heap.h"
#include "lake/read/numbers.h"
#include "source/column.h"
#include "source/text/utf8.h"

enum { FIRST_SLOTS = 1 << 10, MANY_SLOTS = 1 << 20, BYTES_A_VALUE = 24, MOST_BYTES = 1 << 30 };

typedef struct {
    uint64_t hash;
    uint32_t column, place, text;
} Value;

struct LavCollector {
    LavCollecting how;
    LavContents *contents;
    LavArena *cell_arena;
    LAV_VEC(Value) values;
    LAV_VEC(uint32_t) slots; /* a value's index plus one, or 0. Their count is a power of two */
    uint64_t share, most_bytes;
    bool *is_left_out; /* for each column */
    uint32_t *row;
};

/* Distinct values */

/* Columns often share values, which must not all want one slot. */
static uint64_t first_slot(uint64_t hash, uint32_t column) {
    return hash + column * UINT64_C(0x9E3779B97F4A7C15);
}

static uint32_t *slot_of(const LavCollector *collector, uint64_t hash, uint32_t column) {
    for (uint64_t at = first_slot(hash, column);; at++) {
        uint32_t *slot = &collector->slots.items[at & (collector->slots.count - 1)];
        if (!*slot) return slot;
        const Value *value = &collector->values.items[*slot - 1];
        if (value->hash == hash && value->column == column) return slot;
    }
}

static bool widen(LavCollector *collector, size_t count) {
    uint32_t *slots = LAV_HEAP_ARRAY(uint32_t, count);
    if (!slots) return false;
    free(collector->slots.items);
    collector->slots.items = slots;
    collector->slots.count = count;
    for (uint32_t i = 0; i < collector->values.count; i++) {
        const Value *value = &collector->values.items[i];
        uint64_t at = first_slot(value->hash, value->column);
        while (slots[at & (count - 1)]) at++;
        slots[at & (count - 1)] = i + 1;
    }
    return true;
}

static bool has_room(const LavCollector *collector, const LavContentsColumn *column, LavStr text) {
    uint64_t bytes = collector->contents->texts.count + text.length;
    if (collector->values.count < collector->how.most_values && bytes < collector->most_bytes) return true;
    return !column->is_cut && column->count < collector->share && bytes < 2 * collector->most_bytes;
}

static bool add_value(LavCollector *collector, uint32_t *slot, Value value, LavStr text) {
    LavContents *contents = collector->contents;
    uint32_t length = (uint32_t)text.length;
    value.text = (uint32_t)contents->texts.count;
    if (!LAV_HEAP_RESERVE(&contents->texts, sizeof length + length) || !LAV_HEAP_PUSH(&collector->values, value))
        return false;
    memcpy(contents->texts.items + value.text, &length, sizeof length);
    memcpy(contents->texts.items + value.text + sizeof length, text.data, length);
    contents->texts.count += sizeof length + length;
    *slot = (uint32_t)collector->values.count;
    size_t slots = collector->slots.count;
    return 2 * collector->values.count < slots || widen(collector, slots < MANY_SLOTS ? 4 * slots : 2 * slots);
}

static uint32_t place_of(LavCollector *collector, uint32_t index, LavStr text) {
    LavContentsColumn *column = &collector->contents->columns.items[index];
    Value value = {.hash = lav_value_hash(text), .column = index, .place = column->count};
    uint32_t *slot = slot_of(collector, value.hash, index);
    if (*slot) return collector->values.items[*slot - 1].place;
    if (!has_room(collector, column, text)) {
        column->is_cut = true;
    } else if (!lav_arena_failed(collector->cell_arena) && add_value(collector, slot, value, text)) {
        return column->count++;
    } else {
        lav_arena_fail(collector->cell_arena);
    }
    return LAV_NO_VALUE;
}

void lav_collect(LavCollector *collector, size_t column, LavStr text, bool is_alone) {
    if (!text.length || collector->is_left_out[column]) return;
    bool is_wide = lav_ascii_span(text) < text.length;
    uint32_t place = place_of(collector, (uint32_t)column, is_wide ? lav_compose(collector->cell_arena, text) : text);
    if (is_alone) collector->row[column] = place;
    if (is_wide) lav_arena_reset(collector->cell_arena);
}

LavStatus lav_collect_row(LavCollector *collector, LavError **err) {
    LavContents *contents = collector->contents;
    LAV_TRY(lav_arena_status(collector->cell_arena, err));
    LAV_TRY(lav_cells_add_row(contents->cells, &collector->row, err));
    for (size_t i = 0; i < contents->columns.count; i++) collector->row[i] = LAV_NO_VALUE;
    contents->rows++;
    return LAV_OK;
}

/* Beginning and ending */

static LavContents *new_contents(LavCollecting how, LavTexts names) {
    LavContents *contents = LAV_NEW(how.arena, LavContents);
    if (!contents || !LAV_OWN_HEAP(how.arena, &contents->texts)) return NULL;
    contents->cells = lav_cells_new(how.scratch, names.count);
    contents->columns.items = LAV_NEW_ARRAY(how.arena, LavContentsColumn, names.count);
    if (!contents->cells || !contents->columns.items) return NULL;
    LAV_EACH (name, names) contents->columns.items[contents->columns.count++].name = lav_strdup(how.arena, name);
    return lav_arena_failed(how.arena) ? NULL : contents;
}

static bool *choose_columns(LavCollecting how, LavTexts names) {
    bool *is_left_out = LAV_NEW_ARRAY(how.scratch, bool, names.count);
    for (size_t i = 0; is_left_out && how.only.count && i < names.count; i++) {
        is_left_out[i] = true;
        LAV_EACH (wanted, how.only)
            is_left_out[i] &= lav_column_key(lav_str(wanted)) != lav_column_key(lav_str(names.items[i]));
    }
    return is_left_out;
}

LavStatus lav_collector_new(LavCollecting how, LavTexts names, LavWhere where, LavCollector **out, LavError **err) {
    if (names.count > LAV_MOST_LAKE_COLUMNS)
        return lav_fail(err, LAV_ERR_UNSUPPORTED, where, NULL, "the table has over %d columns", LAV_MOST_LAKE_COLUMNS);
    LavCollector *collector = *out = LAV_NEW(how.scratch, LavCollector);
    if (!collector) return lav_fail_nomem(err);
    uint64_t bytes =
        BYTES_A_VALUE * (how.most_values > LAV_USUAL_MOST_VALUES ? how.most_values : LAV_USUAL_MOST_VALUES);
    *collector = (LavCollector){.how = how,
                                .contents = new_contents(how, names),
                                .cell_arena = lav_inner_arena(how.scratch),
                                .is_left_out = choose_columns(how, names),
                                .share = how.most_values / (names.count ? names.count : 1),
                                .most_bytes = bytes < MOST_BYTES ? bytes : MOST_BYTES};
    bool is_ready = collector->contents && collector->cell_arena && collector->is_left_out &&
                    LAV_OWN_HEAP(how.scratch, &collector->values) && LAV_OWN_HEAP(how.scratch, &collector->slots) &&
                    widen(collector, FIRST_SLOTS);
    return is_ready ? LAV_OK : lav_fail_nomem(err);
}

static LavStatus sort_by_column(LavCollector *collector, LavError **err) {
    LavContents *contents = collector->contents;
    LavContentsColumn *columns = contents->columns.items;
    contents->value_count = collector->values.count;
    uint64_t *hashes = LAV_LARGE_ARRAY(collector->how.arena, uint64_t, contents->value_count);
    uint32_t *texts = LAV_LARGE_ARRAY(collector->how.arena, uint32_t, contents->value_count);
    if (!hashes || !texts) return lav_fail_nomem(err);
    for (size_t i = 0, start = 0; i < contents->columns.count; start += columns[i++].count) {
        columns[i].hashes = hashes + start;
        columns[i].texts = texts + start;
    }
    LAV_EACH (value, collector->values) {
        columns[value.column].hashes[value.place] = value.hash;
        columns[value.column].texts[value.place] = value.text;
    }
    return LAV_OK;
}

LavStatus lav_collector_finish(LavCollector *collector, bool suggests_commas, LavContents **out, LavError **err) {
    LAV_TRY(lav_arena_status(collector->cell_arena, err));
    free(collector->slots.items);
    collector->slots.items = NULL;
    LAV_TRY(sort_by_column(collector, err));
    free(collector->values.items);
    collector->values.items = NULL;
    *out = collector->contents;
    return lav_find_numbers(collector->how.scratch, *out, suggests_commas, collector->how.monitor, err);
}

/* Extraction: each table's fields, records and cells. */
#include "align/words.h"
#include "base/compose.h"
#include "base/heap.h"
#include "base/words.h"
#include "table/table.h"
#include "wrangle/raw.h"
#include "wrangle/steps/steps.h"

enum { FAULTY_ID_IN = 5 }; /* one record in so many may lack an id, or repeat one */

typedef struct {
    LAV_VEC(LavSymbol) values; /* on the heap */
    bool has_lists;
} Field;

/* `*out` has no ids yet. */
static LavStatus read_rows(const LavFiring *f, LavRows *rows, LavRawTable *out, size_t *count) {
    Field *fields = LAV_NEW_ARRAY(f->arena, Field, rows->width + 1);
    LavTexts lists = {0};
    for (size_t i = 0; fields && i < rows->width; i++) LAV_OWN_HEAP(f->arena, &fields[i].values);
    LAV_TRY(lav_firing_status(f));
    for (bool found;; ++*count) {
        LAV_TRY(lav_rows_next(rows, &found, f->err));
        if (!found) break;
        for (size_t i = 0; i < rows->width; i++) {
            LavStr text = rows->cells[i].text;
            if (text.length && memchr(text.data, '\0', text.length))
                return lav_fail(f->err, LAV_ERR_SOURCE, LAV_NOWHERE, "Remove it from the source.",
                                "%s in record %zu of %s has the character U+0000", rows->names[i], *count + 1,
                                lav_text_of(f, out->name));
            if (!LAV_HEAP_RESERVE(&fields[i].values, 1)) return lav_fail_nomem(f->err);
            fields[i].values.items[fields[i].values.count++] = lav_symbol(f->in->symbols, text);
            fields[i].has_lists |= lav_rows_is_list(rows, i);
        }
    }
    for (size_t i = 0; i < rows->width; i++) {
        if (fields[i].has_lists) LAV_PUSH(f->arena, &lists, rows->names[i]);
        if (!fields[i].has_lists)
            LAV_PUSH(f->arena, &out->fields, (LavRawField){lav_word(f, rows->names[i]), fields[i].values.items});
    }
    if (lists.count)
        lav_tell_warning(f, "Wrangling takes one value in a cell. `lavish wrap` can map lists.",
                         "fields of %s that hold lists are left out: %s", lav_text_of(f, out->name),
                         lav_or_empty(lav_some_of(f->arena, lists)));
    return lav_firing_status(f);
}

/* A price may happen to be unique today, and would then merge two records tomorrow. So the name must say it too. */
static bool may_identify(const LavFiring *f, LavRawField field, size_t count) {
    LavTexts words = lav_words(f->arena, lav_text_of(f, field.name));
    if (!lav_word_is_in(lav_last_word(words), "id uuid guid key ref reference sku isbn url uri")) return false;
    for (size_t row = 0; row < count; row++) {
        LavStr text = lav_str_of(f, field.values[row]);
        if (!lav_str_equal(text, lav_compose(f->arena, text))) return false; /* a wrapper's key would differ from it */
    }
    return count && (count - lav_spread_of(f, field.values, count, 1).distinct) * FAULTY_ID_IN <= count;
}

/* Of the fields that could be, the one with the most different values. NULL if there is none. */
static const LavRawField *find_identifier(const LavFiring *f, const LavRawTable *table, size_t count) {
    const LavRawField *best = NULL;
    size_t most = 0;
    LAV_EACH (field, table->fields) {
        size_t distinct = may_identify(f, field, count) ? lav_spread_of(f, field.values, count, 1).distinct : 0;
        if (distinct > most) best = &table->fields.items[field_index];
        if (distinct > most) most = distinct;
    }
    return best;
}

/* For each record its identifier's value, unless that is missing or repeats. NULL if there is no memory. */
static LavSymbol *own_ids(const LavFiring *f, const LavRawField *identifier, size_t count) {
    LavSymbol *ids = LAV_LARGE_ARRAY(f->arena, LavSymbol, count);
    uint32_t *uses = LAV_LARGE_ARRAY(f->arena, uint32_t, lav_symbol_count(f->in->symbols));
    if (!identifier || !ids || !uses) return ids;
    for (size_t row = 0; row < count; row++) uses[identifier->values[row]]++;
    for (size_t row = 0; row < count; row++)
        if (uses[identifier->values[row]] == 1) ids[row] = identifier->values[row];
    return ids;
}

static void tell_table(const LavFiring *f, const LavRawTable *table, size_t count) {
    const LavRawField *identifier = find_identifier(f, table, count);
    const LavSymbol *ids = own_ids(f, identifier, count);
    size_t told = 0;
    LAV_EACH (field, table->fields) {
        double present = (double)lav_spread_of(f, field.values, count, 1).present;
        LAV_TELL(f->out, "field", table->name, field.name, lav_figure(f, (double)field_index));
        LAV_TELL(f->out, "filled", table->name, field.name, lav_figure(f, count ? present / (double)count : 0));
    }
    if (identifier) LAV_TELL(f->out, "identifier", table->name, identifier->name);
    for (size_t row = 0; ids && row < count; row++) {
        LavSymbol id = ids[row] ? ids[row] : lav_raw_digest(f, table, row, true);
        if (!ids[row] && LAV_RECALL(lav_known(f->out, "record"), table->name, id)) continue;
        LAV_TELL(f->out, "record", table->name, id, lav_figure(f, (double)told++));
        LAV_EACH (field, table->fields)
            if (field.values[row]) LAV_TELL(f->out, "cell", table->name, id, field.name, field.values[row]);
    }
    if (told < count && LAV_RECALL(lav_input(f, "table"), table->name, lav_word(f, "source")))
        lav_tell_warning(f, "If they are different things, give the table an id column.",
                         "repeats in every field count once, so %s has %s fewer", lav_text_of(f, table->name),
                         lav_amount(f->arena, count - told, "row"));
}

static LavStatus extract(const LavFiring *f, LavSymbol name) {
    LavRawTable table = {.name = name};
    LavRows *rows = NULL;
    size_t count = 0;
    LavStatus st = lav_table_read(lav_map_get(&f->around->tables, lav_str_of(f, name)), &rows, f->err);
    if (st == LAV_OK) st = read_rows(f, rows, &table, &count);
    if (st == LAV_OK) tell_table(f, &table, count);
    lav_rows_free(rows);
    return st;
}

LavStatus lav_extract_tables(const LavFiring *f) {
    LAV_EACH_TUPLE (table, lav_input(f, "table")) LAV_TRY(extract(f, table[0]));
    return LAV_OK;
}

/* Extraction: each table's fields, records and cells. */
#include <md5.h>

#include "align/words.h"
#include "base/compose.h"
#include "base/heap.h"
#include "base/words.h"
#include "table/table.h"
#include "wrangle/raw.h"
#include "wrangle/steps/steps.h"

typedef struct {
    const LavFiring *f;
    LavSymbol name;
    LAV_VEC(LavSymbol) fields;
    LAV_VEC(LavSymbol) cells; /* on the heap */
    bool *has_lists;
    size_t count;
} Reading;

static LavStatus read_rows(Reading *r, LavRows *rows) {
    const LavFiring *f = r->f;
    for (size_t i = 0; i < rows->width; i++) LAV_PUSH(f->arena, &r->fields, lav_word(f, rows->names[i]));
    r->has_lists = LAV_NEW_ARRAY(f->arena, bool, rows->width + 1);
    LAV_TRY(lav_firing_status(f));
    for (bool found;; r->count++) {
        LAV_TRY(lav_rows_next(rows, &found, f->err));
        if (!found) return LAV_OK;
        if (!LAV_HEAP_RESERVE(&r->cells, rows->width)) return lav_fail_nomem(f->err);
        for (size_t i = 0; i < rows->width; i++) {
            r->has_lists[i] |= lav_rows_is_list(rows, i);
            r->cells.items[r->cells.count++] = lav_symbol(f->in->symbols, rows->cells[i].text);
        }
    }
}

/* A price may happen to be unique today, and would then merge two records tomorrow. So the name must say it too. */
static bool is_identifier(const Reading *r, size_t field) {
    const LavFiring *f = r->f;
    LavTexts words = lav_words(f->arena, lav_text_of(f, r->fields.items[field]));
    if (r->has_lists[field] || !lav_word_is_in(lav_last_word(words), "id uuid guid key ref reference sku isbn url uri"))
        return false;
    for (size_t row = 0; row < r->count; row++) {
        LavStr text = lav_str_of(f, r->cells.items[row * r->fields.count + field]);
        if (!lav_str_equal(text, lav_compose(f->arena, text))) return false; /* a wrapper's key would differ from it */
    }
    return r->count && lav_spread_of(f, r->cells.items + field, r->count, r->fields.count).distinct == r->count;
}

static LavSymbol digest_of(const Reading *r, const LavSymbol *row) {
    char digits[MD5_DIGEST_STRING_LENGTH];
    MD5_CTX state;
    MD5Init(&state);
    for (size_t i = 0; i < r->fields.count; i++) {
        if (r->has_lists[i]) continue;
        LavStr text = lav_str_of(r->f, row[i]);
        MD5Update(&state, (const uint8_t *)text.data, text.length);
        MD5Update(&state, (const uint8_t *)LAV_FIELD_END, 1);
    }
    return lav_symbol(r->f->in->symbols, (LavStr){MD5End(&state, digits), LAV_RECORD_DIGITS});
}

static void tell_fields(const Reading *r) {
    const LavFiring *f = r->f;
    LavTexts lists = {0};
    LAV_EACH (field, r->fields) {
        if (r->has_lists[field_index]) {
            LAV_PUSH(f->arena, &lists, lav_text_of(f, field));
        } else {
            LAV_TELL(f->out, "field", r->name, field, lav_figure(f, (double)(field_index - lists.count)));
        }
    }
    if (lists.count)
        lav_tell_warning(f, "Wrangling takes one value in a cell. `lavish wrap` can map lists.",
                         "fields of %s that hold lists are left out: %s", lav_text_of(f, r->name),
                         lav_or_empty(lav_some_of(f->arena, lists)));
}

static void tell_records(const Reading *r) {
    const LavFiring *f = r->f;
    size_t identifier = 0, told = 0;
    while (identifier < r->fields.count && !is_identifier(r, identifier)) identifier++;
    if (identifier < r->fields.count) LAV_TELL(f->out, "identifier", r->name, r->fields.items[identifier]);
    for (size_t i = 0; i < r->count && r->fields.count; i++) {
        const LavSymbol *row = r->cells.items + i * r->fields.count;
        LavSymbol id = identifier < r->fields.count ? row[identifier] : digest_of(r, row);
        if (identifier == r->fields.count && LAV_RECALL(lav_known(f->out, "record"), r->name, id)) continue;
        LAV_TELL(f->out, "record", r->name, id, lav_figure(f, (double)told++));
        LAV_EACH (field, r->fields)
            if (row[field_index] && !r->has_lists[field_index])
                LAV_TELL(f->out, "cell", r->name, id, field, row[field_index]);
    }
    if (told < r->count && LAV_RECALL(lav_input(f, "table"), r->name, lav_word(f, "source")))
        lav_tell_warning(f, "If they are different things, give the table an id column.",
                         "%s has %s that repeat an earlier one in every field, and count as that",
                         lav_text_of(f, r->name), lav_amount(f->arena, r->count - told, "row"));
}

static LavStatus extract(const LavFiring *f, LavSymbol name) {
    Reading reading = {.f = f, .name = name};
    LavRows *rows = NULL;
    LavStatus st = lav_table_read(lav_map_get(&f->around->tables, lav_str_of(f, name)), &rows, f->err);
    if (st == LAV_OK) st = read_rows(&reading, rows);
    if (st == LAV_OK) {
        tell_fields(&reading);
        tell_records(&reading);
    }
    lav_rows_free(rows);
    free(reading.cells.items);
    return st;
}

LavStatus lav_extract_tables(const LavFiring *f) {
    LAV_EACH_TUPLE (table, lav_input(f, "table")) LAV_TRY(extract(f, table[0]));
    return LAV_OK;
}

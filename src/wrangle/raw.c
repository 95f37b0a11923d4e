#include "wrangle/raw.h"

#include <md5.h>

#include "align/words.h"
#include "base/compose.h"
#include "base/heap.h"
#include "sketch/sort.h"
#include "wrangle/vocabulary.h"

LavStatus lav_raw_table(const LavFiring *f, LavSymbol name, LavRawTable *out) {
    const LavTuples *records = lav_input(f, "record"), *fields = lav_input(f, "field");
    *out = (LavRawTable){.name = name};
    LAV_EACH_TUPLE (record, records)
        if (record[0] == name) LAV_PUSH(f->arena, &out->ids, record[1]);
    LAV_EACH_TUPLE (field, fields)
        if (field[0] == name)
            LAV_PUSH(f->arena, &out->fields,
                     (LavRawField){field[1], LAV_LARGE_ARRAY(f->arena, LavSymbol, out->ids.count)});
    LAV_TRY(lav_firing_status(f));
    LAV_EACH_TUPLE (cell, lav_input(f, "cell")) {
        if (cell[0] != name) continue;
        const LavSymbol *record = LAV_RECALL(records, name, cell[1]), *field = LAV_RECALL(fields, name, cell[2]);
        if (record && field) out->fields.items[lav_count_of(f, field[2])].values[lav_count_of(f, record[2])] = cell[3];
    }
    return lav_firing_status(f);
}

const LavSymbol *lav_raw_values(const LavRawTable *table, LavSymbol field) {
    LAV_EACH (it, table->fields)
        if (it.name == field) return it.values;
    return NULL;
}

LavSymbol lav_raw_digest(const LavFiring *f, const LavRawTable *table, size_t record, bool composes) {
    char digits[MD5_DIGEST_STRING_LENGTH];
    MD5_CTX state;
    MD5Init(&state);
    LAV_EACH (field, table->fields) {
        LavStr text = lav_str_of(f, field.values[record]);
        if (composes) text = lav_compose(f->arena, text);
        MD5Update(&state, (const uint8_t *)text.data, text.length);
        MD5Update(&state, (const uint8_t *)LAV_FIELD_END, 1);
    }
    return lav_symbol(f->in->symbols, (LavStr){MD5End(&state, digits), LAV_RECORD_DIGITS});
}

bool lav_is_qualified_name(const LavFiring *f, LavSymbol name, LavSymbol table, LavSymbol field) {
    LavTexts thing = lav_words_singular(f->arena, lav_words(f->arena, lav_text_of(f, table)));
    return lav_words_equal(lav_words(f->arena, lav_text_of(f, name)),
                           lav_words_after(f->arena, thing, lav_words(f->arena, lav_text_of(f, field))));
}

bool lav_verdict_stands(const LavFiring *f, const LavSymbol *verdict) {
    LavSymbol table = verdict[LAV_VERDICT_TABLE], record = verdict[LAV_VERDICT_RECORD];
    const LavSymbol *cell = LAV_RECALL(lav_input(f, "cell"), table, record, verdict[LAV_VERDICT_FIELD]);
    return LAV_RECALL(lav_input(f, "record"), table, record) &&
           (cell ? cell[3] : LAV_EMPTY_SYMBOL) == verdict[LAV_VERDICT_READ];
}

LavSpread lav_spread_of(const LavFiring *f, const LavSymbol *values, size_t count, size_t stride) {
    LavSpread spread = {0};
    uint64_t *keys = LAV_HEAP_ARRAY(uint64_t, 2 * count);
    if (!keys) {
        lav_arena_fail(f->arena);
        return spread;
    }
    for (size_t i = 0; i < count; i++)
        if (values[i * stride]) keys[spread.present++] = values[i * stride];
    lav_sort_keys(keys, keys + count, spread.present);
    for (size_t i = 0; i < spread.present; i++) spread.distinct += !i || keys[i] != keys[i - 1];
    free(keys);
    return spread;
}

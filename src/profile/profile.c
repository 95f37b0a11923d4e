#include "profile/profile.h"

#include "profile/attribute.h"
#include "profile/keys.h"

typedef struct {
    const LavTable *table;
    uint64_t seed;
    LavRows *rows;
    LavSketching sketching;
    LavAttributeSketch **attributes;
    LavKeyFinder *keys;
    uint64_t *hashes;      /* of the current row */
    LavSynonyms *synonyms; /* of each attribute, in the end */
} Pass;

static LavStatus check(const Pass *pass, LavError **err) {
    LAV_TRY(lav_arena_status(pass->sketching.arena, err));
    LAV_TRY(lav_arena_status(pass->sketching.scratch, err));
    return lav_check_interrupt(pass->table->monitor, err);
}

static LavStatus start(Pass *pass, LavArena *arena, LavArena *scratch, LavError **err) {
    size_t width = pass->rows->width;
    pass->sketching = lav_sketching(arena, scratch, width, pass->seed);
    pass->attributes = LAV_NEW_ARRAY(arena, LavAttributeSketch *, width);
    pass->keys = lav_key_finder_new(arena, width);
    pass->hashes = LAV_NEW_ARRAY(arena, uint64_t, width);
    pass->synonyms = LAV_NEW_ARRAY(arena, LavSynonyms, width);
    LAV_TRY(check(pass, err));
    for (size_t i = 0; i < width; i++) pass->attributes[i] = lav_attribute_sketch_new(&pass->sketching);
    return check(pass, err);
}

static LavStatus take_row(Pass *pass, LavError **err) {
    const LavRows *row = pass->rows;
    for (size_t i = 0; i < row->width; i++) {
        LavCell cell = lav_rows_cell(row, i);
        pass->hashes[i] = lav_attribute_sketch_add(pass->attributes[i], cell);
    }
    lav_key_finder_add(pass->keys, pass->hashes);
    return check(pass, err);
}

static bool is_counted_unique(const LavTableProfile *table, size_t index) {
    const LavAttributeProfile *attribute = &table->attributes.items[index];
    return table->rows && !attribute->has_lists && attribute->values.is_exact && attribute->values.count == table->rows;
}

/* It was found among texts, and may not hold among values. */
static void add_found_key(const Pass *pass, LavArena *arena, LavCandidateKey key, LavTableProfile *out) {
    for (size_t i = 0; i < key.width; i++) {
        LavSynonyms synonyms = pass->synonyms[key.attributes[i]];
        out->has_all_keys &= synonyms != LAV_SYNONYMS_SOME;
        if (synonyms == LAV_SYNONYMS_SOME || is_counted_unique(out, key.attributes[i])) return;
        key.is_certain &= synonyms == LAV_SYNONYMS_NONE;
    }
    LAV_PUSH(arena, &out->keys, key);
    if (key.width > 1 || !key.is_certain) return;
    LavSetProfile *values = &out->attributes.items[key.attributes[0]].values;
    values->count = out->rows;
    values->is_exact = true;
}

static void add_keys(const Pass *pass, LavArena *arena, LavTableProfile *out) {
    LavCandidateKeys found = lav_key_finder_finish(pass->keys, &out->has_all_keys);
    for (size_t i = 0; i < out->attributes.count; i++)
        if (is_counted_unique(out, i)) LAV_PUSH(arena, &out->keys, (LavCandidateKey){1, {i}, true});
    LAV_EACH (key, found) add_found_key(pass, arena, key, out);
}

/* A wrapper has its types even without values. */
static LavStatus add_unseen_types(const Pass *pass, LavArena *arena, LavTableProfile *out, LavError **err) {
    LavTableColumns columns = {0};
    LAV_TRY(pass->table->describe(pass->table, pass->sketching.arena, &columns, err));
    LAV_EACH (column, columns) {
        LavAttributeProfile *attribute = &out->attributes.items[column_index];
        if (attribute->count || !column.datatype) continue;
        attribute->type = lav_datatype(column.datatype).type;
        attribute->datatype = lav_strdup(arena, column.datatype);
    }
    return LAV_OK;
}

static LavStatus finish(const Pass *pass, LavArena *arena, LavTableProfile *out, LavError **err) {
    bool has_commas = false;
    for (size_t i = 0; i < pass->rows->width; i++)
        has_commas = has_commas || lav_attribute_sketch_has_decimal_commas(pass->attributes[i]);
    for (size_t i = 0; i < pass->rows->width; i++) {
        LavAttributeProfile attribute;
        pass->synonyms[i] = lav_attribute_sketch_finish(pass->attributes[i], has_commas, arena, &attribute);
        attribute.name = lav_strdup(arena, pass->rows->names[i]);
        if (!LAV_PUSH(arena, &out->attributes, attribute)) return lav_fail_nomem(err);
        LAV_TRY(check(pass, err));
    }
    add_keys(pass, arena, out);
    if (pass->table->wrapper) LAV_TRY(add_unseen_types(pass, arena, out, err));
    LAV_TRY(check(pass, err));
    return lav_arena_status(arena, err);
}

static LavStatus take_rows(Pass *pass, uint64_t *count, LavError **err) {
    for (bool found;; ++*count) {
        LAV_TRY(pass->rows->next(pass->rows, &found, err));
        if (!found) return LAV_OK;
        LAV_TRY(take_row(pass, err));
    }
}

LavStatus lav_profile_table(LavArena *arena, const LavTable *table, uint64_t seed, LavTableProfile *out,
                            LavError **err) {
    *out = (LavTableProfile){.name = lav_strdup(arena, table->name), .stamp = lav_table_stamp(table), .seed = seed};
    Pass pass = {.table = table, .seed = seed};
    LavArena *sketches = lav_arena_new(), *scratch = lav_arena_new();
    LavStatus st = sketches && scratch ? table->read(table, &pass.rows, err) : lav_fail_nomem(err);
    if (st == LAV_OK) st = start(&pass, sketches, scratch, err);
    if (st == LAV_OK) st = take_rows(&pass, &out->rows, err);
    if (st == LAV_OK) st = finish(&pass, arena, out, err);
    lav_rows_free(pass.rows);
    lav_arena_free(scratch);
    lav_arena_free(sketches);
    return st;
}

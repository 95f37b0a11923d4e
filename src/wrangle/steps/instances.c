/* Instance matching: which fields of two tables hold the same things, by the aligner. */
#include <math.h>

#include "align/affinity.h"
#include "align/name.h"
#include "wrangle/raw.h"
#include "wrangle/steps/steps.h"

enum { MOST_RECORDS = 20000 };

#define LEAST_FOUND 0.3 /* the share of a field's values that a key must have, for the two to be joined */

typedef struct {
    LavRawTable raw;
    LavSide *side;
} Table;

static LavStatus read_table(const LavFiring *f, LavSymbol name, Table *out) {
    LAV_TRY(lav_raw_table(f, name, &out->raw));
    if (!(out->side = lav_side_new(f->arena))) return lav_fail_nomem(f->err);
    LAV_EACH (field, out->raw.fields) lav_side_attribute(out->side, lav_str_of(f, field.name));
    for (size_t record = 0; record < out->raw.ids.count && record < MOST_RECORDS; record++) {
        uint32_t row = lav_side_row(out->side, lav_str_of(f, out->raw.ids.items[record]));
        LAV_EACH (field, out->raw.fields)
            if (field.values[record])
                lav_side_add_value(out->side, row, (uint32_t)field_index, lav_str_of(f, field.values[record]));
    }
    return lav_side_status(out->side, f->err);
}

/* Any two tables may number their rows from 1, so numbers need names that agree, and must refer many to one. */
static bool may_refer(const LavFiring *f, LavRawField field, size_t count, LavRawField key) {
    size_t numbers = 0;
    LavSpread spread = lav_spread_of(f, field.values, count, 1);
    for (size_t i = 0; i < count; i++) numbers += !isnan(lav_figure_of(f, field.values[i]));
    if (2 * numbers < spread.present) return true;
    LavAttributeName ours = lav_attribute_name(f->arena, lav_str_of(f, field.name)),
                     theirs = lav_attribute_name(f->arena, lav_str_of(f, key.name));
    return lav_names_agree(&ours, &theirs) >= LAV_RELATED || (!lav_is_nearly_unique(spread) && field.name == key.name);
}

static void try_join(const LavFiring *f, const LavRawTable *from, uint32_t from_field, const LavRawTable *to,
                     uint32_t to_field) {
    LavRawField field = from->fields.items[from_field], key = to->fields.items[to_field];
    if (!lav_is_nearly_unique(lav_spread_of(f, key.values, to->ids.count, 1))) return;
    if (!lav_is_qualified_name(f, field.name, to->name, key.name) && !may_refer(f, field, from->ids.count, key)) return;
    LavMap keys = {0};
    size_t present = 0, found = 0;
    for (size_t i = 0; i < to->ids.count; i++) lav_map_put(f->arena, &keys, lav_folded_str(f, key.values[i]), to);
    for (size_t i = 0; i < from->ids.count; i++) {
        if (!field.values[i]) continue;
        present++;
        found += lav_map_get(&keys, lav_folded_str(f, field.values[i])) != NULL;
    }
    if (found && (double)found >= LEAST_FOUND * (double)present)
        LAV_TELL(f->out, "joinable", from->name, field.name, to->name, key.name);
}

/* The values of a foreign key may be small numbers, which show no affinity. */
static void try_foreign_keys(const LavFiring *f, const LavRawTable *from, const LavRawTable *to) {
    LAV_EACH (key, to->fields) {
        if (!LAV_RECALL(lav_input(f, "identifier"), to->name, key.name)) continue;
        LAV_EACH (field, from->fields)
            if (field.name == key.name || lav_is_qualified_name(f, field.name, to->name, key.name))
                try_join(f, from, (uint32_t)field_index, to, (uint32_t)key_index);
    }
}

static LavStatus compare(const LavFiring *f, LavArena *scratch, const Table *left, const Table *right) {
    LavMonitor silent = {.outer = f->around->monitor};
    LavAlignment alignment;
    LavAffinities affinities;
    LAV_TRY(lav_align(scratch, left->side, right->side, &(LavAlignSettings){.monitor = &silent}, &alignment, f->err));
    LAV_TRY(lav_affinities(scratch, left->side, right->side, &alignment, &silent, &affinities, f->err));
    try_foreign_keys(f, &left->raw, &right->raw);
    try_foreign_keys(f, &right->raw, &left->raw);
    LAV_EACH (pair, affinities.pairs) {
        LavSymbol ours = left->raw.fields.items[pair.left].name, theirs = right->raw.fields.items[pair.right].name;
        try_join(f, &left->raw, pair.left, &right->raw, pair.right);
        try_join(f, &right->raw, pair.right, &left->raw, pair.left);
        if (pair.score < LAV_RELATED) continue;
        LAV_TELL(f->out, "affinity", left->raw.name, ours, right->raw.name, theirs, lav_figure(f, pair.score));
        LAV_TELL(f->out, "affinity", right->raw.name, theirs, left->raw.name, ours, lav_figure(f, pair.score));
    }
    return LAV_OK;
}

LavStatus lav_match_instances(const LavFiring *f) {
    const LavTuples *names = lav_input(f, "table");
    Table *tables = LAV_NEW_ARRAY(f->arena, Table, names->count);
    LavArena *scratch = lav_inner_arena(f->arena);
    LAV_TRY(lav_firing_status(f));
    LAV_EACH_TUPLE (name, names) LAV_TRY(read_table(f, name[0], &tables[name_index]));
    for (size_t i = 0; i < names->count; i++) {
        for (size_t j = 0; j < i; j++) {
            lav_arena_reset(scratch);
            if (tables[i].raw.ids.count && tables[j].raw.ids.count)
                LAV_TRY(compare(f, scratch, &tables[j], &tables[i]));
        }
    }
    return LAV_OK;
}

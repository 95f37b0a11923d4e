#include "wrangle/spot.h"

#include "base/suggest.h"
#include "base/words.h"
#include "table/groups.h"
#include "wrangle/roles.h"

LavStatus lav_find_result_row(const LavFiring *f, const char *name, LavResultRow *out) {
    const LavTuples *members = lav_input(f, "member");
    const char *colon = strchr(name, ':');
    const LavSymbol *named =
        colon ? LAV_RECALL(members, lav_symbol(f->in->symbols, (LavStr){name, (size_t)(colon - name)}),
                           lav_word(f, colon + 1))
              : NULL;
    *out = (LavResultRow){.row = named ? named[2] : LAV_EMPTY_SYMBOL};
    LAV_EACH_TUPLE (member, members)
        if (named && member[2] == out->row) LAV_PUSH(f->arena, &out->members, (LavRecordId){member[0], member[1]});
    LAV_TRY(lav_firing_status(f));
    if (named) return LAV_OK;
    const char *example = members->count ? lav_text_of(f, lav_tuple(members, 0)[2]) : "TABLE:ID";
    return lav_fail(f->err, LAV_ERR_QUERY, LAV_NOWHERE,
                    lav_format(f->arena, "Name it as the first column does, such as %s.", example),
                    "the result has no row \"%s\"", name);
}

LavStatus lav_find_result_column(const LavFiring *f, const char *name, LavSymbol *out) {
    LavTexts names = {0};
    LAV_EACH_TUPLE (column, lav_input(f, "position")) LAV_PUSH(f->arena, &names, lav_text_of(f, column[0]));
    size_t found = lav_column_named(names, lav_str(name));
    *out = found < names.count ? lav_word(f, names.items[found]) : LAV_EMPTY_SYMBOL;
    LAV_TRY(lav_firing_status(f));
    if (*out) return LAV_OK;
    return lav_fail(f->err, LAV_ERR_QUERY, LAV_NOWHERE, lav_advise_name(f->arena, name, names, names.count),
                    "the result has no column \"%s\"", name);
}

/* The key of the node whose instance has the column's value, or none for the row's own. */
static LavSymbol owner_key(const LavFiring *f, LavSymbol column) {
    const LavSymbol *it = LAV_RECALL(lav_input(f, "column"), column);
    size_t node = lav_count_of(f, it[2]);
    if (lav_symbol_is(f, it[3], "key")) node = lav_parent_node(f, node);
    LAV_EACH_TUPLE (other, lav_input(f, "column"))
        if (node && lav_count_of(f, other[2]) == node && lav_symbol_is(f, other[3], "key")) return other[0];
    return LAV_EMPTY_SYMBOL;
}

static LavRecordIds records_with(const LavFiring *f, LavSymbol key, LavSymbol value) {
    LavRecordIds records = {0};
    LavSymbol selected = lav_tuple(lav_input(f, "selected"), 0)[0];
    LAV_EACH_TUPLE (record, lav_input(f, "record")) {
        LavRecordId id = {record[0], record[1]};
        const LavSymbol *settled = LAV_RECALL(lav_input(f, "settled"), id.table, id.record, key);
        if ((settled ? settled[3] : lav_value_in(f, "clean", id, key)) == value &&
            LAV_RECALL(lav_input(f, "mapping"), selected, id.table))
            LAV_PUSH(f->arena, &records, id);
    }
    return records;
}

LavResultCell lav_result_cell(const LavFiring *f, const LavResultRow *row, LavSymbol column) {
    const LavSymbol *result = LAV_RECALL(lav_input(f, "result"), row->row, column);
    LavSymbol key = owner_key(f, column);
    const LavSymbol *instance = key ? LAV_RECALL(lav_input(f, "result"), row->row, key) : NULL;
    LavRecordIds others = instance && instance[2] ? records_with(f, key, instance[2]) : row->members;
    LavResultCell cell = {
        .column = column, .origin = (others.count ? others : row->members).items[0], .is_chosen = result != NULL};
    if (key && !(instance && instance[2])) cell.lacking_key = key;
    if (result) cell.value = result[2];
    if (result) cell.origin = (LavRecordId){result[3], result[4]};
    LAV_PUSH(f->arena, &cell.records, cell.origin);
    LAV_EACH (other, others)
        if (!lav_same_record(other, cell.origin)) LAV_PUSH(f->arena, &cell.records, other);
    return cell;
}

LavSymbol lav_field_for(const LavFiring *f, LavSymbol table, LavSymbol column) {
    LAV_EACH_TUPLE (match, lav_input(f, "match"))
        if (match[0] == table && match[2] == column) return match[1];
    return LAV_EMPTY_SYMBOL;
}

LavSymbol lav_value_in(const LavFiring *f, const char *relation, LavRecordId id, LavSymbol name) {
    const LavSymbol *tuple = LAV_RECALL(lav_input(f, relation), id.table, id.record, name);
    return tuple ? tuple[3] : LAV_EMPTY_SYMBOL;
}

#include "engine/load/join.h"

#include "engine/load/fill.h"

LavDocument lav_join_document(LavJoinInputs inputs) {
    uint64_t stamp = lav_hash_number(lav_hash_number(0, inputs.child->generation), inputs.parent->generation);
    return (LavDocument){.location = "", .file = "", .stamp = stamp};
}

static const char *column_name(const LavJoinEnd *end, size_t column) {
    return end->wrapper->columns.items[column].name;
}

/* A node may have many rows, such as one for each value of some feature, and each would repeat all its pairs. */
static void write_end(LavBuf *sql, const LavJoinEnd *end, const LavJoinEnd *other) {
    lav_buf_puts(sql, "SELECT DISTINCT ");
    LAV_EACH (column, end->columns) {
        lav_db_name(sql, column_index ? ", " : "", column_name(end, column));
        lav_buf_printf(sql, " AS c%zu", column_index);
    }
    LAV_EACH (attribute, end->on) {
        /* SQLite would read the text as a number instead, and so find 7 in "007". */
        bool as_text =
            lav_attribute_datatype(attribute).type != lav_attribute_datatype(other->on.items[attribute_index]).type;
        lav_db_name(sql, as_text ? ", CAST(" : ", ", column_name(end, attribute->column));
        lav_buf_printf(sql, "%s AS on%zu", as_text ? " AS TEXT)" : "", attribute_index);
    }
    lav_db_name(sql, " FROM ", end->wrapper->table);
    lav_db_name(sql, " WHERE ", column_name(end, end->instance->node->column));
    lav_buf_puts(sql, " IS NOT NULL");
}

/* Sorting the children spares the merge from sorting the pairs. Without the LIMIT, SQLite would not. */
static void write_insert(LavBuf *sql, const LavWrapper *wrapper) {
    const LavJoin *join = wrapper->join;
    lav_db_name(sql, "INSERT INTO ", wrapper->table);
    for (size_t i = 0; i < join->child.columns.count; i++) lav_buf_printf(sql, "%s child.c%zu", i ? "," : " SELECT", i);
    for (size_t i = 0; i < join->parent.columns.count; i++) lav_buf_printf(sql, ", parent.c%zu", i);
    lav_buf_puts(sql, " FROM (");
    write_end(sql, &join->child, &join->parent);
    for (size_t i = 0; i < join->child.columns.count; i++) lav_buf_printf(sql, "%s c%zu", i ? "," : " ORDER BY", i);
    lav_buf_puts(sql, " LIMIT -1) AS child CROSS JOIN (");
    write_end(sql, &join->parent, &join->child);
    for (size_t i = 0; i < join->child.on.count; i++)
        lav_buf_printf(sql, "%s child.on%zu = parent.on%zu", i ? " AND" : ") AS parent ON", i, i);
}

/* What holds of all of a snapshot's rows holds of some. Each row here has its node, and so any key that all nodes have.
 */
static LavColumnFacts *inherit_facts(LavColumnFacts *out, const LavJoinEnd *end, const LavSnapshotFacts *facts) {
    size_t node = end->instance->node->column;
    LAV_EACH (column, end->columns) {
        *out = facts->columns[column];
        out++->complete |= column == node || facts->columns[node].keyed;
    }
    return out;
}

LavStatus lav_fill_join(LavArena *arena, LavCache *cache, LavLedger *ledger, const LavWrapper *wrapper,
                        LavJoinInputs inputs, LavError **err) {
    LavDocument document = lav_join_document(inputs);
    LavShare share = {.location = document.location,
                      .stamp = document.stamp,
                      .first_row = 1,
                      .flat = true,
                      .columns = lav_facts_of_nothing(arena, wrapper)};
    const char *task = lav_format(arena, "joining %s", wrapper->id.name);
    LAV_TRY(lav_arena_status(arena, err));
    inherit_facts(inherit_facts(share.columns, &wrapper->join->child, inputs.child), &wrapper->join->parent,
                  inputs.parent);

    LavBuf sql = {0};
    write_insert(&sql, wrapper);
    lav_cache_progress(cache, task, 0, 0);
    LavStatus st = lav_db_run(lav_cache_db(cache), &sql, err);
    lav_cache_progress(cache, NULL, 0, 0);
    LAV_TRY(st);
    share.rows = sqlite3_changes(lav_cache_db(cache));
    LAV_TRY(lav_ledger_next_serial(ledger, &share.serial, err));
    return lav_ledger_add_share(ledger, wrapper, &share, err);
}

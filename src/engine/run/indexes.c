#include "engine/run/indexes.h"

#include <inttypes.h>

#include "engine/load/shelf.h"

/* SQLite sorts much faster if no key begins with NULL. */
static bool leaves_out_nulls(const LavIndex *index) {
    return index->sparse && !index->table->columns.items[index->fields.items[0]].facts.complete;
}

/* Such as "players by name,team,". An index serves for any other whose name begins its own. */
static void write_name(LavBuf *out, const LavIndex *index) {
    lav_buf_printf(out, "%s by %s", index->table->name, leaves_out_nulls(index) ? "any " : "");
    LAV_EACH (field, index->fields) lav_buf_printf(out, "%s,", index->table->columns.items[field].name);
}

static LavStatus read_names(LavArena *arena, sqlite3 *db, LavTexts *names, LavError **err) {
    sqlite3_stmt *statement;
    LAV_TRY(lav_db_prepare(db, "SELECT name FROM sqlite_schema WHERE type = 'index'", &statement, err));
    LavStatus st;
    for (bool found; (st = lav_db_step(statement, &found, err)) == LAV_OK && found;)
        LAV_PUSH(arena, names, lav_str_copy(arena, lav_db_value(sqlite3_column_value(statement, 0)).bytes).data);
    sqlite3_finalize(statement);
    return st == LAV_OK ? lav_arena_status(arena, err) : st;
}

static LavStatus recall_names(LavArena *arena, LavCache *cache, LavTexts *names, LavError **err) {
    LavNotes *notes = lav_cache_notes(cache);
    if (!notes) return read_names(arena, lav_cache_db(cache), names, err);
    const LavTexts *known = lav_note_find(notes, LAV_STR("indexes"));
    if (known) return *names = *known, LAV_OK;
    LAV_TRY(read_names(notes->arena, lav_cache_db(cache), names, err));
    lav_note_add(notes, LAV_STR("indexes"), lav_memdup(notes->arena, names, sizeof *names));
    return LAV_OK;
}

static bool is_served(LavTexts names, const char *name) {
    LAV_EACH (existing, names) {
        if (lav_starts_with(existing, name)) return true;
    }
    return false;
}

/* Only the cache's own tables have no spelling. */
static void add_wanted(LavBuilder *b, const LavRel *root, bool of_cache, LavIndexes *wanted) {
    LavIndexes all = lav_plan_indexes(b, root);
    LAV_EACH (index, all)
        if (!index.table->spelling == of_cache) LAV_PUSH(b->arena, wanted, index);
}

LavStatus lav_indexes_missing(LavCache *cache, LavBuilder *b, LavFragments fragments, LavIndexes *out, LavError **err) {
    LavArena *arena = b->arena;
    LavIndexes wanted = {0};
    LAV_EACH (fragment, fragments)
        if (!fragment->backend) add_wanted(b, fragment->root, true, &wanted);
    LavTexts names = {0}, added = {0};
    LAV_TRY(lav_builder_status(b, err));
    if (wanted.count) LAV_TRY(recall_names(arena, cache, &names, err));
    LAV_EACH (index, wanted) {
        LavBuf text = {0};
        write_name(&text, &index);
        const char *name = lav_buf_finish(&text, arena);
        if (!name || is_served(names, name) || is_served(added, name)) continue;
        LAV_PUSH(arena, &added, name);
        LAV_PUSH(arena, out, index);
    }
    return lav_builder_status(b, err);
}

/* SQLite expects a constant to be as rare as the average value, and then thinks nothing of a scan for each of its rows.
 * So it is given estimates in place of averages. */
static LavStatus allow_for_skew(sqlite3 *db, const LavIndex *index, LavError **err) {
    enum { FEWEST_EXPECTED = 200, FIELDS_SELECTIVITY = 100 };
    uint64_t rows = index->table->rows;
    LavBuf name = {0}, sql = {0};
    write_name(&name, index);
    lav_buf_puts(&sql, "INSERT INTO sqlite_stat1 VALUES (");
    lav_buf_quote(&sql, lav_str(index->table->name), '\'');
    lav_buf_puts(&sql, ", ");
    lav_buf_quote(&sql, lav_buf_str(&name), '\'');
    lav_buf_printf(&sql, ", '%" PRIu64, rows);
    for (size_t i = 0; i < index->fields.count; i++) {
        rows /= FIELDS_SELECTIVITY;
        lav_buf_printf(&sql, " %" PRIu64, rows > FEWEST_EXPECTED ? rows : FEWEST_EXPECTED);
    }
    lav_buf_puts(&sql, "'); ANALYZE sqlite_schema");
    sql.failed |= name.failed;
    lav_buf_free(&name);
    return lav_db_run(db, &sql, err);
}

static LavStatus create_index(sqlite3 *db, const LavIndex *index, LavError **err) {
    LavBuf name = {0}, sql = {0};
    write_name(&name, index);
    lav_buf_puts(&sql, "CREATE INDEX IF NOT EXISTS ");
    lav_buf_quote(&sql, lav_buf_str(&name), '"');
    lav_db_name(&sql, " ON ", index->table->name);
    LAV_EACH (field, index->fields) {
        lav_db_name(&sql, field_index ? ", " : " (", index->table->columns.items[field].name);
    }
    lav_buf_putc(&sql, ')');
    if (leaves_out_nulls(index)) {
        lav_db_name(&sql, " WHERE ", index->table->columns.items[index->fields.items[0]].name);
        lav_buf_puts(&sql, " IS NOT NULL");
    }
    sql.failed |= name.failed;
    lav_buf_free(&name);
    return lav_db_run(db, &sql, err);
}

static LavStatus make_index(sqlite3 *db, const LavIndex *index, LavError **err) {
    LAV_TRY(create_index(db, index, err));
    return index->table->skewed ? allow_for_skew(db, index, err) : lav_db_analyze(db, index->table->name, err);
}

LavStatus lav_indexes_make(LavCache *cache, LavIndexes indexes, LavError **err) {
    LavStatus st = LAV_OK;
    if (indexes.count) lav_cache_announce_deriving(cache);
    for (size_t i = 0; i < indexes.count && st == LAV_OK; i++) {
        lav_cache_progress(cache, "indexing", i, indexes.count);
        st = make_index(lav_cache_db(cache), &indexes.items[i], err);
    }
    lav_cache_progress(cache, NULL, 0, 0);
    return st;
}

LavStatus lav_indexes_for_intake(LavCache *cache, LavBuilder *b, const LavRel *root, LavError **err) {
    LavIndexes wanted = {0};
    add_wanted(b, root, false, &wanted);
    LAV_TRY(lav_builder_status(b, err));
    LAV_EACH (index, wanted) LAV_TRY(create_index(lav_cache_db(cache), &index, err));
    return lav_db_exec(lav_cache_db(cache), "PRAGMA analysis_limit = 10000; ANALYZE temp", err);
}

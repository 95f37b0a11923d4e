#include "engine/merge/tables.h"

#include "engine/merge/combine.h"

#define EXTRAS "lavish:extras"

typedef struct {
    const char *name;
    LavType type;
} Column;
typedef LAV_VEC(Column) Columns;

static Columns subject_columns(LavArena *arena, LavShape subject) {
    Columns columns = {0};
    for (size_t i = 0; i < lav_shape_width(subject); i++)
        LAV_PUSH(arena, &columns, (Column){lav_subject_column(subject, i), lav_shape_part_type(subject, i)});
    return columns;
}

static void add_place_columns(const LavMerging *m, Columns *columns, const LavPlace *place) {
    LavArena *arena = m->arena;
    for (size_t i = 0; place->name && i < lav_shape_width(place->object); i++) {
        const char *name = lav_object_column(arena, place->name, place->object, i);
        LAV_PUSH(arena, columns, (Column){name, lav_shape_part_type(place->object, i)});
    }
    if (m->provenance) LAV_PUSH(arena, columns, (Column){lav_provenance_column(arena, place->name), LAV_TYPE_STRING});
}

static void write_names(LavBuf *sql, Columns columns, size_t count) {
    for (size_t i = 0; i < count && i < columns.count; i++) lav_db_name(sql, i ? ", " : "", columns.items[i].name);
}

/* A table is kept in the order of its key where SQLite allows, which it does not if the key has gaps. */
typedef enum { KEY_IS_ROWID, KEY_IS_PRIMARY, KEY_IN_INDEX } Keying;

static bool has_gaps(LavShape shape) {
    return shape.blanks && lav_shape_width(shape) > 1;
}

static void write_create(LavBuf *sql, const char *table, Columns columns, size_t key_count, Keying keying) {
    lav_db_name(sql, "CREATE TABLE ", table);
    LAV_EACH (column, columns) {
        lav_db_name(sql, column_index ? ", " : " (", column.name);
        lav_buf_printf(sql, " %s", lav_db_type(column.type));
    }
    if (keying != KEY_IN_INDEX) {
        lav_buf_puts(sql, ", PRIMARY KEY (");
        write_names(sql, columns, key_count);
        lav_buf_putc(sql, ')');
    }
    lav_buf_puts(sql, keying == KEY_IS_PRIMARY ? ") WITHOUT ROWID;" : ");");
}

static LavStatus finish_table(const LavMerging *m, const char *table, Columns columns, size_t key_count, Keying keying,
                              LavError **err) {
    if (keying == KEY_IN_INDEX) {
        LavBuf sql = {0};
        lav_db_name(&sql, "CREATE INDEX ", lav_format(m->arena, "key:%s", table));
        lav_db_name(&sql, " ON ", table);
        lav_buf_puts(&sql, " (");
        write_names(&sql, columns, key_count);
        lav_buf_putc(&sql, ')');
        sql.failed |= lav_arena_failed(m->arena);
        LAV_TRY(lav_db_run(lav_cache_db(m->cache), &sql, err));
    }
    return lav_db_analyze(lav_cache_db(m->cache), table, err);
}

/* The place's further values, and each subject's first. */
static void write_values(LavBuf *sql, const LavLayout *layout, size_t number, Columns columns, const char *main) {
    size_t witness = lav_shape_width(layout->subject) + lav_shape_witness(layout->places.items[number].object);
    lav_buf_puts(sql, "SELECT ");
    LAV_EACH (column, columns) {
        lav_buf_printf(sql, "%sc%zu", column_index ? ", " : "", column_index + 1);
        lav_db_name(sql, " AS ", column.name);
    }
    lav_buf_printf(sql, " FROM [" EXTRAS "] WHERE c0 = %zu UNION ALL SELECT ", number);
    write_names(sql, columns, columns.count);
    lav_db_name(sql, " FROM ", main);
    lav_db_name(sql, " WHERE ", columns.items[witness].name);
    lav_buf_puts(sql, " IS NOT NULL");
}

static LavStatus make_side_table(const LavMerging *m, const LavLayout *layout, size_t number, LavEntry *entry,
                                 LavError **err) {
    const LavPlace *place = &layout->places.items[number];
    Keying keying = has_gaps(layout->subject) || has_gaps(place->object) ? KEY_IN_INDEX : KEY_IS_PRIMARY;
    Columns columns = subject_columns(m->arena, layout->subject);
    add_place_columns(m, &columns, place);
    size_t key_count = columns.count - m->provenance;
    entry->table = lav_format(m->arena, "%s:%s", entry->merge, place->name);
    LAV_TRY(lav_arena_status(m->arena, err));

    /* The values come by subject, so a primary key drops the repeated ones faster than sorting would. */
    bool groups = m->provenance || keying != KEY_IS_PRIMARY;
    LavBuf sql = {0};
    write_create(&sql, entry->table, columns, key_count, keying);
    lav_db_name(&sql, "INSERT OR IGNORE INTO ", entry->table);
    lav_buf_puts(&sql, " SELECT ");
    write_names(&sql, columns, key_count);
    if (m->provenance) {
        lav_db_name(&sql, ", group_concat(DISTINCT ", columns.items[key_count].name);
        lav_buf_putc(&sql, ')');
    }
    lav_buf_puts(&sql, " FROM (");
    write_values(&sql, layout, number, columns, entry->merge);
    lav_buf_puts(&sql, groups ? ") GROUP BY " : ")");
    if (groups) write_names(&sql, columns, key_count);
    LAV_TRY(lav_db_run(lav_cache_db(m->cache), &sql, err));
    entry->rows = (uint64_t)sqlite3_changes(lav_cache_db(m->cache));
    entry->complete = true;
    return finish_table(m, entry->table, columns, key_count, keying, err);
}

static LavStatus make_main_table(const LavMerging *m, const LavLayout *layout, LavCombined *combined, LavError **err) {
    Keying keying = layout->whole_number ? KEY_IS_ROWID : has_gaps(layout->subject) ? KEY_IN_INDEX : KEY_IS_PRIMARY;
    Columns columns = subject_columns(m->arena, layout->subject);
    size_t key_count = columns.count;
    LAV_EACH (place, layout->places) {
        add_place_columns(m, &columns, &place);
        size_t width = 1 + key_count + lav_shape_width(place.object) + m->provenance;
        if (width > combined->extras_width) combined->extras_width = width;
    }
    LAV_TRY(lav_arena_status(m->arena, err));

    LavBuf sql = {0};
    write_create(&sql, combined->table, columns, key_count, keying);
    lav_buf_puts(&sql, "CREATE TABLE [" EXTRAS "] (c0");
    for (size_t i = 1; i < combined->extras_width; i++) lav_buf_printf(&sql, ", c%zu", i);
    lav_buf_putc(&sql, ')');
    LAV_TRY(lav_db_run(lav_cache_db(m->cache), &sql, err));
    LAV_TRY(lav_combine(m, layout, combined, err));
    return finish_table(m, combined->table, columns, key_count, keying, err);
}

LavStatus lav_tables_make(const LavMerging *m, const LavLayout *layout, LavEntries entries, LavError **err) {
    LavCombined combined = {.table = entries.items[0].merge, .extras = EXTRAS};
    combined.tallies = LAV_NEW_ARRAY(m->arena, LavTally, layout->places.count);
    LAV_TRY(make_main_table(m, layout, &combined, err));
    LAV_EACH (place, layout->places) {
        LavEntry *entry = &entries.items[place_index];
        entry->table = entry->merge;
        entry->column = place.name;
        entry->rows = combined.rows;
        entry->blank_subjects = layout->subject.blanks;
        entry->complete = combined.tallies[place_index].subjects == combined.rows;
        if (combined.tallies[place_index].several) LAV_TRY(make_side_table(m, layout, place_index, entry, err));
    }
    return lav_db_exec(lav_cache_db(m->cache), "DROP TABLE [" EXTRAS "]", err);
}

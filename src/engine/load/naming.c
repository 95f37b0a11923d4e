#include "engine/load/naming.h"

#include "term/cursor.h"

#define FUNCTION "lavish_linked"

bool lav_row_iri(LavNamer *namer, const LavInstance *instance, const LavValue *row, LavStr *iri) {
    const LavConcept *concept = lav_instance_concept(instance);
    LavKeyValue key[LAV_MOST_KEY_PARTS];
    bool holds_instances = false;
    LAV_EACH (part, concept->key) {
        const LavAttribute *attribute = instance->key[part_index];
        LavTerm value = lav_native_to_term(namer->scratch, row[attribute->column], part.feature->datatype);
        key[part_index] = (LavKeyValue){value.text, attribute->local_in};
        holds_instances |= part.path.count > 0;
    }
    *iri = LAV_STR("");
    if (lav_arena_failed(namer->scratch)) return false;
    *iri = lav_follow_key(namer, concept, key);
    LavStr absolute = *iri;
    if (concept->key.count && concept->iri->encoding == LAV_ENCODING_NONE &&
        !lav_iri_from_data(namer->scratch, instance->node->wrapper->base, *iri, &absolute))
        return false;
    /* A concept that shares its IRIs may hold instances where this one does not. */
    *iri = holds_instances || !lav_has_iris(concept) ? absolute : lav_follow_iri(namer, absolute);
    return !lav_arena_failed(namer->scratch);
}

LavValue lav_iri_cell(const LavNamer *namer, const LavInstance *instance, LavStr iri) {
    const LavSpace *space = instance->node->space;
    if (!space->is_blank) iri = lav_linked_name(namer, iri);
    lav_take_text(&iri, space->start);
    return (LavValue){.kind = LAV_VALUE_TEXT, .bytes = iri};
}

/* Keys in SQL */

static const char *column_name(const LavInstance *instance, size_t column) {
    return instance->node->wrapper->columns.items[column].name;
}

static void write_key(LavBuf *sql, const LavInstance *instance) {
    for (size_t i = 0; i < lav_instance_concept(instance)->key.count; i++)
        lav_db_name(sql, i ? ", " : "", column_name(instance, instance->key[i]->column));
}

static void write_if_keyed(LavBuf *sql, const LavInstance *instance) {
    lav_db_name(sql, " WHERE ", column_name(instance, instance->node->column));
    lav_buf_puts(sql, " = 0");
}

LavStatus lav_each_key(LavArena *arena, LavCache *cache, const LavInstance *instance, LavKeyVisitor *visit,
                       void *context, LavError **err) {
    const LavWrapper *wrapper = instance->node->wrapper;
    size_t parts = lav_instance_concept(instance)->key.count;
    LavValue *row = LAV_NEW_ARRAY(arena, LavValue, wrapper->columns.count);
    if (!row) return lav_fail_nomem(err);
    LavBuf sql = {0};
    sqlite3_stmt *rows;
    lav_buf_puts(&sql, parts ? "SELECT " : "SELECT 1");
    write_key(&sql, instance);
    lav_db_name(&sql, " FROM ", wrapper->table);
    write_if_keyed(&sql, instance);
    LAV_TRY(lav_db_prepare(lav_cache_db(cache), lav_buf_finish(&sql, arena), &rows, err));
    LavStatus st = LAV_OK;
    for (bool found; st == LAV_OK && (st = lav_db_step(rows, &found, err)) == LAV_OK && found;) {
        for (size_t i = 0; i < parts; i++)
            row[instance->key[i]->column] = lav_db_value(sqlite3_column_value(rows, (int)i));
        st = visit(context, instance, row, err);
    }
    sqlite3_finalize(rows);
    return st;
}

/* Relinking */

typedef struct {
    LavNamer namer;
    const LavInstance *instance;
    LavValue *row;
} Relinking;

static void spell_again(sqlite3_context *call, int count, sqlite3_value **key) {
    Relinking *r = sqlite3_user_data(call);
    LavStr iri;
    lav_arena_reset(r->namer.scratch);
    for (int i = 0; i < count; i++) r->row[r->instance->key[i]->column] = lav_db_value(key[i]);
    if (lav_row_iri(&r->namer, r->instance, r->row, &iri)) {
        LavStr text = lav_iri_cell(&r->namer, r->instance, iri).bytes;
        sqlite3_result_text64(call, text.data, text.length, SQLITE_TRANSIENT, SQLITE_UTF8);
    } else if (lav_arena_failed(r->namer.scratch)) {
        sqlite3_result_error_nomem(call);
    }
}

static void write_comparison(LavBuf *sql, const char *before, const LavInstance *instance, const char *sign) {
    lav_db_name(sql, before, column_name(instance, instance->iri_column));
    lav_buf_printf(sql, " %s " FUNCTION "(", sign);
    write_key(sql, instance);
    lav_buf_putc(sql, ')');
}

static LavStatus relink(Relinking *r, sqlite3 *db, const LavWrapper *wrapper, int64_t *rows_changed, LavError **err) {
    if (sqlite3_create_function(db, FUNCTION, -1, SQLITE_UTF8, r, spell_again, NULL, NULL) != SQLITE_OK)
        return lav_db_fail(db, err);
    LAV_EACH (instance, wrapper->instances) {
        if (instance->iri_column == LAV_NONE) continue;
        LavBuf sql = {0};
        r->instance = instance;
        lav_db_name(&sql, "UPDATE ", wrapper->table);
        write_comparison(&sql, " SET ", instance, "=");
        write_if_keyed(&sql, instance);
        write_comparison(&sql, " AND ", instance, "!=");
        LAV_TRY(lav_db_run(db, &sql, err));
        *rows_changed += sqlite3_changes(db);
    }
    return LAV_OK;
}

LavStatus lav_relink(LavCache *cache, const LavWrapper *wrapper, int64_t *rows_changed, LavError **err) {
    Relinking r = {.namer = {.linking = wrapper->linking, .scratch = lav_arena_new()},
                   .row = lav_calloc(wrapper->columns.count * sizeof(LavValue))};
    sqlite3 *db = lav_cache_db(cache);
    lav_cache_progress(cache, "applying links", 0, 0);
    LavStatus st = r.namer.scratch && r.row ? relink(&r, db, wrapper, rows_changed, err) : lav_fail_nomem(err);
    lav_cache_progress(cache, NULL, 0, 0);
    sqlite3_create_function(db, FUNCTION, -1, SQLITE_UTF8, NULL, NULL, NULL, NULL);
    lav_buf_free(&r.namer.text);
    lav_arena_free(r.namer.scratch);
    free(r.row);
    return st;
}

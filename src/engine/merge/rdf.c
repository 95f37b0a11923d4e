#include "engine/merge/rdf.h"

#include <inttypes.h>

#include "engine/sql/dialect.h"

#define REGISTRY "lavish:rdf"

/* Signatures */

static int64_t signature(const LavMerging *m) {
    uint64_t hash = 0;
    LAV_EACH (wrapper, m->model->rdf_wrappers) {
        const LavSnapshotFacts *facts = m->facts->snapshots[wrapper->index];
        const uint64_t numbers[] = {facts ? facts->generation : 0, wrapper->index, wrapper->release, wrapper->replaces};
        hash = lav_hash(hash, (LavStr){(const char *)numbers, sizeof numbers});
        hash = lav_hash(hash, lav_str(wrapper->source->name));
        if (wrapper->id.iri) hash = lav_hash(hash, lav_str(wrapper->id.iri));
    }
    return (int64_t)hash;
}

uint64_t lav_rdf_stamp(const LavMerging *m) {
    return (uint64_t)signature(m);
}

static LavStatus has_registry(const LavMerging *m, int64_t *out, LavError **err) {
    return lav_db_number(lav_cache_db(m->cache), "SELECT count(*) FROM sqlite_schema WHERE name = '" REGISTRY "'", out,
                         err);
}

LavStatus lav_rdf_table_is_current(const LavMerging *m, LavRdfTable which, bool *out, LavError **err) {
    int64_t found;
    LAV_TRY(has_registry(m, &found, err));
    const char *sql = lav_format(m->arena, "SELECT count(*) FROM [" REGISTRY "] WHERE id = %d AND signature = %" PRId64,
                                 (int)which, signature(m));
    if (found) LAV_TRY(lav_db_number(lav_cache_db(m->cache), sql, &found, err));
    *out = found;
    return LAV_OK;
}

/* The statements of all sources */

static void write_term(LavBuf *sql, LavTerm term, size_t most_bytes) {
    LavBuf tagged = {0};
    lav_tagged_write(&tagged, term);
    if (tagged.length > most_bytes) tagged.length = most_bytes;
    lav_dialect_sqlite.literal(sql, (LavValue){LAV_VALUE_BLOB, .bytes = lav_buf_str(&tagged)});
    sql->failed |= tagged.failed;
    lav_buf_free(&tagged);
}

static void write_iri(LavBuf *sql, const char *iri) {
    write_term(sql, lav_iri(lav_str(iri)), SIZE_MAX);
}

static bool is_replaced(const LavWrapper *wrapper) {
    LAV_EACH (other, wrapper->source->wrappers)
        if (other->replaces && !other->is_absent && other->release > wrapper->release) return true;
    return false;
}

static bool is_default_graph(LavRdfTable which) {
    return which == LAV_RDF_TABLE_LATEST || which == LAV_RDF_TABLE_KEPT;
}

static const char *share_of(const LavWrapper *wrapper, LavRdfTable which) {
    if (which == LAV_RDF_TABLE_TERMS) return "1";
    if (!is_default_graph(which)) return wrapper->rdf == LAV_RDF_DATA ? "graph IS NOT NULL" : "1";
    if (wrapper->rdf == LAV_RDF_NAMED || (which == LAV_RDF_TABLE_LATEST && is_replaced(wrapper))) return "0";
    return wrapper->rdf == LAV_RDF_DATA ? "graph IS NULL" : "1";
}

static void write_statements(LavBuf *sql, const LavMerging *m, LavWrappers wrappers, LavRdfTable which) {
    if (wrappers.count > 1) { /* by halves, since SQLite limits the branches of one union */
        size_t half = wrappers.count / 2;
        lav_buf_puts(sql, "SELECT * FROM (");
        write_statements(sql, m, (LavWrappers){wrappers.items, half, half}, which);
        lav_buf_puts(sql, " UNION ALL ");
        write_statements(sql, m, (LavWrappers){wrappers.items + half, wrappers.count - half, 0}, which);
        lav_buf_putc(sql, ')');
        return;
    }
    const LavWrapper *wrapper = wrappers.items[0];
    lav_buf_puts(sql, "SELECT subject, predicate, object, coalesce(graph, ");
    write_iri(sql, wrapper->id.iri ? wrapper->id.iri : "");
    lav_buf_printf(sql, ") AS graph, %zu AS wrapper, %zu AS source, %zu AS rank", wrapper->index,
                   LAV_INDEX_OF(m->model->sources, wrapper->source), wrapper->release);
    lav_db_name(sql, " FROM ", wrapper->table);
    lav_buf_printf(sql, " WHERE %s", share_of(wrapper, which));
}

static bool releases_compete(const LavModel *model) {
    LAV_EACH (wrapper, model->rdf_wrappers)
        if (wrapper->release) return true;
    return false;
}

/* A tagged term with a language begins with its kind, and then the language up to a NUL. */
static void write_newest(LavBuf *sql) {
    lav_buf_puts(sql, "(SELECT *, max(rank) OVER (PARTITION BY subject, predicate, source,"
                      " CASE WHEN substr(object, 1, 1) = ");
    write_term(sql, lav_lang_string(LAV_STR(""), ""), 1);
    lav_buf_puts(sql, " THEN substr(object, 1, instr(object, x'00')) END) AS newest FROM [:statements])"
                      " WHERE rank = newest OR predicate = ");
    write_iri(sql, LAV_RDF "type");
}

/* The tables */

static void write_rows(LavBuf *sql, const LavMerging *m, LavRdfTable which) {
    if (which == LAV_RDF_TABLE_TERMS) {
        lav_buf_puts(sql, "SELECT DISTINCT predicate, CASE predicate WHEN ");
        write_iri(sql, LAV_RDF "type");
        lav_buf_puts(sql, " THEN object ELSE x'' END FROM [:statements]");
    } else if (which == LAV_RDF_TABLE_GRAPHS) {
        lav_buf_puts(sql, "SELECT DISTINCT graph FROM [:statements]");
    } else {
        const char *key = is_default_graph(which) ? "subject, predicate, object" : "subject, predicate, object, graph";
        lav_buf_printf(sql, "SELECT %s, group_concat(wrapper) || ',' FROM ", key);
        if (which == LAV_RDF_TABLE_LATEST && releases_compete(m->model)) {
            write_newest(sql);
        } else {
            lav_buf_puts(sql, "[:statements]");
        }
        lav_buf_printf(sql, " GROUP BY %s", key);
    }
}

static void write_drop(LavBuf *sql, LavRdfTable which) {
    lav_db_name(sql, "DROP TABLE IF EXISTS ", lav_rdf_table_name(which));
    lav_buf_printf(sql, "; DELETE FROM [" REGISTRY "] WHERE id = %d;", (int)which);
}

static void write_create(LavBuf *sql, const LavStoredTable *table) {
    lav_db_name(sql, "CREATE TABLE ", table->name);
    LAV_EACH (column, table->columns) {
        lav_db_name(sql, column_index ? ", " : " (", column.name);
        lav_buf_puts(sql, column_index < table->key_count ? " BLOB" : " TEXT");
    }
    LAV_EACH (column, table->columns)
        if (column_index < table->key_count) lav_db_name(sql, column_index ? ", " : ", PRIMARY KEY (", column.name);
    lav_buf_puts(sql, ")) WITHOUT ROWID;");
}

LavStatus lav_rdf_table_make(const LavMerging *m, LavRdfTable which, LavError **err) {
    LavStoredTable table = lav_rdf_table(m->arena, which, NULL);
    LAV_TRY(lav_arena_status(m->arena, err));
    LavBuf sql = {0};
    lav_buf_puts(&sql, "CREATE TABLE IF NOT EXISTS [" REGISTRY "] (id INTEGER PRIMARY KEY, signature);");
    write_drop(&sql, which);
    write_create(&sql, &table);
    lav_buf_puts(&sql, "WITH [:statements] AS (");
    write_statements(&sql, m, m->model->rdf_wrappers, which);
    lav_db_name(&sql, ") INSERT OR FAIL INTO ", table.name);
    lav_buf_putc(&sql, ' ');
    write_rows(&sql, m, which);
    lav_buf_printf(&sql, "; INSERT INTO [" REGISTRY "] VALUES (%d, %" PRId64 ")", (int)which, signature(m));
    lav_cache_announce_deriving(m->cache);
    lav_cache_progress(m->cache, "merging RDF sources", 0, 0);
    LavStatus st = lav_db_run(lav_cache_db(m->cache), &sql, err);
    if (st == LAV_OK) st = lav_db_analyze(lav_cache_db(m->cache), table.name, err);
    lav_cache_progress(m->cache, NULL, 0, 0);
    return st;
}

static bool are_all_loaded(const LavMerging *m) {
    LAV_EACH (wrapper, m->model->rdf_wrappers)
        if (!m->facts->snapshots[wrapper->index]) return false;
    return m->model->rdf_wrappers.count;
}

static LavStatus sweep(const LavMerging *m, LavRdfTable which, LavError **err) {
    sqlite3 *db = lav_cache_db(m->cache);
    int64_t is_outdated;
    const char *ask =
        lav_format(m->arena, "SELECT count(*) FROM [" REGISTRY "] WHERE id = %d AND signature <> %" PRId64, (int)which,
                   signature(m));
    LAV_TRY(lav_db_number(db, ask, &is_outdated, err));
    if (!is_outdated) return LAV_OK;
    if (are_all_loaded(m) && lav_cache_is_served(m->cache)) return lav_rdf_table_make(m, which, err);
    LavBuf sql = {0};
    write_drop(&sql, which);
    return lav_db_run(db, &sql, err);
}

LavStatus lav_rdf_tables_sweep(const LavMerging *m, LavError **err) {
    int64_t any;
    LAV_TRY(has_registry(m, &any, err));
    for (LavRdfTable which = 0; any && which < LAV_RDF_TABLE_COUNT; which++) LAV_TRY(sweep(m, which, err));
    return LAV_OK;
}

/* Facts */

static void note_term(LavArena *arena, LavTexts *iris, LavMap *index, sqlite3_value *tagged) {
    LavTerm term = lav_tagged_read(lav_db_value(tagged).bytes);
    if (term.type != LAV_TYPE_IRI || lav_map_get(index, term.text)) return;
    LavStr iri = lav_str_copy(arena, term.text);
    if (iri.data && lav_map_put(arena, index, iri, iri.data)) LAV_PUSH(arena, iris, iri.data);
}

LavStatus lav_rdf_facts_read(const LavMerging *m, const LavRdfFacts **out, LavError **err) {
    LavRdfFacts *facts = LAV_NEW(m->arena, LavRdfFacts);
    const char *sql = lav_format(m->arena, "SELECT * FROM [%s]", lav_rdf_table_name(LAV_RDF_TABLE_TERMS));
    LAV_TRY(lav_arena_status(m->arena, err));
    LAV_EACH (wrapper, m->model->rdf_wrappers) facts->statements += m->facts->snapshots[wrapper->index]->rows;
    facts->stamp = lav_rdf_stamp(m);
    sqlite3_stmt *row;
    LAV_TRY(lav_db_prepare(lav_cache_db(m->cache), sql, &row, err));
    LavStatus st;
    for (bool found; (st = lav_db_step(row, &found, err)) == LAV_OK && found;) {
        note_term(m->arena, &facts->predicates, &facts->predicate_index, sqlite3_column_value(row, 0));
        note_term(m->arena, &facts->classes, &facts->class_index, sqlite3_column_value(row, 1));
    }
    sqlite3_finalize(row);
    *out = facts;
    return st == LAV_OK ? lav_arena_status(m->arena, err) : st;
}

LavStatus lav_rdf_has_graph(const LavMerging *m, const char *iri, bool *out, LavError **err) {
    int64_t count;
    LavBuf sql = {0};
    lav_db_name(&sql, "SELECT count(*) FROM ", lav_rdf_table_name(LAV_RDF_TABLE_GRAPHS));
    lav_buf_puts(&sql, " WHERE graph = ");
    write_iri(&sql, iri);
    LAV_TRY(lav_db_number(lav_cache_db(m->cache), lav_buf_finish(&sql, m->arena), &count, err));
    *out = count;
    return LAV_OK;
}

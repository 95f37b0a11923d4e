/* From a snapshot's rows back to records that give the same triples.
 *
 * Neighbouring rows about the very same instances are one record, whose lists they hold. A record with a list of keys
 * has rows about different ones, and so comes back as several, which name the blank nodes that they share. */
#include <inttypes.h>

#include "engine/load/transcript.h"

typedef struct {
    LavTranscript *lines;
    const LavWrapper *wrapper;
    bool is_flat;
    LavArena *arena, *scratch;      /* the second lasts for one record */
    LAV_VEC(const LavValue *) rows; /* of that */
    LavMap first_lines;             /* of the blank nodes, by their numbers */
    int64_t line;
} Unshaper;

static LavTerm term_of(LavArena *arena, LavValue value, LavDatatype datatype) {
    if (value.kind == LAV_VALUE_NULL) return (LavTerm){0};
    return datatype.iri ? lav_native_to_term(arena, value, datatype) : lav_tagged_read(value.bytes);
}

static bool is_same(const LavValue *row, const LavValue *other, size_t column) {
    return lav_value_compare(row[column], other[column]) == 0;
}

/* Records */

static size_t count_values(const Unshaper *u, const LavAttribute *attribute) {
    size_t count = u->rows.count, column = attribute->column;
    bool varies = false;
    LAV_EACH (row, u->rows) varies |= !is_same(row, u->rows.items[0], column);
    if (!varies) return 1;
    /* A join pairs values by their rows, and a list of one would be in them all. */
    while (!attribute->instance->is_joined && count > 1 && u->rows.items[count - 1][column].kind == LAV_VALUE_NULL)
        count--;
    return count;
}

static LavCell cell_of(const Unshaper *u, const LavAttribute *attribute) {
    if (!attribute->instance) return (LavCell){0};
    size_t count = count_values(u, attribute);
    LavTerm *terms = LAV_NEW_ARRAY(u->scratch, LavTerm, count);
    for (size_t i = 0; terms && i < count; i++)
        terms[i] = term_of(u->scratch, u->rows.items[i][attribute->column], lav_attribute_datatype(attribute));
    return (LavCell){.values = terms, .count = count, .list = count > 1};
}

static bool shows_by_its_values(const Unshaper *u, const LavInstance *instance) {
    LAV_EACH (attribute, instance->attributes) {
        LAV_EACH (row, u->rows)
            if (row[attribute->column].kind != LAV_VALUE_NULL) return true;
    }
    return !instance->attributes.count;
}

/* How many lines above its blank node was first written. Unbound where reading needs no such help. */
static LavTerm mark_of(Unshaper *u, const LavInstance *instance) {
    LavValue number = u->rows.items[0][instance->node->column];
    if (number.kind == LAV_VALUE_NULL || !number.integer) return (LavTerm){0};
    const int64_t *first = lav_map_get(&u->first_lines, (LavStr){(const char *)&number.integer, sizeof(int64_t)});
    if (!first) {
        int64_t *entry = lav_memdup(u->arena, (int64_t[]){number.integer, u->line}, 2 * sizeof *entry);
        if (entry) lav_map_put(u->arena, &u->first_lines, (LavStr){(const char *)entry, sizeof *entry}, entry + 1);
        if (shows_by_its_values(u, instance)) return (LavTerm){0};
    }
    return lav_literal_of(LAV_TYPE_INTEGER, lav_str(lav_format(u->scratch, "%" PRId64, first ? u->line - *first : 0)));
}

static LavCell blanks_of(Unshaper *u) {
    LavTerm *marks = u->is_flat ? NULL : LAV_NEW_ARRAY(u->scratch, LavTerm, u->wrapper->instances.count);
    bool has_any = false;
    for (size_t i = 0; marks && i < u->wrapper->instances.count; i++)
        has_any |= (marks[i] = mark_of(u, u->wrapper->instances.items[i])).type != LAV_TYPE_NONE;
    return (LavCell){.values = has_any ? marks : NULL, .count = u->wrapper->instances.count, .list = true};
}

static LavStatus write_record(Unshaper *u, LavError **err) {
    LavCell *cells = LAV_NEW_ARRAY(u->scratch, LavCell, u->wrapper->attributes.count), blanks = blanks_of(u);
    if (!cells) return lav_fail_nomem(err);
    LAV_EACH (attribute, u->wrapper->attributes) cells[attribute_index] = cell_of(u, attribute);
    LAV_TRY(lav_arena_status(u->scratch, err));
    LAV_TRY(lav_arena_status(u->arena, err));
    return lav_transcribe_record(u->lines, cells, blanks, err);
}

static LavStatus write_statement(Unshaper *u, LavError **err) {
    LavTerm terms[LAV_RDF_COLUMNS];
    for (size_t i = 0; i < LAV_RDF_COLUMNS; i++) terms[i] = term_of(u->scratch, u->rows.items[0][i], (LavDatatype){0});
    return lav_transcribe_statement(u->lines, terms, err);
}

static LavStatus end_record(Unshaper *u, LavError **err) {
    if (!u->rows.count) return LAV_OK;
    LAV_TRY((u->wrapper->rdf ? write_statement : write_record)(u, err));
    u->line++;
    u->rows = (__typeof__(u->rows)){0};
    lav_arena_reset(u->scratch);
    return LAV_OK;
}

/* Rows */

/* Under lav:combine, lists would give more rows than they were made of. */
static bool continues_record(const Unshaper *u, const LavValue *row) {
    if (!u->rows.count || u->is_flat || u->wrapper->combines) return false;
    LAV_EACH (instance, u->wrapper->instances) {
        if (!is_same(row, u->rows.items[0], instance->node->column)) return false;
        for (size_t i = 0; i < lav_instance_concept(instance)->key.count; i++)
            if (instance->key[i] && !is_same(row, u->rows.items[0], instance->key[i]->column)) return false;
    }
    return true;
}

static LavStatus take_row(Unshaper *u, sqlite3_stmt *statement, LavValue *row, LavError **err) {
    size_t width = u->wrapper->columns.count;
    for (size_t i = 0; i < width; i++) row[i] = lav_db_value(sqlite3_column_value(statement, (int)i));
    if (!continues_record(u, row)) LAV_TRY(end_record(u, err));
    for (size_t i = 0; i < width; i++)
        if (row[i].kind == LAV_VALUE_TEXT || row[i].kind == LAV_VALUE_BLOB)
            row[i].bytes = lav_str_copy(u->scratch, row[i].bytes);
    LAV_PUSH(u->scratch, &u->rows, lav_memdup(u->scratch, row, width * sizeof *row));
    return lav_arena_status(u->scratch, err);
}

static LavStatus unshape(Unshaper *u, LavCache *cache, const LavShare *share, LavError **err) {
    LavValue *row = LAV_NEW_ARRAY(u->arena, LavValue, u->wrapper->columns.count);
    if (!row || !(u->scratch = lav_inner_arena(u->arena))) return lav_fail_nomem(err);
    LavBuf sql = {0};
    sqlite3_stmt *rows;
    lav_db_name(&sql, "SELECT * FROM ", u->wrapper->table);
    lav_buf_printf(&sql, " WHERE rowid >= %" PRId64 " AND rowid < %" PRId64 " ORDER BY rowid", share->first_row,
                   share->first_row + share->rows);
    LAV_TRY(lav_db_prepare(lav_cache_db(cache), lav_buf_finish(&sql, u->arena), &rows, err));
    LavStatus st = LAV_OK;
    for (bool found; st == LAV_OK && (st = lav_db_step(rows, &found, err)) == LAV_OK && found;)
        st = take_row(u, rows, row, err);
    sqlite3_finalize(rows);
    LAV_TRY(st);
    LAV_TRY(end_record(u, err));
    return lav_transcript_flush(u->lines, err);
}

LavStatus lav_transcribe_share(LavTranscript *lines, LavCache *cache, const LavShare *share, LavError **err) {
    Unshaper u = {.lines = lines, .wrapper = lines->wrapper, .is_flat = share->flat, .arena = lav_arena_new()};
    LavStatus st = u.arena ? unshape(&u, cache, share, err) : lav_fail_nomem(err);
    lav_arena_free(u.arena);
    return st;
}

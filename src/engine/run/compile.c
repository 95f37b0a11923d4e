#include "engine/run/compile.h"

#include "engine/load/shelf.h"

/* A larger statement would crowd out the other notes. */
enum { LARGEST_KEPT = 128 << 10 };

static void finalize(void *statement) {
    sqlite3_finalize(statement);
}

/* Its parameters were borrowed. */
static void rewind_kept(void *statement) {
    sqlite3_reset(statement);
    sqlite3_clear_bindings(statement);
}

static bool is_limit(const char *message) {
    static const char *const signs[] = {"too many", "too large", "at most", "stack overflow"};
    for (size_t i = 0; i < LAV_COUNT(signs); i++)
        if (strstr(message, signs[i])) return true;
    return false;
}

static LavStatus prepare(LavCompiling job, const char *text, sqlite3_stmt **out, LavError **err) {
    sqlite3 *db = lav_cache_db(job.cache);
    lav_leash_hold(job.leash);
    int code = sqlite3_prepare_v2(db, text, -1, out, NULL);
    lav_leash_hold(NULL);
    if (code == SQLITE_OK) return LAV_OK;
    LAV_TRY(lav_leash_fault(job.leash, err));
    if (!is_limit(sqlite3_errmsg(db))) return lav_db_fail(db, err);
    return lav_fail(err, LAV_ERR_UNSUPPORTED, job.where, "Split it into smaller queries.",
                    "the query is too large for SQLite: %s", sqlite3_errmsg(db));
}

static LavStatus find_statement(LavCompiling job, const char *text, sqlite3_stmt **out, LavError **err) {
    LavArena *arena = job.arena;
    LavNotes *notes = lav_cache_notes(job.cache);
    LavStr key = notes ? LAV_NOTE_KEY(arena, "statement", lav_str(text)) : (LavStr){0};
    if (!notes || !(*out = lav_note_find(notes, key))) {
        LAV_TRY(prepare(job, text, out, err));
        size_t size = notes ? (size_t)sqlite3_stmt_status(*out, SQLITE_STMTSTATUS_MEMUSED, false) : SIZE_MAX;
        if (size > LARGEST_KEPT) return lav_arena_own(arena, *out, finalize) ? LAV_OK : lav_fail_nomem(err);
        if (!lav_arena_own(notes->arena, *out, finalize)) return lav_fail_nomem(err);
        notes->weight += size;
        lav_note_add(notes, key, *out);
    }
    return lav_arena_own(arena, *out, rewind_kept) ? LAV_OK : lav_fail_nomem(err);
}

LavStatus lav_compile(LavCompiling job, const LavSql *sql, sqlite3_stmt **out, LavError **err) {
    LAV_TRY(find_statement(job, sql->text, out, err));
    LAV_EACH (value, sql->parameters) lav_db_bind(*out, (int)value_index + 1, value);
    return LAV_OK;
}

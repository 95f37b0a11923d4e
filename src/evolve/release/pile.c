#include "evolve/release/pile.h"

#include "engine/load/cache.h"

struct LavPiles {
    LavArena *arena;
    sqlite3 *db;
    size_t count;
};

struct LavPile {
    LavPiles *piles;
    size_t number;
    sqlite3_stmt *insert;
};

static int on_progress(void *monitor) {
    return lav_interrupted(monitor);
}

static void finalize(void *statement) {
    sqlite3_finalize(statement);
}

static void close_database(void *db) {
    sqlite3_close_v2(db);
}

LavStatus lav_piles_open(LavArena *arena, const LavMonitor *monitor, LavPiles **out, LavError **err) {
    enum { STEPS_BETWEEN_CHECKS = 2000 };
    LavPiles *piles = *out = LAV_NEW(arena, LavPiles);
    if (!piles) return lav_fail_nomem(err);
    piles->arena = arena;
    int code = sqlite3_open_v2("", &piles->db, SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_NOMUTEX, NULL);
    if (!lav_arena_own(arena, piles->db, close_database)) return lav_fail_nomem(err);
    if (code != SQLITE_OK) return lav_db_fail(piles->db, err);
    sqlite3_progress_handler(piles->db, STEPS_BETWEEN_CHECKS, on_progress, (void *)monitor);
    return lav_db_exec(piles->db, "PRAGMA journal_mode = OFF; PRAGMA temp_store = FILE; PRAGMA threads = 1; BEGIN",
                       err);
}

LavStatus lav_pile_new(LavPiles *piles, LavPile **out, LavError **err) {
    LavArena *arena = piles->arena;
    LavPile *pile = *out = LAV_NEW(arena, LavPile);
    if (!pile) return lav_fail_nomem(err);
    *pile = (LavPile){piles, piles->count++, NULL};
    LAV_TRY(lav_db_exec(piles->db, lav_format(arena, "CREATE TABLE pile%zu (key, origin, rest)", pile->number), err));
    LAV_TRY(lav_db_prepare(piles->db, lav_format(arena, "INSERT INTO pile%zu VALUES (?, ?, ?)", pile->number),
                           &pile->insert, err));
    return lav_arena_own(arena, pile->insert, finalize) ? LAV_OK : lav_fail_nomem(err);
}

static void bind_bytes(sqlite3_stmt *statement, int parameter, LavStr bytes) {
    sqlite3_bind_blob64(statement, parameter, bytes.length ? bytes.data : "", bytes.length, SQLITE_STATIC);
}

LavStatus lav_pile_add(LavPile *pile, LavPiled record, LavError **err) {
    bind_bytes(pile->insert, 1, record.key);
    sqlite3_bind_int64(pile->insert, 2, (int64_t)record.origin);
    bind_bytes(pile->insert, 3, record.rest);
    LavStatus st = lav_db_step(pile->insert, NULL, err);
    sqlite3_reset(pile->insert);
    return st;
}

static LavStr bytes_at(sqlite3_stmt *row, int column) {
    const char *data = sqlite3_column_blob(row, column);
    return data ? (LavStr){data, (size_t)sqlite3_column_bytes(row, column)} : LAV_STR("");
}

static LavStatus read_sorted(sqlite3_stmt *rows, LavBuf *key, LavPileReader *reader, LavError **err) {
    for (bool has_key = false, found;; has_key = true) {
        LAV_TRY(lav_db_step(rows, &found, err));
        LavStr last = lav_buf_str(key);
        bool goes_on = found && has_key && lav_str_equal(last, bytes_at(rows, 0));
        if (has_key && !goes_on) {
            reader->end_key(reader, last);
            key->length = 0;
        }
        if (!found) return LAV_OK;
        LavPiled record = {bytes_at(rows, 0), (size_t)sqlite3_column_int64(rows, 1), bytes_at(rows, 2)};
        if (!goes_on) lav_buf_add(key, record.key);
        if (key->failed) return lav_fail_nomem(err);
        reader->take(reader, record);
    }
}

LavStatus lav_pile_read(LavPile *pile, LavPileReader *reader, LavError **err) {
    LavPiles *piles = pile->piles;
    sqlite3_stmt *rows;
    LAV_TRY(lav_db_prepare(piles->db, lav_format(piles->arena, "SELECT * FROM pile%zu ORDER BY key", pile->number),
                           &rows, err));
    LavBuf key = {0};
    LavStatus st = read_sorted(rows, &key, reader, err);
    lav_buf_free(&key);
    sqlite3_finalize(rows);
    return st;
}

/* A length is in groups of seven bits, the lowest first. */
enum { MORE = 0x80 };

void lav_pack_text(LavBuf *out, LavStr text) {
    size_t length = text.length;
    for (; length >= MORE; length /= MORE) lav_buf_putc(out, (char)(MORE | length % MORE));
    lav_buf_putc(out, (char)length);
    lav_buf_add(out, text);
}

LavStr lav_unpack_text(LavStr *packed) {
    const unsigned char *at = (const unsigned char *)packed->data;
    size_t length = 0, weight = 1;
    for (; *at >= MORE; at++, weight *= MORE) length += (*at % MORE) * weight;
    LavStr text = {(const char *)at + 1, length + *at * weight};
    packed->length -= (size_t)(text.data - packed->data) + text.length;
    packed->data = text.data + text.length;
    return text;
}

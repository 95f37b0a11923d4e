#include "engine/load/ledger.h"

#include <time.h>

/* A wrapper goes by its table's name, in which SQLite ignores case. */
static const char schema[] =
    "CREATE TABLE [lavish:snapshots] (wrapper TEXT COLLATE NOCASE PRIMARY KEY, fingerprint, generation, links)"
    " WITHOUT ROWID;"
    "CREATE TABLE [lavish:documents] (serial INTEGER PRIMARY KEY, wrapper TEXT COLLATE NOCASE, location TEXT, stamp,"
    " first_row, row_count, flat, facts, UNIQUE (wrapper, location));"
    "CREATE TABLE [lavish:unreadable] (serial INTEGER, attribute, count, location, line, example,"
    " PRIMARY KEY (serial, attribute)) WITHOUT ROWID;"
    "CREATE TABLE [lavish:fits] (wrapper TEXT COLLATE NOCASE, location TEXT, question, fits, found, stray,"
    " has_tables, PRIMARY KEY (wrapper, location)) WITHOUT ROWID;"
    "CREATE TABLE [lavish:generation] (last); INSERT INTO [lavish:generation] VALUES (0)";

typedef enum {
    FIND_LEDGER,
    GET_SNAPSHOT,
    GET_SHARES,
    GET_UNREADABLE,
    GET_SERIAL,
    GET_TABLES,
    GET_FIT,
    GET_FITTED,
    NEXT_GENERATION,
    PUT_SNAPSHOT,
    PUT_LINKS,
    PUT_SHARE,
    PUT_UNREADABLE,
    PUT_FIT,
    DROP_SNAPSHOT,
    DROP_SHARE,
    DROP_SHARES,
    DROP_UNREADABLE,
    DROP_ALL_UNREADABLE,
    DROP_FIT,
    STATEMENT_COUNT
} Statement;

static const char *const sql[STATEMENT_COUNT] = {
    [FIND_LEDGER] = "SELECT 1 FROM sqlite_schema WHERE name = ?",
    [GET_SNAPSHOT] = "SELECT generation, links FROM [lavish:snapshots] WHERE wrapper = ? AND fingerprint = ?",
    [GET_SHARES] = ("SELECT serial, location, stamp, first_row, row_count, flat, facts FROM [lavish:documents]"
                    " WHERE wrapper = ? ORDER BY location"),
    [GET_UNREADABLE] = "SELECT attribute, count, line, example, location FROM [lavish:unreadable] WHERE serial = ?",
    [GET_SERIAL] = "SELECT coalesce(max(serial), 0) + 1 FROM [lavish:documents]",
    [GET_TABLES] = "SELECT wrapper FROM [lavish:snapshots] UNION SELECT wrapper FROM [lavish:fits]",
    [GET_FIT] =
        "SELECT fits, found, stray, has_tables FROM [lavish:fits] WHERE wrapper = ? AND location = ? AND question = ?",
    [GET_FITTED] = "SELECT location FROM [lavish:fits] WHERE wrapper = ?",
    [NEXT_GENERATION] = "UPDATE [lavish:generation] SET last = max(last + 1, ?)",
    [PUT_SNAPSHOT] = "REPLACE INTO [lavish:snapshots] SELECT ?, ?, last, ? FROM [lavish:generation]",
    [PUT_LINKS] = "UPDATE [lavish:snapshots] SET links = ? WHERE wrapper = ?",
    [PUT_SHARE] = "INSERT INTO [lavish:documents] VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
    [PUT_UNREADABLE] = "INSERT INTO [lavish:unreadable] VALUES (?, ?, ?, ?, ?, ?)",
    [PUT_FIT] = "REPLACE INTO [lavish:fits] VALUES (?, ?, ?, ?, ?, ?, ?)",
    [DROP_SNAPSHOT] = "DELETE FROM [lavish:snapshots] WHERE wrapper = ?",
    [DROP_SHARE] = "DELETE FROM [lavish:documents] WHERE serial = ?",
    [DROP_SHARES] = "DELETE FROM [lavish:documents] WHERE wrapper = ?",
    [DROP_UNREADABLE] = "DELETE FROM [lavish:unreadable] WHERE serial = ?",
    [DROP_ALL_UNREADABLE] =
        "DELETE FROM [lavish:unreadable] WHERE serial IN (SELECT serial FROM [lavish:documents] WHERE wrapper = ?)",
    [DROP_FIT] = "DELETE FROM [lavish:fits] WHERE wrapper = ? AND location = ?",
};

struct LavLedger {
    LavArena *arena;
    sqlite3 *db;
    sqlite3_stmt *statements[STATEMENT_COUNT]; /* prepared on first use */
};

/* Running statements */

#define NUMBER(value) ((LavValue){.kind = LAV_VALUE_INTEGER, .integer = (int64_t)(value)})
#define TEXT(text) ((LavValue){.kind = LAV_VALUE_TEXT, .bytes = lav_str(text)})
#define WITH(...) ((const LavValue[]){__VA_ARGS__})

typedef LavStatus RowReader(LavLedger *ledger, sqlite3_stmt *row, void *context, LavError **err);

/* `values` has one for each parameter. */
static LavStatus query(LavLedger *ledger, Statement which, const LavValue *values, RowReader *reader, void *context,
                       LavError **err) {
    if (!ledger->statements[which]) LAV_TRY(lav_db_prepare(ledger->db, sql[which], &ledger->statements[which], err));
    sqlite3_stmt *statement = ledger->statements[which];
    for (int i = 0; values && i < sqlite3_bind_parameter_count(statement); i++)
        lav_db_bind(statement, i + 1, values[i]);
    LavStatus st = LAV_OK;
    for (bool has_row = true; st == LAV_OK && has_row;) {
        st = lav_db_step(statement, &has_row, err);
        if (has_row && reader) st = reader(ledger, statement, context, err);
    }
    sqlite3_reset(statement);
    return st;
}

static LavStatus change(LavLedger *ledger, Statement which, const LavValue *values, LavError **err) {
    return query(ledger, which, values, NULL, NULL, err);
}

static const char *column_text(LavLedger *ledger, sqlite3_stmt *row, int column) {
    const char *text = lav_strdup(ledger->arena, (const char *)sqlite3_column_text(row, column));
    if (!text) lav_arena_fail(ledger->arena);
    return text;
}

static LavStatus read_number(LavLedger *ledger, sqlite3_stmt *row, void *number, LavError **err) {
    (void)ledger, (void)err;
    *(int64_t *)number = sqlite3_column_int64(row, 0);
    return LAV_OK;
}

static LavStatus read_text(LavLedger *ledger, sqlite3_stmt *row, void *texts, LavError **err) {
    LAV_PUSH(ledger->arena, (LavTexts *)texts, column_text(ledger, row, 0));
    return lav_arena_status(ledger->arena, err);
}

static void finalize_all(void *object) {
    LavLedger *ledger = object;
    for (size_t i = 0; i < STATEMENT_COUNT; i++) sqlite3_finalize(ledger->statements[i]);
}

LavStatus lav_ledger_open(LavArena *arena, LavCache *cache, LavLedger **out, LavError **err) {
    *out = NULL;
    LavLedger *ledger = LAV_NEW(arena, LavLedger);
    if (!ledger || !lav_arena_own(arena, ledger, finalize_all)) return lav_fail_nomem(err);
    ledger->arena = arena;
    ledger->db = lav_cache_db(cache);
    int64_t exists = false;
    LAV_TRY(query(ledger, FIND_LEDGER, WITH(TEXT("lavish:snapshots")), read_number, &exists, err));
    if (!exists && !lav_cache_is_writer(cache)) return LAV_OK;
    *out = ledger;
    return exists ? LAV_OK : lav_db_exec(ledger->db, schema, err);
}

/* Accounts */

/* Relations count too, because they decide which lists of keys are multiplied out. */
uint64_t lav_snapshot_fingerprint(const LavWrapper *wrapper) {
    uint64_t hash = lav_hash_number(wrapper->fingerprint, sizeof(LavColumnFacts));
    LAV_EACH (quad, wrapper->quads)
        if (quad->object->kind == LAV_MAKER_NODE)
            hash = lav_hash_number(lav_hash_number(hash, quad->subject->column), quad->object->column);
    return hash;
}

typedef struct {
    const LavWrapper *wrapper;
    LavAccount *account;
    LavShare share; /* the one being read */
} Reading;

static LavStatus read_unreadable(LavLedger *ledger, sqlite3_stmt *row, void *context, LavError **err) {
    Reading *reading = context;
    size_t index = (size_t)sqlite3_column_int64(row, 0), count = reading->wrapper->attributes.count;
    if (index > count) return lav_db_damaged(ledger->db, "an unknown attribute", err);
    const LavAttribute *attribute = index < count ? reading->wrapper->attributes.items[index] : NULL;
    LavWhere where = {.file = column_text(ledger, row, 4), .line = (unsigned)sqlite3_column_int64(row, 2)};
    LAV_PUSH(ledger->arena, &reading->share.unreadable,
             (LavUnreadable){attribute, (uint64_t)sqlite3_column_int64(row, 1), where, column_text(ledger, row, 3)});
    return lav_arena_status(ledger->arena, err);
}

static LavStatus read_share(LavLedger *ledger, sqlite3_stmt *row, void *context, LavError **err) {
    Reading *reading = context;
    const void *facts = sqlite3_column_blob(row, 6);
    size_t facts_size = (size_t)sqlite3_column_bytes(row, 6);
    if (facts_size != reading->wrapper->columns.count * sizeof(LavColumnFacts))
        return lav_db_damaged(ledger->db, "facts about other columns", err);
    reading->share = (LavShare){.serial = sqlite3_column_int64(row, 0),
                                .location = column_text(ledger, row, 1),
                                .stamp = (uint64_t)sqlite3_column_int64(row, 2),
                                .first_row = sqlite3_column_int64(row, 3),
                                .rows = sqlite3_column_int64(row, 4),
                                .flat = sqlite3_column_int(row, 5),
                                .columns = lav_memdup(ledger->arena, facts, facts_size)};
    LAV_TRY(query(ledger, GET_UNREADABLE, WITH(NUMBER(reading->share.serial)), read_unreadable, reading, err));
    LAV_PUSH(ledger->arena, &reading->account->shares, reading->share);
    return lav_arena_status(ledger->arena, err);
}

static LavStatus read_account(LavLedger *ledger, sqlite3_stmt *row, void *account, LavError **err) {
    (void)ledger, (void)err;
    *(LavAccount *)account = (LavAccount){.exists = true,
                                          .generation = (uint64_t)sqlite3_column_int64(row, 0),
                                          .link_digest = (uint64_t)sqlite3_column_int64(row, 1)};
    return LAV_OK;
}

LavStatus lav_ledger_account(LavLedger *ledger, const LavWrapper *wrapper, LavAccount *out, LavError **err) {
    const LavValue *key = WITH(TEXT(wrapper->table), NUMBER(lav_snapshot_fingerprint(wrapper)));
    *out = (LavAccount){0};
    LAV_TRY(query(ledger, GET_SNAPSHOT, key, read_account, out, err));
    if (!out->exists) return LAV_OK;
    return query(ledger, GET_SHARES, key, read_share, &(Reading){.wrapper = wrapper, .account = out}, err);
}

/* The counter alone would give a number again after a rollback, or in a cache that was made anew. */
LavStatus lav_ledger_new_generation(LavLedger *ledger, const LavWrapper *wrapper, LavError **err) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    LAV_TRY(change(ledger, NEXT_GENERATION, WITH(NUMBER(now.tv_sec * INT64_C(1000000000) + now.tv_nsec)), err));
    return change(ledger, PUT_SNAPSHOT,
                  WITH(TEXT(wrapper->table), NUMBER(lav_snapshot_fingerprint(wrapper)), NUMBER(wrapper->link_digest)),
                  err);
}

LavStatus lav_ledger_note_links(LavLedger *ledger, const LavWrapper *wrapper, LavError **err) {
    return change(ledger, PUT_LINKS, WITH(NUMBER(wrapper->link_digest), TEXT(wrapper->table)), err);
}

LavStatus lav_ledger_next_serial(LavLedger *ledger, int64_t *out, LavError **err) {
    return query(ledger, GET_SERIAL, NULL, read_number, out, err);
}

LavStatus lav_ledger_add_share(LavLedger *ledger, const LavWrapper *wrapper, const LavShare *share, LavError **err) {
    LavValue facts = {.kind = LAV_VALUE_BLOB,
                      .bytes = {(const char *)share->columns, wrapper->columns.count * sizeof *share->columns}};
    LAV_EACH (lost, share->unreadable) {
        size_t attribute = LAV_INDEX_OF(wrapper->attributes, lost.attribute); /* their count for none */
        LAV_TRY(change(ledger, PUT_UNREADABLE,
                       WITH(NUMBER(share->serial), NUMBER(attribute), NUMBER(lost.count), TEXT(lost.where.file),
                            NUMBER(lost.where.line), TEXT(lost.example)),
                       err));
    }
    return change(ledger, PUT_SHARE,
                  WITH(NUMBER(share->serial), TEXT(wrapper->table), TEXT(share->location), NUMBER(share->stamp),
                       NUMBER(share->first_row), NUMBER(share->rows), NUMBER(share->flat), facts),
                  err);
}

LavStatus lav_ledger_remove_share(LavLedger *ledger, const LavShare *share, LavError **err) {
    LAV_TRY(change(ledger, DROP_UNREADABLE, WITH(NUMBER(share->serial)), err));
    return change(ledger, DROP_SHARE, WITH(NUMBER(share->serial)), err);
}

LavStatus lav_ledger_remove_account(LavLedger *ledger, const char *table, LavError **err) {
    LAV_TRY(change(ledger, DROP_ALL_UNREADABLE, WITH(TEXT(table)), err));
    LAV_TRY(change(ledger, DROP_SHARES, WITH(TEXT(table)), err));
    return change(ledger, DROP_SNAPSHOT, WITH(TEXT(table)), err);
}

LavStatus lav_ledger_tables(LavLedger *ledger, LavTexts *out, LavError **err) {
    return query(ledger, GET_TABLES, NULL, read_text, out, err);
}

/* Fits */

typedef struct {
    bool known;
    LavFit fit;
} Answer;

static LavStatus read_fit(LavLedger *ledger, sqlite3_stmt *row, void *answer, LavError **err) {
    (void)ledger, (void)err;
    *(Answer *)answer = (Answer){true,
                                 {sqlite3_column_int(row, 0), (size_t)sqlite3_column_int64(row, 1),
                                  (LavHeader)sqlite3_column_int(row, 2), sqlite3_column_int(row, 3)}};
    return LAV_OK;
}

LavStatus lav_ledger_fit(LavLedger *ledger, const char *table, const char *location, uint64_t question, bool *known,
                         LavFit *out, LavError **err) {
    Answer answer = {0};
    LAV_TRY(query(ledger, GET_FIT, WITH(TEXT(table), TEXT(location), NUMBER(question)), read_fit, &answer, err));
    *known = answer.known;
    *out = answer.fit;
    return LAV_OK;
}

LavStatus lav_ledger_add_fit(LavLedger *ledger, const char *table, const char *location, uint64_t question, LavFit fit,
                             LavError **err) {
    return change(ledger, PUT_FIT,
                  WITH(TEXT(table), TEXT(location), NUMBER(question), NUMBER(fit.fits), NUMBER(fit.found),
                       NUMBER(fit.stray), NUMBER(fit.has_tables)),
                  err);
}

LavStatus lav_ledger_prune_fits(LavLedger *ledger, const char *table, const LavMap *kept, LavError **err) {
    LavTexts locations = {0};
    LAV_TRY(query(ledger, GET_FITTED, WITH(TEXT(table)), read_text, &locations, err));
    LAV_EACH (location, locations)
        if (!lav_map_get(kept, lav_str(location)))
            LAV_TRY(change(ledger, DROP_FIT, WITH(TEXT(table), TEXT(location)), err));
    return LAV_OK;
}

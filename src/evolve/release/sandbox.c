#include "evolve/release/sandbox.h"

#include "base/file.h"
#include "catalog/folder.h"
#include "engine/load/fill.h"
#include "engine/load/naming.h"

const char *lav_sql_about(LavArena *arena, const char *before, const LavWrapper *wrapper, const char *after) {
    LavBuf sql = {0};
    lav_db_name(&sql, before, wrapper->table);
    lav_buf_puts(&sql, after);
    return lav_buf_finish(&sql, arena);
}

/* Opening */

static void close_cache(void *cache) {
    lav_cache_close(cache);
}

/* Blank nodes are numbered by their documents' serials, so a borrowed one keeps its own, and ours start above. */
static LavStatus reserve_serials(LavSandbox *sandbox, LavError **err) {
    static const LavWrapper nobody = {.table = "lavish:lent"};
    LavShare last = {.location = ""};
    LAV_TRY(lav_ledger_next_serial(sandbox->lent, &last.serial, err));
    return lav_ledger_add_share(sandbox->ledger, &nobody, &last, err);
}

LavStatus lav_sandbox_open(LavArena *arena, const char *root, const LavMonitor *monitor, LavSandbox *out,
                           LavError **err) {
    const char *path = lav_path_join(arena, root, ".lavish/cache/" LAV_CACHE_FILE);
    *out = (LavSandbox){.arena = arena};
    LAV_TRY(lav_cache_open_scratch(monitor, &out->cache, err));
    if (!lav_arena_own(arena, out->cache, close_cache) || !path) return lav_fail_nomem(err);
    LAV_TRY(lav_cache_write(out->cache, err));
    LAV_TRY(lav_ledger_open(arena, out->cache, &out->ledger, err));
    if (!lav_is_file(path)) return LAV_OK;
    LAV_TRY(lav_cache_open(root, monitor, &out->lender, err));
    if (!lav_arena_own(arena, out->lender, close_cache)) return lav_fail_nomem(err);
    LAV_TRY(lav_ledger_open(arena, out->lender, &out->lent, err));
    return out->lent ? reserve_serials(out, err) : LAV_OK;
}

LavStatus lav_sandbox_assign(LavSandbox *sandbox, LavAssignJob job, LavAssignment *out, LavError **err) {
    if (sandbox->lent) {
        LavError *faults = NULL;
        job.ledger = sandbox->lent;
        job.only_looks = true;
        LavStatus st = lav_assign(sandbox->arena, &job, out, &faults);
        if (!out->undecided) return lav_error_append(err, faults), st;
        lav_error_free(faults);
    }
    job.ledger = sandbox->ledger;
    job.only_looks = false;
    LAV_TRY(lav_cache_write(sandbox->cache, err));
    return lav_assign(sandbox->arena, &job, out, err);
}

/* Tables */

static LavStatus start_table(LavSandbox *sandbox, const LavWrapper *wrapper, LavError **err) {
    LavBuf sql = {0};
    LAV_TRY(lav_ledger_remove_account(sandbox->ledger, wrapper->table, err));
    lav_db_name(&sql, "DROP TABLE IF EXISTS ", wrapper->table);
    lav_db_name(&sql, "; CREATE TABLE ", wrapper->table);
    LAV_EACH (column, wrapper->columns) {
        lav_db_name(&sql, column_index ? ", " : " (", column.name);
        lav_buf_printf(&sql, " %s", lav_db_type(column.datatype.type));
    }
    lav_buf_putc(&sql, ')');
    return lav_db_run(lav_cache_db(sandbox->cache), &sql, err);
}

#define IN_SHARE " WHERE rowid >= ?1 AND rowid < ?1 + ?2"

static LavStatus prepare_for_share(LavCache *cache, const char *sql, const LavShare *share, sqlite3_stmt **out,
                                   LavError **err) {
    LAV_TRY(lav_db_prepare(lav_cache_db(cache), sql, out, err));
    sqlite3_bind_int64(*out, 1, share->first_row);
    sqlite3_bind_int64(*out, 2, share->rows);
    return LAV_OK;
}

static LavStatus give_up(LavSandbox *sandbox, const LavWrapper *wrapper, const LavShare *share, LavError **err) {
    sqlite3_stmt *deletion;
    const char *sql = lav_sql_about(sandbox->arena, "DELETE FROM ", wrapper, IN_SHARE);
    LAV_TRY(prepare_for_share(sandbox->cache, sql, share, &deletion, err));
    LavStatus st = lav_db_step(deletion, NULL, err);
    sqlite3_finalize(deletion);
    return st == LAV_OK ? lav_ledger_remove_share(sandbox->ledger, share, err) : st;
}

static LavStatus copy_rows(sqlite3_stmt *from, sqlite3_stmt *to, LavError **err) {
    for (bool found;; sqlite3_reset(to)) {
        LAV_TRY(lav_db_step(from, &found, err));
        if (!found) return LAV_OK;
        for (int i = 0; i < sqlite3_column_count(from); i++)
            lav_db_bind(to, i + 1, lav_db_value(sqlite3_column_value(from, i)));
        LAV_TRY(lav_db_step(to, NULL, err));
    }
}

static LavStatus borrow(LavSandbox *sandbox, const LavWrapper *wrapper, LavShare share, LavError **err) {
    sqlite3 *db = lav_cache_db(sandbox->cache);
    sqlite3_stmt *from = NULL, *to = NULL;
    LavBuf insertion = {0};
    lav_db_name(&insertion, "INSERT INTO ", wrapper->table);
    for (size_t i = 0; i < wrapper->columns.count; i++) lav_buf_puts(&insertion, i ? ", ?" : " VALUES (?");
    lav_buf_putc(&insertion, ')');
    LAV_TRY(lav_db_prepare(db, lav_buf_finish(&insertion, sandbox->arena), &to, err));
    const char *selection = lav_sql_about(sandbox->arena, "SELECT * FROM ", wrapper, IN_SHARE);
    LavStatus st = prepare_for_share(sandbox->lender, selection, &share, &from, err);
    if (st == LAV_OK) st = copy_rows(from, to, err);
    sqlite3_finalize(from);
    sqlite3_finalize(to);
    share.first_row = sqlite3_last_insert_rowid(db) + 1 - share.rows;
    return st == LAV_OK ? lav_ledger_add_share(sandbox->ledger, wrapper, &share, err) : st;
}

/* Snapshots */

/* Takes the documents that have a share out of `*documents`, and lists the shares that are and are not among them. */
typedef struct {
    LAV_VEC(LavShare) wanted, unwanted;
} Shares;

static Shares take_shares(LavArena *arena, const LavAccount *account, LavDocuments *documents) {
    Shares shares = {0};
    LavMap asked = {0}, found = {0};
    LavDocuments rest = {0};
    LAV_EACH (document, *documents)
        lav_map_put(arena, &asked, lav_str(document.location), &documents->items[document_index]);
    LAV_EACH (share, account->shares) {
        const LavDocument *document = lav_map_get(&asked, lav_str(share.location));
        if (document && document->stamp == share.stamp) {
            LAV_PUSH(arena, &shares.wanted, share);
            lav_map_put(arena, &found, lav_str(share.location), document);
        } else {
            LAV_PUSH(arena, &shares.unwanted, share);
        }
    }
    LAV_EACH (document, *documents)
        if (!lav_map_get(&found, lav_str(document.location))) LAV_PUSH(arena, &rest, document);
    *documents = rest;
    return shares;
}

static LavStatus describe(LavSandbox *sandbox, const LavWrapper *wrapper, LavSnapshot *out, LavError **err) {
    LavAccount account;
    LAV_TRY(lav_ledger_account(sandbox->ledger, wrapper, &account, err));
    return lav_account_describe(sandbox->arena, wrapper, &account, out, err);
}

static LavStatus bring_in(LavSandbox *sandbox, const LavWrapper *wrapper, LavDocuments documents, bool relinks,
                          LavError **err) {
    LavAccount lent = {0};
    int64_t rows;
    if (sandbox->lent) LAV_TRY(lav_ledger_account(sandbox->lent, wrapper, &lent, err));
    Shares shares = take_shares(sandbox->arena, &lent, &documents);
    LAV_TRY(lav_arena_status(sandbox->arena, err));
    LAV_EACH (share, shares.wanted) LAV_TRY(borrow(sandbox, wrapper, share, err));
    if (relinks || (shares.wanted.count && lent.link_digest != wrapper->link_digest))
        LAV_TRY(lav_relink(sandbox->cache, wrapper, &rows, err));
    LAV_TRY(lav_fill(sandbox->cache, sandbox->ledger, wrapper, documents, &rows, err));
    return lav_ledger_new_generation(sandbox->ledger, wrapper, err);
}

static LavStatus hold(LavSandbox *sandbox, const LavWrapper *wrapper, LavDocuments documents, LavError **err) {
    LavAccount own;
    LAV_TRY(lav_ledger_account(sandbox->ledger, wrapper, &own, err));
    Shares shares = take_shares(sandbox->arena, &own, &documents);
    LAV_TRY(lav_arena_status(sandbox->arena, err));
    bool relinks = shares.wanted.count && own.link_digest != wrapper->link_digest;
    if (own.exists && !shares.unwanted.count && !documents.count && !relinks) return LAV_OK;
    if (!shares.wanted.count) {
        LAV_TRY(start_table(sandbox, wrapper, err));
    } else {
        LAV_EACH (share, shares.unwanted) LAV_TRY(give_up(sandbox, wrapper, &share, err));
    }
    return bring_in(sandbox, wrapper, documents, relinks, err);
}

LavStatus lav_sandbox_hold(LavSandbox *sandbox, const LavWrapper *wrapper, LavDocuments documents, LavSnapshot *out,
                           LavError **err) {
    LAV_TRY(lav_cache_write(sandbox->cache, err));
    LAV_TRY(lav_cache_begin_change(sandbox->cache, err));
    LAV_TRY(lav_cache_end_change(sandbox->cache, hold(sandbox, wrapper, documents, err), err));
    return describe(sandbox, wrapper, out, err);
}

LavStatus lav_sandbox_join(LavSandbox *sandbox, const LavWrapper *wrapper, LavJoinInputs inputs, LavSnapshot *out,
                           LavError **err) {
    LAV_TRY(lav_cache_write(sandbox->cache, err));
    LAV_TRY(start_table(sandbox, wrapper, err));
    LAV_TRY(lav_fill_join(sandbox->arena, sandbox->cache, sandbox->ledger, wrapper, inputs, err));
    LAV_TRY(lav_ledger_new_generation(sandbox->ledger, wrapper, err));
    return describe(sandbox, wrapper, out, err);
}

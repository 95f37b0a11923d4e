#include "engine/load/snapshot.h"

#include <inttypes.h>

#include "engine/load/aside.h"
#include "engine/load/fill.h"
#include "engine/load/join.h"
#include "engine/load/naming.h"
#include "engine/load/present.h"

typedef struct {
    LavArena *arena; /* for the work; the caller's gets only the results */
    LavCache *cache;
    const LavModel *model;
    LavWrappers wrappers, in_order; /* the second has the derived ones last */
    const LavFetched *fetched;
    LavSnapshot **out; /* by the wrappers' indexes in the model */
    LavArena *out_arena;
    LavLedger *ledger;
    LavAssignment assignment;
} Update;

/* How a snapshot differs from its documents. */
typedef struct {
    LavAccount account;
    LAV_VEC(const LavShare *) outdated;
    LavDocuments unread;
    bool has_other_links;
} Difference;

/* Tables */

static LavBuf sql_about(const char *start, const char *table) {
    LavBuf sql = {0};
    lav_db_name(&sql, start, table);
    return sql;
}

static LavStatus drop_snapshot(LavCache *cache, LavLedger *ledger, const char *table, LavError **err) {
    LavBuf sql = sql_about("DROP TABLE IF EXISTS ", table);
    LAV_TRY(lav_db_run(lav_cache_db(cache), &sql, err));
    return lav_ledger_remove_account(ledger, table, err);
}

static LavStatus create_table(LavCache *cache, const LavWrapper *wrapper, LavError **err) {
    size_t most = (size_t)sqlite3_limit(lav_cache_db(cache), SQLITE_LIMIT_COLUMN, -1);
    if (wrapper->columns.count > most)
        return lav_fail(
            err, LAV_ERR_UNSUPPORTED, wrapper->id.where,
            "Share them out among several wrappers with the same source and version, each with the key.",
            "%s has too many attributes: with its instances they take %zu columns, and a wrapper may have %zu",
            wrapper->id.name, wrapper->columns.count, most);
    LavBuf sql = sql_about("CREATE TABLE ", wrapper->table);
    LAV_EACH (column, wrapper->columns) {
        lav_db_name(&sql, column_index ? ", " : " (", column.name);
        lav_buf_printf(&sql, " %s", lav_db_type(column.datatype.type));
    }
    lav_buf_putc(&sql, ')');
    return lav_db_run(lav_cache_db(cache), &sql, err);
}

static LavStatus remove_share(Update *update, const LavWrapper *wrapper, const LavShare *share, LavError **err) {
    LavBuf sql = sql_about("DELETE FROM ", wrapper->table);
    lav_buf_printf(&sql, " WHERE rowid >= %" PRId64 " AND rowid < %" PRId64, share->first_row,
                   share->first_row + share->rows);
    LAV_TRY(lav_db_run(lav_cache_db(update->cache), &sql, err));
    return lav_ledger_remove_share(update->ledger, share, err);
}

/* One snapshot */

static LavSnapshot *snapshot_of(const Update *update, const LavWrapper *wrapper) {
    return update->out[wrapper->index];
}

static LavJoinInputs inputs_of(const Update *update, const LavJoin *join) {
    return (LavJoinInputs){&snapshot_of(update, join->child.wrapper)->facts,
                           &snapshot_of(update, join->parent.wrapper)->facts};
}

static LavStatus compare(Update *update, const LavWrapper *wrapper, bool force, Difference *out, LavError **err) {
    LavArena *arena = update->arena;
    *out = (Difference){0};
    LAV_TRY(lav_ledger_account(update->ledger, wrapper, &out->account, err));
    out->has_other_links = out->account.link_digest != wrapper->link_digest;
    LavShare *shares = out->account.shares.items;
    size_t count = out->account.shares.count;
    bool *current = LAV_NEW_ARRAY(arena, bool, count);
    if (!current) return lav_fail_nomem(err);
    LavMap by_location = {0};
    for (size_t i = 0; i < count; i++) lav_map_put(arena, &by_location, lav_str(shares[i].location), &shares[i]);

    LavDocuments documents = update->assignment.documents[wrapper->index];
    if (wrapper->join) LAV_PUSH(arena, &documents, lav_join_document(inputs_of(update, wrapper->join)));
    LAV_EACH (document, documents) {
        const LavShare *share = force ? NULL : lav_map_get(&by_location, lav_str(document.location));
        if (share && share->stamp == document.stamp) {
            current[share - shares] = true;
        } else {
            LAV_PUSH(arena, &out->unread, document);
        }
    }
    for (size_t i = 0; i < count; i++)
        if (!current[i]) LAV_PUSH(arena, &out->outdated, &shares[i]);
    return lav_arena_status(arena, err);
}

static bool is_current(const Difference *difference) {
    return difference->account.exists && !difference->outdated.count && !difference->unread.count &&
           !difference->has_other_links;
}

static LavStatus start_anew(Update *update, const LavWrapper *wrapper, LavError **err) {
    LAV_TRY(drop_snapshot(update->cache, update->ledger, wrapper->table, err));
    return create_table(update->cache, wrapper, err);
}

static LavStatus join_again(Update *update, const LavWrapper *wrapper, LavError **err) {
    LAV_TRY(start_anew(update, wrapper, err));
    LAV_TRY(
        lav_fill_join(update->arena, update->cache, update->ledger, wrapper, inputs_of(update, wrapper->join), err));
    return lav_ledger_new_generation(update->ledger, wrapper, err);
}

static LavStatus apply(Update *update, const LavWrapper *wrapper, const Difference *difference, LavError **err) {
    if (wrapper->join) return is_current(difference) ? LAV_OK : join_again(update, wrapper, err);
    int64_t removed = 0, relinked = 0, added;
    LAV_EACH (share, difference->outdated) removed += share->rows;
    /* Dropping a table is much faster than deleting all its rows. */
    bool anew =
        !difference->account.exists || (removed && difference->outdated.count == difference->account.shares.count);
    if (anew) {
        LAV_TRY(start_anew(update, wrapper, err));
    } else {
        LAV_EACH (share, difference->outdated) LAV_TRY(remove_share(update, wrapper, share, err));
        if (difference->has_other_links) LAV_TRY(lav_relink(update->cache, wrapper, &relinked, err));
    }
    LAV_TRY(lav_fill(update->cache, update->ledger, wrapper, difference->unread, &added, err));
    if (anew || removed || relinked || added) return lav_ledger_new_generation(update->ledger, wrapper, err);
    return difference->has_other_links ? lav_ledger_note_links(update->ledger, wrapper, err) : LAV_OK;
}

void lav_unreadables_add(LavArena *arena, LavUnreadables *all, LavUnreadable more) {
    for (size_t i = 0; i < all->count; i++) {
        if (all->items[i].attribute != more.attribute) continue;
        all->items[i].count += more.count;
        return;
    }
    more.where.file = lav_strdup(arena, more.where.file);
    more.example = lav_strdup(arena, more.example);
    LAV_PUSH(arena, all, more);
}

LavStatus lav_account_describe(LavArena *arena, const LavWrapper *wrapper, const LavAccount *account, LavSnapshot *out,
                               LavError **err) {
    LavColumnFacts *columns = lav_facts_of_nothing(arena, wrapper);
    if (!columns) return lav_fail_nomem(err);
    *out = (LavSnapshot){.wrapper = wrapper,
                         .facts = {.generation = account->generation, .flat = true, .columns = columns},
                         .documents = wrapper->join ? 0 : account->shares.count};
    LAV_EACH (share, account->shares) {
        out->facts.rows += (uint64_t)share.rows;
        out->facts.flat &= share.flat;
        for (size_t i = 0; i < wrapper->columns.count; i++) {
            columns[i].complete &= share.columns[i].complete;
            columns[i].regular &= share.columns[i].regular;
            columns[i].small &= share.columns[i].small;
            columns[i].keyed &= share.columns[i].keyed;
            columns[i].domain = lav_domain_union(columns[i].domain, share.columns[i].domain);
        }
        LAV_EACH (unreadable, share.unreadable) lav_unreadables_add(arena, &out->unreadable, unreadable);
    }
    return lav_arena_status(arena, err);
}

static LavStatus describe(Update *update, const LavWrapper *wrapper, const LavAccount *account, LavSnapshot *out,
                          LavError **err) {
    LavArena *arena = update->out_arena;
    LAV_TRY(lav_account_describe(arena, wrapper, account, out, err));
    LAV_EACH (stray, update->assignment.strays[wrapper->index]) {
        if (stray.is_blank && out->facts.rows) continue; /* among others it is a day without data */
        stray.location = lav_strdup(arena, stray.location);
        stray.loss = lav_strdup(arena, stray.loss);
        LAV_PUSH(arena, &out->strays, stray);
    }
    return lav_arena_status(arena, err);
}

/* All the snapshots */

static LavAssignJob job_of(const Update *update) {
    return (LavAssignJob){.model = update->model,
                          .asked = update->wrappers,
                          .monitor = lav_cache_monitor(update->cache),
                          .fetched = update->fetched,
                          .ledger = update->ledger,
                          .only_looks = !lav_cache_is_writer(update->cache)};
}

static LavStatus assign(Update *update, LavError **err) {
    LavAssignJob job = job_of(update);
    LavStatus st = lav_assign_present(update->arena, &job, &update->assignment, err);
    bool is_at_fault = st == LAV_ERR_DRIFT || st == LAV_ERR_SOURCE || st == LAV_ERR_IO;
    /* The snapshots stay, but the cache may be deleted before the fault is mended. */
    if (is_at_fault && !update->assignment.undecided)
        lav_set_aside(update->cache, &job, &update->assignment, LAV_ASIDE_UNREAD, NULL);
    return st;
}

/* The usual case, which writes nothing: describes the snapshots if all are current. */
static LavStatus check(Update *update, bool *current, LavError **err) {
    LAV_TRY(lav_ledger_open(update->arena, update->cache, &update->ledger, err));
    if (!update->ledger) return LAV_OK;
    LavError *faults = NULL;
    LavStatus st = assign(update, &faults);
    if (update->assignment.undecided) {
        lav_error_free(faults);
        return LAV_OK;
    }
    lav_error_append(err, faults);
    LAV_TRY(st);
    LAV_EACH (wrapper, update->in_order) {
        Difference difference;
        LAV_TRY(compare(update, wrapper, false, &difference, err));
        if (!is_current(&difference)) return LAV_OK;
        LAV_TRY(describe(update, wrapper, &difference.account, snapshot_of(update, wrapper), err));
    }
    *current = true;
    return LAV_OK;
}

/* Starts from the beginning, because both the cache and the documents may have changed while we waited to write. */
static LavStatus refresh(Update *update, bool force, LavError **err) {
    LAV_TRY(lav_ledger_open(update->arena, update->cache, &update->ledger, err));
    LAV_TRY(assign(update, err));
    LavAssignJob job = job_of(update);
    LAV_TRY(lav_set_aside(update->cache, &job, &update->assignment, LAV_ASIDE_TAKEN, err));
    LAV_EACH (wrapper, update->in_order) {
        Difference difference;
        LAV_TRY(compare(update, wrapper, force, &difference, err));
        LAV_TRY(apply(update, wrapper, &difference, err));
        LAV_TRY(lav_ledger_account(update->ledger, wrapper, &difference.account, err));
        LAV_TRY(describe(update, wrapper, &difference.account, snapshot_of(update, wrapper), err));
        if (!wrapper->join) snapshot_of(update, wrapper)->documents_read = difference.unread.count;
    }
    return LAV_OK;
}

static bool is_joined_from(const LavAccount *account, LavJoinInputs inputs) {
    return account->shares.count == 1 && account->shares.items[0].stamp == lav_join_document(inputs).stamp;
}

/* Describes the snapshots as they are, if each was made by its wrapper as that is now. */
static LavStatus describe_earlier(Update *update, bool *is_whole, LavError **err) {
    LAV_TRY(lav_ledger_open(update->arena, update->cache, &update->ledger, err));
    if (!update->ledger) return LAV_OK;
    LAV_EACH (wrapper, update->in_order) {
        LavAccount account;
        LAV_TRY(lav_ledger_account(update->ledger, wrapper, &account, err));
        if (!account.exists || account.link_digest != wrapper->link_digest) return LAV_OK;
        if (wrapper->join && !is_joined_from(&account, inputs_of(update, wrapper->join))) return LAV_OK;
        LAV_TRY(lav_account_describe(update->out_arena, wrapper, &account, snapshot_of(update, wrapper), err));
        snapshot_of(update, wrapper)->is_earlier = true;
    }
    *is_whole = true;
    return LAV_OK;
}

/* Looks again whenever another writer has committed meanwhile, who may well have done the work. */
static LavStatus do_without_writing(Update *update, bool *done, LavError **err) {
    enum { MOST_LOOKS = 4 };
    bool stale = true;
    for (int looks = 0; stale && looks < MOST_LOOKS; looks++) {
        LAV_TRY(check(update, done, err));
        if (*done) return LAV_OK;
        lav_arena_reset(update->arena);
        update->assignment = (LavAssignment){0};
        LAV_TRY(lav_cache_try_to_write(update->cache, 0, &stale, err));
        if (lav_cache_is_writer(update->cache)) return LAV_OK;
    }
    return describe_earlier(update, done, err);
}

static LavStatus run_update(Update *update, bool force, LavError **err) {
    bool done = false;
    if (!force && !lav_cache_is_writer(update->cache)) LAV_TRY(do_without_writing(update, &done, err));
    if (!done) {
        lav_arena_reset(update->arena);
        LAV_TRY(lav_cache_write(update->cache, err));
        LAV_TRY(lav_cache_begin_change(update->cache, err));
        LAV_TRY(lav_cache_end_change(update->cache, refresh(update, force, err), err));
    }
    lav_warn_of_overlaps(&update->assignment, lav_cache_monitor(update->cache));
    return LAV_OK;
}

LavStatus lav_snapshots_update(LavArena *arena, LavCache *cache, const LavModel *model, LavWrappers wrappers,
                               const LavFetched *fetched, bool force, LavSnapshot *out, LavError **err) {
    if (!wrappers.count) return LAV_OK;
    Update update = {.arena = lav_arena_new(),
                     .cache = cache,
                     .model = model,
                     .wrappers = wrappers,
                     .fetched = fetched,
                     .out = LAV_NEW_ARRAY(arena, LavSnapshot *, model->wrappers.count),
                     .out_arena = arena};
    for (size_t i = 0; update.out && i < wrappers.count; i++) update.out[wrappers.items[i]->index] = &out[i];
    LAV_EACH (wrapper, wrappers)
        if (!wrapper->join) LAV_PUSH(arena, &update.in_order, wrapper);
    LAV_EACH (wrapper, wrappers)
        if (wrapper->join) LAV_PUSH(arena, &update.in_order, wrapper);
    LavStatus st = update.arena && !lav_arena_failed(arena) ? run_update(&update, force, err) : lav_fail_nomem(err);
    lav_arena_free(update.arena);
    return st;
}

/* Sweeping */

static int compare_tables(const void *a, const void *b) {
    return sqlite3_stricmp(*(const char *const *)a, *(const char *const *)b);
}

static LavStatus find_orphans(LavArena *arena, LavLedger *ledger, const LavModel *model, LavTexts *out,
                              LavError **err) {
    LavTexts tables = {0};
    LAV_TRY(lav_ledger_tables(ledger, &tables, err));
    LavTexts present = {0};
    LAV_EACH (wrapper, model->wrappers) LAV_PUSH(arena, &present, wrapper->table);
    LAV_SORT(present, compare_tables);
    LAV_EACH (table, tables) {
        if (!present.count ||
            !bsearch((const void *)&table, (const void *)present.items, present.count, sizeof table, compare_tables))
            LAV_PUSH(arena, out, table);
    }
    return lav_arena_status(arena, err);
}

static LavStatus drop_orphans(LavCache *cache, LavLedger *ledger, LavTexts orphans, LavError **err) {
    LAV_EACH (table, orphans) {
        LAV_TRY(drop_snapshot(cache, ledger, table, err));
        LAV_TRY(lav_ledger_prune_fits(ledger, table, &(LavMap){0}, err));
    }
    return LAV_OK;
}

/* It does no harm if another writer has dropped them meanwhile. */
static LavStatus sweep(LavArena *arena, LavCache *cache, const LavModel *model, LavError **err) {
    LavLedger *ledger;
    LavTexts orphans = {0};
    LAV_TRY(lav_ledger_open(arena, cache, &ledger, err));
    if (ledger) LAV_TRY(find_orphans(arena, ledger, model, &orphans, err));
    if (!orphans.count) return LAV_OK;
    LAV_TRY(lav_cache_write(cache, err));
    LAV_TRY(lav_cache_begin_change(cache, err));
    return lav_cache_end_change(cache, drop_orphans(cache, ledger, orphans, err), err);
}

LavStatus lav_snapshots_sweep(LavCache *cache, const LavModel *model, LavError **err) {
    LavArena *arena = lav_arena_new();
    LavStatus st = arena ? sweep(arena, cache, model, err) : lav_fail_nomem(err);
    lav_arena_free(arena);
    return st;
}

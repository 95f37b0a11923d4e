#include "unit/plan/stand_in.h"

#include "unit/unit.h"

static LavStatus next_row(LavCursor *cursor, const LavValue **row, LavError **err) {
    StandIn *self = (StandIn *)((char *)cursor - offsetof(StandIn, cursor));
    bool found;
    if (self->dies_after && self->rows_given == self->dies_after)
        return lav_fail(err, LAV_ERR_SOURCE, LAV_NOWHERE, NULL, "%s has died", self->backend.name);
    LAV_TRY(lav_db_step(self->statement, &found, err));
    for (int i = 0; found && i < sqlite3_column_count(self->statement); i++)
        self->row[i] = lav_db_value(sqlite3_column_value(self->statement, i));
    self->rows_given += found;
    *row = found ? self->row : NULL;
    return LAV_OK;
}

static LavStatus run(LavBackend *backend, const char *sql, LavDomains columns, LavCursor **out, LavError **err) {
    StandIn *self = (StandIn *)backend;
    sqlite3_finalize(self->statement);
    self->statements++;
    *out = &self->cursor;
    LAV_TRY(lav_db_prepare(self->db, sql, &self->statement, err));
    ck_assert_int_eq(sqlite3_column_count(self->statement), columns.count);
    return LAV_OK;
}

static LavStatus insert(StandIn *self, const char *table, int width, const LavValue *row, LavError **err) {
    LavBuf sql = {0};
    lav_buf_printf(&sql, "INSERT INTO %s VALUES (", table);
    for (int i = 0; i < width; i++) {
        lav_dialect_sqlite.literal(&sql, row[i]);
        lav_buf_putc(&sql, i + 1 < width ? ',' : ')');
    }
    return lav_db_run(self->db, &sql, err);
}

static LavStatus receive(LavBackend *backend, const LavShipment *shipment, const char **spelling, LavError **err) {
    static const char *const names[] = {"sent1", "sent2", "sent3", "sent4", "sent5", "sent6", "sent7", "sent8"};
    StandIn *self = (StandIn *)backend;
    ck_assert_uint_lt(self->shipments, LAV_COUNT(names));
    LavBuf sql = {0};
    int width = 0;
    lav_buf_printf(&sql, "CREATE TEMP TABLE %s", *spelling = names[self->shipments++]);
    LAV_EACH (column, shipment->table->columns)
        if (shipment->wanted[column_index]) lav_db_name(&sql, width++ ? ", " : " (", column.name);
    lav_buf_putc(&sql, ')');
    LAV_TRY(lav_db_run(self->db, &sql, err));
    for (size_t count = 1;; count++) {
        const LavValue *row;
        LAV_TRY(shipment->rows->next(shipment->rows, &row, err));
        if (!row) return LAV_OK;
        if (self->largest_taken && count > self->largest_taken) return *spelling = NULL, LAV_OK;
        LAV_TRY(insert(self, *spelling, width, row, err));
        self->rows_taken++;
    }
}

static void close_stand_in(void *object) {
    StandIn *self = object;
    sqlite3_finalize(self->statement);
    sqlite3_close(self->db);
}

LavStatus stand_in_open(LavArena *keeper, StandIn *self, const char *name, LavCache *cache, LavError **err) {
    *self = (StandIn){{name, &lav_dialect_duckdb, 1000000, .receive = receive, .run = run},
                      {next_row},
                      self->table,
                      self->dies_after,
                      .largest_taken = self->largest_taken};
    ck_assert_int_eq(sqlite3_open(lav_cache_path(cache), &self->db), SQLITE_OK);
    return lav_arena_own(keeper, self, close_stand_in) ? LAV_OK : lav_fail_nomem(err);
}

#include "engine/run/show.h"

#include "engine/sql/sql.h"

typedef LavStatus Shower(const LavModel *model, LavPrepared *prepared, LavBuf *out, LavError **err);

static LavStatus write_plan(const LavModel *model, LavPrepared *prepared, LavBuf *out, LavError **err) {
    (void)model, (void)err;
    lav_rel_write(out, prepared->plan.root);
    lav_buf_putc(out, '\n');
    return LAV_OK;
}

static LavStatus write_script(const LavModel *model, LavPrepared *prepared, LavBuf *out, LavError **err) {
    const LavDialect *dialect = &lav_dialect_sqlite;
    LavSql sql;
    LAV_TRY(lav_sql_write(&prepared->plan.builder, prepared->plan.root, dialect, LAV_SQL_TO_READ, &sql, err));
    if (prepared->cache && model->root) {
        lav_buf_puts(out, "ATTACH ");
        dialect->literal(out, (LavValue){LAV_VALUE_TEXT, .bytes = lav_str(lav_cache_path(prepared->cache))});
        lav_buf_puts(out, " AS cache;\n");
    }
    if (sql.calls.count) lav_buf_puts(out, "-- Only Lavish has these functions, which compute as SPARQL does:\n");
    LAV_EACH (call, sql.calls) {
        lav_buf_printf(out, "--   " LAV_SQL_FUNCTION ": ", call_index + 1);
        lav_buf_put_line(out, call->label);
    }
    if (prepared->plan.provenance) {
        lav_buf_puts(out, "-- The provenance lists wrappers by number, perhaps more than once:\n");
        LAV_EACH (wrapper, model->wrappers) {
            lav_buf_printf(out, "--   %zu: ", wrapper->index);
            lav_buf_put_line(out, wrapper->id.name);
        }
    }
    lav_buf_printf(out, "%s;\n", sql.text);
    return LAV_OK;
}

static LavStatus show(const LavRequest *request, Shower *write, LavBuf *out, LavError **err) {
    LavPrepared prepared;
    LavArena *arena = lav_arena_new();
    LavStatus st = arena ? lav_prepare_to_show(arena, request, &prepared, err) : lav_fail_nomem(err);
    if (st == LAV_OK) st = write(request->model, &prepared, out, err);
    lav_arena_free(arena);
    return st;
}

LavStatus lav_show_plan(const LavRequest *request, LavBuf *out, LavError **err) {
    return show(request, write_plan, out, err);
}

LavStatus lav_show_sql(const LavRequest *request, LavBuf *out, LavError **err) {
    return show(request, write_script, out, err);
}

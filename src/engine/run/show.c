#include "engine/run/show.h"

#include "engine/sql/sql.h"

typedef struct {
    const LavModel *model;
    LavPrepared prepared;
    LavBuf *out;
} Showing;

typedef struct {
    const char *comment; /* starts a line that is one */
    void (*begin)(const Showing *showing);
    LavStatus (*write)(Showing *showing, const LavFragment *fragment, LavError **err);
} Form;

/* Plans */

static LavStatus write_plan(Showing *s, const LavFragment *fragment, LavError **err) {
    (void)err;
    lav_rel_write(s->out, fragment->root);
    lav_buf_putc(s->out, '\n');
    return LAV_OK;
}

/* SQL */

static void attach_cache(const Showing *s) {
    bool is_read = false;
    LAV_EACH (fragment, s->prepared.fragments) is_read |= !fragment->backend && !fragment->is_whole_table;
    if (!is_read || !s->prepared.cache || !s->model->root) return;
    lav_buf_puts(s->out, "ATTACH ");
    lav_dialect_sqlite.literal(s->out, (LavValue){LAV_VALUE_TEXT, .bytes = lav_str(lav_cache_path(s->prepared.cache))});
    lav_buf_puts(s->out, " AS cache;\n");
}

static LavStatus write_statement(Showing *s, const LavFragment *fragment, LavError **err) {
    LavBuf *out = s->out;
    LavFragments all = s->prepared.fragments;
    const LavDialect *dialect = fragment->backend ? fragment->backend->dialect : &lav_dialect_sqlite;
    LavSql sql;
    LAV_TRY(lav_sql_write(&s->prepared.plan.builder, fragment->root, dialect, LAV_SQL_TO_READ, &sql, err));
    if (sql.calls.count) lav_buf_puts(out, "-- Only Lavish has these functions, which compute as SPARQL does:\n");
    LAV_EACH (call, sql.calls) {
        lav_buf_printf(out, "--   " LAV_SQL_FUNCTION ": ", call_index + 1);
        lav_buf_put_line(out, call->label);
    }
    if (s->prepared.plan.provenance && fragment == all.items[all.count - 1]) {
        lav_buf_puts(out, "-- The provenance lists wrappers by number, perhaps more than once:\n");
        LAV_EACH (wrapper, s->model->wrappers) {
            lav_buf_printf(out, "--   %zu: ", wrapper->index);
            lav_buf_put_line(out, wrapper->id.name);
        }
    }
    lav_buf_printf(out, "%s;\n", sql.text);
    return LAV_OK;
}

/* Fragments */

static const char *name_of(const LavBackend *backend) {
    return backend ? backend->name : "SQLite";
}

static const char *heading(LavArena *arena, const LavFragment *fragment, bool is_last) {
    const LavStoredTable *table = &fragment->table;
    const char *from = name_of(fragment->backend), *to = name_of(table->backend);
    if (is_last) return LAV_PHRASE(arena, "the answer, on %s", from);
    if (fragment->is_whole_table) return LAV_PHRASE(arena, "%s is copied to %s", table->name, to);
    if (fragment->backend == table->backend) return LAV_PHRASE(arena, "%s, on %s, is stored", table->name, from);
    return LAV_PHRASE(arena, "%s, on %s, %s %s", table->name, from, fragment->is_streamed ? "streams to" : "is sent to",
                      to);
}

static void write_comment(LavBuf *out, const Form *form, const char *text) {
    lav_buf_puts(out, form->comment);
    lav_buf_put_line(out, text);
}

static LavStatus write_fragments(LavArena *arena, Showing *s, const Form *form, LavError **err) {
    LavFragments fragments = s->prepared.fragments;
    bool is_split = fragments.count > 1 || fragments.items[0]->backend;
    LAV_EACH (note, s->prepared.opening.notes) write_comment(s->out, form, note);
    if (form->begin) form->begin(s);
    LAV_EACH (fragment, fragments) {
        if (is_split) write_comment(s->out, form, heading(arena, fragment, fragment_index + 1 == fragments.count));
        if (!fragment->is_whole_table) LAV_TRY(form->write(s, fragment, err));
    }
    return lav_arena_status(arena, err);
}

static LavStatus show(const LavRequest *request, const Form *form, LavBuf *out, LavError **err) {
    Showing showing = {request->model, .out = out};
    LavArena *arena = lav_arena_new();
    LavStatus st = arena ? lav_prepare_to_show(arena, request, &showing.prepared, err) : lav_fail_nomem(err);
    if (st == LAV_OK) st = write_fragments(arena, &showing, form, err);
    lav_arena_free(arena);
    return st;
}

LavStatus lav_show_plan(const LavRequest *request, LavBuf *out, LavError **err) {
    return show(request, &(Form){"; ", NULL, write_plan}, out, err);
}

LavStatus lav_show_sql(const LavRequest *request, LavBuf *out, LavError **err) {
    return show(request, &(Form){"-- ", attach_cache, write_statement}, out, err);
}

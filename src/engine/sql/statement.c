/* Whole statements: the outermost, and those inside EXISTS. */
#include "engine/sql/block.h"

static void write_statement(LavSqlWriter *w, const LavSqlBlock *block, LavTexts list, const char *gap) {
    size_t start = w->text.length;
    LAV_EACH (subquery, w->subqueries) {
        if (subquery_index == 0) lav_buf_puts(&w->text, w->recurs ? "WITH RECURSIVE " : "WITH ");
        lav_buf_puts(&w->text, subquery);
        lav_buf_printf(&w->text, "%s%s", subquery_index + 1 < w->subqueries.count ? "," : "", gap);
    }
    bool apart = w->text.length - start > w->dialect->longest_with;
    if (apart) lav_buf_puts(&w->text, "SELECT * FROM (SELECT * FROM (");
    lav_sql_write_select(w, block, list, gap);
    if (!apart) return;
    lav_buf_puts(&w->text, ") ");
    w->dialect->slice(&w->text, -1, 0);
    lav_buf_putc(&w->text, ')');
}

void lav_sql_write_exists(LavSqlWriter *w, const LavRel *rel) {
    LavTexts around = w->subqueries;
    bool was_in_exists = w->in_exists, nested = w->nests;
    w->subqueries = (LavTexts){0};
    size_t outer_names = w->outer_names;
    w->outer_names = w->names;
    w->in_exists = true;
    w->nests = w->typing != NULL; /* PostgreSQL makes no join of an EXISTS that has a WITH */
    w->exists_count++;
    LavSqlBlock block = lav_sql_unordered_block(w, rel);
    lav_buf_puts(&w->text, "EXISTS (");
    write_statement(w, &block, (LavTexts){0}, " ");
    lav_buf_putc(&w->text, ')');
    w->subqueries = around;
    w->in_exists = was_in_exists;
    w->nests = nested;
    w->outer_names = outer_names;
}

static void write_root(LavSqlWriter *w, const LavRel *root) {
    if (lav_rel_is_empty(root)) {
        LavSqlBlock nothing = lav_sql_block_of(w, root);
        LavTexts all = {0};
        LAV_PUSH(w->arena, &all, "*");
        write_statement(w, &nothing, all, "\n");
        return;
    }
    LavSqlBlock block = lav_sql_block_of(w, root->distinct ? root : root->inputs.items[0]);
    LavTexts list = {0};
    LAV_EACH (def, root->defs) {
        const char *name = w->typing ? lav_sql_field_name(w, def.column->name, def_index) : def.column->name;
        size_t start = w->text.length;
        lav_buf_printf(&w->text, "%s AS ", lav_sql_value(w, root->distinct ? def.column : def.value));
        w->dialect->quote(&w->text, name);
        LAV_PUSH(w->arena, &list, lav_sql_cut(w, start));
    }
    write_statement(w, &block, list, "\n");
}

static void note_recursion(void *writer, const LavRel *rel) {
    ((LavSqlWriter *)writer)->recurs |= rel->kind == LAV_REL_RECURSIVE;
}

LavStatus lav_sql_write(LavBuilder *b, const LavRel *root, const LavDialect *dialect, LavSqlUse use, LavSql *out,
                        LavError **err) {
    *out = (LavSql){0};
    LavSqlWriter w = {.builder = b,
                      .arena = b->arena,
                      .dialect = dialect,
                      .typing = dialect->typing,
                      .domains.builder = b,
                      .use = use,
                      .recursion = "",
                      .sql = out,
                      .spellings = LAV_NEW_ARRAY(b->arena, LavSpelling, b->column_count + 1),
                      .used = lav_rel_used_columns(b, root)};
    if (w.typing) lav_domains_learn(&w.domains, root);
    LAV_TRY(lav_builder_status(b, err));
    if (w.typing) lav_rel_visit(root, note_recursion, &w);
    write_root(&w, root);
    out->text = lav_buf_finish(&w.text, b->arena);
    return lav_builder_status(b, err);
}

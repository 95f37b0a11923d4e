/* One table of a lake: its first rows, and the command that wraps it. */
#include <limits.h>
#include <unistd.h>

#include "api/confine.h"
#include "api/lake/search.h"
#include "base/file.h"
#include "base/identifier.h"
#include "base/json.h"
#include "base/words.h"
#include "engine/format/writer.h"
#include "lake/read/file.h"
#include "source/text/utf8.h"

/* The command */

/* A stranger has no folder of their own, and so is taken to be in the workspace. */
static const char *path_for_user(LavArena *arena, const LavLake *lake, const char *path) {
    char current[PATH_MAX];
    const char *whole = lav_path_join(arena, lake->place.root, path);
    bool is_stranger = lav_is_confined(lake->workspace);
    const char *start = is_stranger ? lav_workspace_root(lake->workspace) : getcwd(current, sizeof current);
    const char *way = start ? lav_path_relative(arena, start, whole) : whole;
    if (!way || (!is_stranger && lav_starts_with(way, "../../"))) return whole;
    return *way == '-' ? lav_format(arena, "./%s", way) : way;
}

static bool is_taken(const LavLake *lake, const char *name) {
    const LavModel *model = NULL;
    if (!lake->workspace || !*lav_workspace_root(lake->workspace) ||
        lav_workspace_model(lake->workspace, &model, NULL) != LAV_OK)
        return false;
    LAV_EACH (source, model->sources)
        if (lav_same_text(source->name, name)) return true;
    return false;
}

static bool has_namesake(const LavLake *lake, LavLakeEntry entry) {
    for (uint32_t table = 0; table < lake->manifest.entries.count; table++) {
        const char *other = lav_lake_entry(lake, table).name;
        if (lav_same_text(lav_path_base(other), lav_path_base(entry.name)) && !lav_same_text(other, entry.name))
            return true;
    }
    return false;
}

/* Under a name that is taken, it would be the next release of another source. */
static const char *source_name(LavArena *arena, const LavLake *lake, LavLakeEntry entry) {
    const char *file =
        lav_escape_non_utf8(arena, entry.member ? lav_path_join(arena, entry.path, entry.member) : entry.path, "");
    const char *stem = lav_or_empty(lav_path_stem(arena, file));
    if (file && has_namesake(lake, entry))
        stem = LAV_PHRASE(arena, "%.*s%s", (int)(lav_path_base(file) - file), file, stem);
    const char *wanted =
        lav_identifier(arena, entry.records ? LAV_PHRASE(arena, "%s %s", stem, entry.records) : stem, "found");
    const char *name = wanted;
    for (unsigned number = 2; name && is_taken(lake, name); number++) name = lav_format(arena, "%s_%u", wanted, number);
    return lav_or_empty(name);
}

static void add_option(LavArena *arena, LavBuf *line, const char *option, const char *value) {
    if (!value) return;
    if (lav_is_utf8(lav_str(value))) {
        lav_buf_printf(line, " %s %s", option, lav_or_empty(lav_shell_word(arena, value)));
        return;
    }
    value = lav_replaced(arena, lav_replaced(arena, value, "\\", "\\\\"), "'", "\\'");
    lav_buf_printf(line, " %s $'%s'", option, lav_or_empty(lav_escape_non_utf8(arena, value, "\\x")));
}

const char *lav_wrap_command(LavArena *arena, const LavLake *lake, uint32_t table) {
    LavLakeEntry entry = lav_lake_entry(lake, table);
    const char *source = source_name(arena, lake, entry);
    LavBuf line = {0};
    lav_buf_puts(&line, "lavish");
    add_option(arena, &line, "wrap", lav_or_empty(path_for_user(arena, lake, entry.path)));
    add_option(arena, &line, "--member", entry.member);
    add_option(arena, &line, "--records", entry.records);
    if (entry.facts.tolerance == LAV_TOLERATE_SHORT_ROWS) lav_buf_puts(&line, " --short-rows");
    if (entry.facts.tolerance == LAV_TOLERATE_QUOTES) lav_buf_puts(&line, " --quotes false");
    add_option(arena, &line, "--source", source);
    add_option(arena, &line, "-o", LAV_PHRASE(arena, "%s.trig", source));
    if (entry.facts.tolerance == LAV_TOLERATE_ANY_ROWS)
        lav_buf_puts(&line, " # untidy: it needs more options, or mending");
    return lav_buf_finish(&line, arena);
}

/* Rows */

typedef struct {
    LavRecordSink sink; /* first, so that a pointer to it is one to the whole */
    LavJsonPen *json;
    LavBuf cell;
    size_t width;
    uint64_t left;
} Preview;

static LavStatus put_row(LavRecordSink *sink, const LavRecord *record, LavError **err) {
    (void)err;
    Preview *p = (Preview *)sink;
    lav_json_begin(p->json, NULL, '[');
    for (const LavField *field = record->fields; field < record->fields + p->width; field++) {
        p->cell.length = 0;
        for (size_t i = 0; i < field->count; i++) {
            if (!field->values[i].length || lav_is_container(field, field->values[i])) continue;
            if (p->cell.length) lav_buf_puts(&p->cell, ", ");
            lav_buf_add(&p->cell, field->values[i]);
        }
        lav_json_put_str(p->json, NULL, p->cell.length ? lav_buf_str(&p->cell) : (LavStr){0});
    }
    lav_json_end(p->json, ']');
    return --p->left ? LAV_OK : LAV_ERR_INTERRUPTED;
}

/* The fields are those that the index has, so the file need not be surveyed. */
static LavStatus put_rows(LavArena *arena, const LavLake *lake, uint32_t table, Preview *p, LavError **err) {
    LavLakeEntry entry = lav_lake_entry(lake, table);
    LavSelection selection = {.records = entry.records, .surveyed = 1};
    LavDocument document;
    LAV_TRY(lav_lake_document(arena, lake, table, &document, err));
    LAV_TRY(lav_select_all(arena, &document, entry.facts.tolerance, NULL, &selection, err));
    selection.fields.count = 0;
    for (uint32_t i = 0; i < p->width; i++)
        LAV_PUSH(arena, &selection.fields, (LavFieldPath){lav_lake_column_name(lake, table, i), true, selection.where});
    LAV_TRY(lav_arena_status(arena, err));
    lav_json_begin(p->json, "sample", '[');
    LavStatus st = p->left ? lav_source_read(&document, &selection, &p->sink, err) : LAV_OK;
    lav_json_end(p->json, ']');
    if (p->cell.failed) return lav_fail_nomem(err);
    return st == LAV_ERR_INTERRUPTED && !p->left ? LAV_OK : st;
}

static void put_columns(const LavLake *lake, uint32_t table, LavJsonPen *json) {
    LavLakeColumns columns = lav_lake_columns_of(lake, table);
    lav_json_begin(json, "columns", '[');
    LAV_EACH (column, columns) {
        lav_json_begin(json, NULL, '{');
        lav_json_put_text(json, "name", columns.shard->data.names.items + column.name);
        lav_json_put_count(json, "distinct", columns.shard->data.sets.items[column.set].size);
        lav_json_put_flag(json, "numeric", lav_holds_numbers(column.holding));
        lav_json_end(json, '}');
    }
    lav_json_end(json, ']');
}

static LavStatus put_table(LavArena *arena, const LavLake *lake, const char *name, Preview *p, LavError **err) {
    uint32_t table;
    LAV_TRY(lav_lake_require_table(lake, arena, lav_or_empty(name), &table, err));
    LavLakeEntry entry = lav_lake_entry(lake, table);
    p->width = lav_lake_columns_of(lake, table).count;
    lav_json_begin(p->json, NULL, '{');
    lav_json_put_text(p->json, "table", entry.name);
    lav_json_put_count(p->json, "rows", entry.facts.rows);
    lav_json_put_text(p->json, "note", entry.note);
    lav_json_put_text(p->json, "command", lav_wrap_command(arena, lake, table));
    put_columns(lake, table, p->json);
    LAV_TRY(put_rows(arena, lake, table, p, err));
    lav_json_end(p->json, '}');
    return LAV_OK;
}

LavStatus lav_lake_preview_json(LavLake *lake, const char *table, uint64_t limit, FILE *out, LavError **err) {
    lav_api_begin(err);
    LavBuf text = {0};
    Preview p = {{put_row, lake->monitor}, &(LavJsonPen){.out = &text}, .left = limit};
    LavArena *arena = lav_arena_new();
    LavStatus st = arena ? put_table(arena, lake, table, &p, err) : lav_fail_nomem(err);
    lav_arena_free(arena);
    lav_buf_free(&p.cell);
    if (st == LAV_OK) st = lav_text_flush(&text, out, err);
    lav_buf_free(&text);
    return st;
}

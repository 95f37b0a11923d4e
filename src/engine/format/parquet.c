/* Parquet. A column's type is known only after the last row, so the rows first go to a temporary file as CSV. DuckDB
 * turns that into another, which is handed on piece by piece: nothing is written before all has gone well. */
#include <inttypes.h>
#include <sys/stat.h>

#include "base/descriptor.h"
#include "engine/format/parquet_types.h"
#include "engine/format/writer.h"
#include "source/hexadecimal.h"
#include "source/parquet/file.h"

enum { ROWS, RESULT, FILES };
enum { PIECE_SIZE = 1 << 16, LEAST_LINE_ROOM = 2 << 20 };

/* In the CSV, a line starts with a mark so that none is blank. Each column has a cell for a single value, and
 * one for a list. Each member of that is a comma and then its text in hexadecimal, or this for a gap. */
#define GAP "-"

typedef struct {
    LavColumnType type;
    bool has_lists;
} Column;

typedef struct {
    LavRows pieces; /* each with one cell of bytes */
    LavTerm piece;
    LavRows *rows;
    LavArena *arena, *scratch;
    LavDuckConnection *connection;
    Column *columns;
    int files[FILES];
    LavBuf text;
    uint64_t spooled, longest_line, sent, size;
} Parquet;

/* Spooling the rows */

static LavStr text_of(Parquet *p, Column *column, LavTerm term) {
    lav_column_type_add(&column->type, p->scratch, term);
    return term.type == LAV_TYPE_BLANK ? lav_str(lav_format(p->scratch, "_:%.*s", LAV_STR_ARGS(term.text))) : term.text;
}

static void add_list(Parquet *p, Column *column, LavCell list) {
    column->has_lists = true;
    lav_buf_putc(&p->text, '"');
    for (const LavTerm *member = list.values; member < list.values + list.count; member++) {
        lav_buf_putc(&p->text, ',');
        lav_buf_add(&p->text, member->type ? lav_hexadecimal(p->scratch, text_of(p, column, *member)) : LAV_STR(GAP));
    }
    lav_buf_putc(&p->text, '"');
}

static void add_line(Parquet *p) {
    size_t start = p->text.length;
    lav_arena_reset(p->scratch);
    lav_buf_putc(&p->text, '+');
    for (size_t i = 0; i < p->rows->width; i++) {
        LavCell cell = lav_rows_cell(p->rows, i);
        lav_buf_putc(&p->text, ',');
        if (!cell.list && cell.count && cell.values->type)
            lav_buf_quote(&p->text, text_of(p, &p->columns[i], *cell.values), '"');
        lav_buf_putc(&p->text, ',');
        if (cell.list) add_list(p, &p->columns[i], cell);
    }
    lav_buf_putc(&p->text, '\n');
    if (p->text.length - start > p->longest_line) p->longest_line = p->text.length - start;
}

static LavStatus flush(Parquet *p, LavError **err) {
    if (p->text.failed || lav_arena_failed(p->scratch)) return lav_fail_nomem(err);
    if (!lav_write_at(p->files[ROWS], (LavStr){p->text.data, p->text.length}, p->spooled))
        return lav_fail_errno(err, "write a temporary file", lav_temporary_directory());
    p->spooled += p->text.length;
    p->text.length = 0;
    return LAV_OK;
}

static LavStatus spool(Parquet *p, LavError **err) {
    for (bool found = true; found;) {
        LAV_TRY(p->rows->next(p->rows, &found, err));
        if (found) add_line(p);
        if (!found || p->text.length >= PIECE_SIZE) LAV_TRY(flush(p, err));
    }
    return LAV_OK;
}

/* Converting them */

static void write_column(Parquet *p, LavBuf *sql, size_t i) {
    const Column *column = &p->columns[i];
    if (column->has_lists) {
        lav_buf_printf(sql,
                       "list_transform(CASE WHEN v%zu IS NULL THEN list_transform(string_split(l%zu, ',')[2:], "
                       "lambda x: decode(unhex(nullif(x, '" GAP "')))) ELSE [v%zu] END, lambda x: ",
                       i, i, i);
    }
    lav_column_type_cast(sql, &column->type, column->has_lists ? "x" : LAV_PHRASE(p->arena, "v%zu", i));
    lav_buf_puts(sql, column->has_lists ? ") AS " : " AS ");
    const char *name = p->rows->names[i];
    lav_buf_quote(sql, lav_str(*name ? name : LAV_PHRASE(p->arena, "column%zu", i + 1)), '"');
}

static void write_spooled_rows(const Parquet *p, LavBuf *sql) {
    uint64_t room = p->longest_line + LEAST_LINE_ROOM;
    lav_buf_printf(sql,
                   "read_csv(" LAV_PARQUET_PATH ", auto_detect = false, header = false, delim = ',', quote = '\"', "
                   "escape = '\"', new_line = '\\n', allow_quoted_nulls = false, parallel = false, "
                   "max_line_size = %" PRIu64 ", buffer_size = %" PRIu64 ", columns = {mark: 'VARCHAR'",
                   p->files[ROWS], room, 2 * room);
    for (size_t i = 0; i < p->rows->width; i++) lav_buf_printf(sql, ", v%zu: 'VARCHAR', l%zu: 'VARCHAR'", i, i);
    lav_buf_puts(sql, "}) AS spooled");
}

static LavStatus convert(Parquet *p, LavError **err) {
    LavBuf sql = {0};
    struct stat info;
    for (size_t i = 0; i < p->rows->width; i++) {
        lav_buf_puts(&sql, i ? ", " : "COPY (SELECT ");
        write_column(p, &sql, i);
    }
    lav_buf_puts(&sql, " FROM ");
    write_spooled_rows(p, &sql);
    lav_buf_printf(&sql, ") TO " LAV_PARQUET_PATH " (FORMAT parquet, USE_TMP_FILE false)", p->files[RESULT]);
    sql.failed |= lav_arena_failed(p->arena);
    LAV_TRY(lav_duck_run(p->connection, &sql, "writing Parquet", err));
    if (fstat(p->files[RESULT], &info) != 0)
        return lav_fail_errno(err, "read a temporary file", lav_temporary_directory());
    p->size = (uint64_t)info.st_size;
    return LAV_OK;
}

/* Handing the file on */

static LavStatus next_piece(LavRows *pieces, bool *found, LavError **err) {
    Parquet *p = (Parquet *)pieces;
    if (!p->size) {
        LAV_TRY(spool(p, err));
        LAV_TRY(convert(p, err));
    }
    size_t length = p->size - p->sent < PIECE_SIZE ? (size_t)(p->size - p->sent) : PIECE_SIZE;
    if (!lav_buf_reserve(&p->text, length)) return lav_fail_nomem(err);
    if (!lav_read_at(p->files[RESULT], p->text.data, length, p->sent))
        return lav_fail_errno(err, "read a temporary file", lav_temporary_directory());
    p->piece.text = (LavStr){p->text.data, length};
    p->sent += length;
    *found = length > 0;
    return LAV_OK;
}

static LavStatus as_pieces(LavArena *arena, LavRows **rows, LavError **err) {
    if (!(*rows)->width)
        return lav_fail(err, LAV_ERR_USAGE, LAV_NOWHERE, "Use csv or json.",
                        "a Parquet file needs a column, and these rows have none");
    Parquet *p = LAV_NEW(arena, Parquet);
    if (!p || !lav_own_buf(arena, &p->text)) return lav_fail_nomem(err);
    *p = (Parquet){.pieces = {.width = 1, .cells = &p->piece, .next = next_piece},
                   .rows = *rows,
                   .arena = arena,
                   .scratch = lav_inner_arena(arena),
                   .columns = LAV_NEW_ARRAY(arena, Column, (*rows)->width)};
    LAV_TRY(lav_arena_status(arena, err));
    for (size_t i = 0; i < FILES; i++) LAV_TRY(lav_spool_open(arena, &p->files[i], err));
    *rows = &p->pieces;
    return lav_parquet_connect(arena, p->files, FILES, LAV_NOWHERE, p->rows->monitor, &p->connection, err);
}

static LavStatus write_piece(LavOutput *output, LavError **err) {
    (void)err;
    lav_buf_add(&output->text, output->rows->cells[0].text);
    return LAV_OK;
}

const LavWriter lav_writer_parquet = {.recast = as_pieces, .row = write_piece};

/* Rows for people. The first ones are held back to measure the columns; the rest stream. */
#include <inttypes.h>

#include "engine/format/grid.h"
#include "engine/format/writer.h"

enum { MEASURED_ROWS = 1000 };

typedef struct {
    LavGrid grid;
    bool *has_words; /* for each column: some value is not a number */
    LavStr *line;    /* the cells of a row that streams */
} Table;

/* Borrows from `term` or lives in `arena`. */
static LavStr cell_text(LavArena *arena, const LavPrefixes *prefixes, LavTerm term) {
    LavBuf text = {0};
    switch (term.type) {
    case LAV_TYPE_NONE: return (LavStr){0};
    case LAV_TYPE_BLANK:
    case LAV_TYPE_IRI: lav_term_write_short(&text, prefixes, term); break;
    case LAV_TYPE_LANG_STRING:
        lav_buf_add(&text, term.text);
        lav_buf_printf(&text, "@%s", term.language);
        break;
    default: return term.text;
    }
    size_t length = text.length;
    const char *data = lav_buf_finish(&text, arena);
    return (LavStr){data, data ? length : 0};
}

static void begin(LavOutput *output) {
    size_t width = output->rows->width;
    Table *table = output->state = LAV_NEW(output->arena, Table);
    if (!table) return;
    table->grid = lav_grid(output->arena, width);
    table->has_words = LAV_NEW_ARRAY(output->arena, bool, width);
    table->line = LAV_NEW_ARRAY(output->arena, LavStr, width);
    for (size_t i = 0; i < width; i++) lav_grid_add(&table->grid, lav_str(output->rows->names[i]));
}

static void measure_row(LavOutput *output, Table *table) {
    for (size_t i = 0; i < table->grid.count; i++) {
        LavTerm term = output->rows->cells[i];
        lav_grid_add(&table->grid,
                     lav_str_copy(output->arena, cell_text(output->scratch, output->rows->prefixes, term)));
        if (term.type == LAV_TYPE_NONE) continue;
        table->has_words[i] |= !lav_type_is_numeric(term.type);
        table->grid.columns[i].right = !table->has_words[i];
    }
}

static void stream_row(LavOutput *output, Table *table) {
    for (size_t i = 0; i < table->grid.count; i++)
        table->line[i] = cell_text(output->scratch, output->rows->prefixes, output->rows->cells[i]);
    if (table->grid.count) lav_grid_write_line(&table->grid, table->line, &output->text);
}

static LavStatus row(LavOutput *output, LavError **err) {
    Table *table = output->state;
    lav_arena_reset(output->scratch);
    if (output->count == MEASURED_ROWS) lav_grid_write(&table->grid, "", true, &output->text);
    (output->count < MEASURED_ROWS ? measure_row : stream_row)(output, table);
    return lav_arena_status(output->arena, err);
}

static void end(LavOutput *output) {
    const Table *table = output->state;
    if (output->count <= MEASURED_ROWS) lav_grid_write(&table->grid, "", true, &output->text);
    if (output->rows->has_total) return;
    lav_buf_printf(&output->text, "(%" PRIu64 " row%s)\n", output->count, output->count == 1 ? "" : "s");
}

const LavWriter lav_writer_table = {.begin = begin, .row = row, .end = end};

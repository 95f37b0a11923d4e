/* A cell is its place, its typing, the length of its list or NULL, its term, and the terms of the list. */
#include "sample/tailor/cells.h"

enum { PLACE, TYPING, LENGTH, HEAD };

static void pack_term(LavBuf *out, LavBuf *scratch, LavTerm term) {
    scratch->length = 0;
    if (term.type != LAV_TYPE_NONE) lav_tagged_write(scratch, term);
    lav_pack_values(out, &(LavValue){scratch->length ? LAV_VALUE_BLOB : LAV_VALUE_NULL, .bytes = lav_buf_str(scratch)},
                    1);
}

void lav_cells_pack(LavBuf *out, const LavRows *rows, LavColumnNumbers columns) {
    LavBuf scratch = {0};
    LAV_EACH (column, columns) {
        LavCell cell = lav_rows_cell(rows, column_index);
        LavValue head[HEAD] = {{LAV_VALUE_INTEGER, .integer = (int64_t)column},
                               {LAV_VALUE_INTEGER, .integer = cell.typing},
                               {cell.list ? LAV_VALUE_INTEGER : LAV_VALUE_NULL, .integer = (int64_t)cell.count}};
        lav_pack_values(out, head, HEAD);
        pack_term(out, &scratch, rows->cells[column_index]);
        for (size_t i = 0; cell.list && i < cell.count; i++) pack_term(out, &scratch, cell.values[i]);
    }
    out->failed |= scratch.failed;
    lav_buf_free(&scratch);
}

typedef struct {
    LavRows rows; /* first, so that a pointer to it is one to the whole */
    LavArena *arena, *row_arena;
    const LavPackedRows *items;
    LavItemNumbers chosen;
    size_t next;
    LavTerm *terms;
    LavCell *cells;
} Table;

static LavTerm take_term(LavStr *bytes) {
    LavValue value;
    *bytes = lav_unpack_values(*bytes, &value, 1);
    return value.kind == LAV_VALUE_NULL ? (LavTerm){0} : lav_tagged_read(value.bytes);
}

static LavStatus take_cell(Table *table, LavStr *bytes, LavError **err) {
    LavValue head[HEAD];
    *bytes = lav_unpack_values(*bytes, head, HEAD);
    LavCell *cell = &table->cells[head[PLACE].integer];
    table->terms[head[PLACE].integer] = take_term(bytes);
    cell->typing = (LavTyping)head[TYPING].integer;
    if (!(cell->list = head[LENGTH].kind != LAV_VALUE_NULL)) return LAV_OK;
    cell->count = (size_t)head[LENGTH].integer;
    LavTerm *members = LAV_NEW_ARRAY(table->row_arena, LavTerm, cell->count + 1);
    if (!(cell->values = members)) return lav_fail_nomem(err);
    for (size_t i = 0; i < cell->count; i++) members[i] = take_term(bytes);
    return LAV_OK;
}

static LavStatus next_row(LavRows *rows, bool *found, LavError **err) {
    Table *table = (Table *)rows;
    if (!(*found = table->next < table->chosen.count)) return LAV_OK;
    lav_arena_reset(table->row_arena);
    for (size_t i = 0; i < rows->width; i++) {
        table->terms[i] = (LavTerm){0};
        table->cells[i] = (LavCell){.values = &table->terms[i], .count = 1};
    }
    for (LavStr bytes = lav_packed_row(table->items, table->chosen.items[table->next++]); bytes.length;)
        LAV_TRY(take_cell(table, &bytes, err));
    return LAV_OK;
}

static void free_rows(LavRows *rows) {
    lav_arena_free(((Table *)rows)->arena);
}

LavRows *lav_cells_rows(LavTexts names, const LavPackedRows *items, LavItemNumbers chosen, LavArena **out) {
    LavArena *arena = *out = lav_arena_new();
    Table *table = arena ? LAV_NEW(arena, Table) : NULL;
    if (table) {
        *table = (Table){.arena = arena,
                         .row_arena = lav_inner_arena(arena),
                         .items = items,

                         .terms = LAV_NEW_ARRAY(arena, LavTerm, names.count),
                         .cells = LAV_NEW_ARRAY(arena, LavCell, names.count)};
        LAV_EACH (item, chosen) LAV_PUSH(arena, &table->chosen, item);
        table->rows = (LavRows){.width = names.count,
                                .names = names.items,
                                .cells = table->terms,
                                .whole = table->cells,
                                .next = next_row,
                                .free = free_rows};
    }
    if (table && !lav_arena_failed(arena)) return &table->rows;
    lav_arena_free(arena);
    return NULL;
}

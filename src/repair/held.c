#include "repair/held.h"

#include "base/heap.h"
#include "base/map.h"

/* Reading */

typedef struct {
    LavArena *arena;
    LavFramedTable *held;
    LavMap by_key;    /* to a form's number */
    uint32_t *recent; /* for each column, the form that it had last */
    LavStr *texts;
    LavBuf key;
} Holding;

static bool has_form(LavCellForm form, LavTerm term, LavCell cell) {
    return !form.whole.list && !cell.list && form.whole.count == cell.count && form.whole.typing == cell.typing &&
           form.term.type == term.type && lav_same_text(form.term.datatype, term.datatype) &&
           lav_same_text(form.term.language, term.language);
}

static LavCellForm copy_form(LavArena *arena, LavTerm term, LavCell cell) {
    LavTerm *members = cell.list ? LAV_NEW_ARRAY(arena, LavTerm, cell.count) : NULL;
    for (size_t i = 0; members && i < cell.count; i++) members[i] = lav_term_copy(arena, cell.values[i]);
    cell.values = members;
    return (LavCellForm){
        {.type = term.type, .datatype = lav_strdup(arena, term.datatype), .language = lav_strdup(arena, term.language)},
        cell};
}

static void find_form(Holding *h, LavTerm term, LavCell cell, uint32_t *number) {
    if (*number < h->held->forms.count && has_form(h->held->forms.items[*number], term, cell)) return;
    h->key.length = 0;
    lav_buf_putc(&h->key, (char)term.type);
    lav_buf_putc(&h->key, (char)cell.typing);
    lav_buf_putc(&h->key, (char)(cell.count > 0));
    lav_buf_puts(&h->key, term.language ? term.language : term.datatype);
    const uint32_t *known = cell.list ? NULL : lav_map_get(&h->by_key, lav_buf_str(&h->key));
    *number = known ? *known : (uint32_t)h->held->forms.count;
    if (known) return;
    LAV_PUSH(h->arena, &h->held->forms, copy_form(h->arena, term, cell));
    LavStr key = cell.list ? (LavStr){0} : lav_str_copy(h->arena, lav_buf_str(&h->key));
    const uint32_t *kept = key.data ? lav_memdup(h->arena, number, sizeof *number) : NULL;
    if (kept) lav_map_put(h->arena, &h->by_key, key, kept);
}

static LavStatus hold_row(Holding *h, const LavRows *rows, LavError **err) {
    LavFramedTable *held = h->held;
    if (!LAV_HEAP_RESERVE(&held->form_of, rows->width) || !LAV_HEAP_PUSH(&held->lines, rows->line))
        return lav_fail_nomem(err);
    for (size_t i = 0; i < rows->width; i++) {
        LavCell cell = lav_rows_cell(rows, i);
        if (!rows->whole) cell.typing = LAV_TYPING_FULL;
        find_form(h, rows->cells[i], cell, &h->recent[i]);
        held->form_of.items[held->form_of.count++] = h->recent[i];
        h->texts[i] = rows->cells[i].type == LAV_TYPE_NONE ? (LavStr){0} : rows->cells[i].text;
    }
    if (h->key.failed || lav_arena_failed(h->arena)) return lav_fail_nomem(err);
    return lav_frame_add_row(held->frame, h->texts, err);
}

static LavStatus hold_rows(Holding *h, LavRows *rows, LavError **err) {
    LavTexts names = {0};
    for (size_t i = 0; i < rows->width; i++) LAV_PUSH(h->arena, &names, rows->names[i]);
    h->held->frame = lav_frame_new(h->arena, names);
    h->recent = LAV_NEW_ARRAY(h->arena, uint32_t, rows->width);
    h->texts = LAV_NEW_ARRAY(h->arena, LavStr, rows->width);
    LAV_TRY(lav_arena_status(h->arena, err));
    for (bool found;;) {
        LAV_TRY(rows->next(rows, &found, err));
        if (!found) return LAV_OK;
        LAV_TRY(hold_row(h, rows, err));
    }
}

LavStatus lav_hold_table(LavArena *arena, const LavTable *table, LavFramedTable **out, LavError **err) {
    LavFramedTable *held = *out = LAV_NEW(arena, LavFramedTable);
    if (!held || !LAV_OWN_HEAP(arena, &held->lines) || !LAV_OWN_HEAP(arena, &held->form_of)) return lav_fail_nomem(err);
    held->name = lav_strdup(arena, table->name);
    Holding holding = {.arena = arena, .held = held};
    LavRows *rows = NULL;
    LavStatus st = table->read(table, &rows, err);
    if (st == LAV_OK) st = hold_rows(&holding, rows, err);
    lav_rows_free(rows);
    lav_buf_free(&holding.key);
    return st;
}

/* Giving back */

typedef struct {
    LavRows rows; /* first, so that a pointer to it is one to the whole */
    LavArena *arena;
    const LavFramedTable *held;
    const LavCellChange *change, *end;
    uint32_t row;
    uint32_t **first_rows; /* for each column that changes and each of its values, a row that has it */
    LavTerm *terms;
    LavCell *cells;
} Repaired;

static LavCellForm form_at(const LavFramedTable *held, uint32_t row, uint32_t column) {
    return held->forms.items[held->form_of.items[(size_t)row * held->frame->width + column]];
}

static bool suits(LavCellForm form, LavStr text) {
    form.term.text = text;
    if (form.whole.list || form.term.type == LAV_TYPE_NONE) return false;
    bool has_syntax = form.term.type >= LAV_TYPE_BOOLEAN && form.term.type <= LAV_TYPE_DATE_TIME;
    return !has_syntax || lav_term_compare(form.term, form.term) == LAV_ORDER_EQUAL;
}

static LavCellForm form_after(const Repaired *r, const LavCellChange *change) {
    const LavFrame *frame = r->held->frame;
    if (!change->after.length) return (LavCellForm){0};
    uint32_t value = lav_number_of(frame->columns[change->column].texts, change->after);
    if (value != LAV_UNNUMBERED) return form_at(r->held, r->first_rows[change->column][value], change->column);
    bool has_any = lav_frame_values(frame, change->column) > LAV_BLANK + 1;
    uint32_t row = change->before.length || !has_any ? change->row : r->first_rows[change->column][LAV_BLANK + 1];
    LavCellForm form = form_at(r->held, row, change->column);
    return suits(form, change->after)
               ? form
               : (LavCellForm){lav_string(change->after), {.count = 1, .typing = form.whole.typing}};
}

static LavStatus next_row(LavRows *rows, bool *found, LavError **err) {
    (void)err;
    Repaired *r = (Repaired *)rows;
    *found = r->row < r->held->frame->height;
    rows->cells = *found ? r->terms : NULL;
    rows->whole = *found ? r->cells : NULL;
    for (uint32_t i = 0; *found && i < rows->width; i++) {
        const LavCellChange *change =
            r->change != r->end && r->change->row == r->row && r->change->column == i ? r->change++ : NULL;
        LavCellForm form = change ? form_after(r, change) : form_at(r->held, r->row, i);
        if (form.term.type != LAV_TYPE_NONE)
            form.term.text = change ? change->after : lav_frame_text(r->held->frame, r->row, i);
        if (!form.whole.list) form.whole.values = &r->terms[i];
        r->terms[i] = form.term;
        r->cells[i] = form.whole;
    }
    r->row += *found;
    return LAV_OK;
}

static void free_rows(LavRows *rows) {
    lav_arena_free(((Repaired *)rows)->arena);
}

static uint32_t *find_first_rows(LavArena *arena, const LavFrame *frame, uint32_t column) {
    uint32_t *rows = LAV_LARGE_ARRAY(arena, uint32_t, lav_frame_values(frame, column));
    for (uint32_t row = frame->height; rows && row--;) rows[lav_frame_cell(frame, row, column)] = row;
    return rows;
}

static bool open_rows(LavArena *arena, Repaired *r, const LavFramedTable *held, const LavRepairs *repairs) {
    const LavFrame *frame = held->frame;
    *r = (Repaired){.rows = {.width = frame->width, .names = frame->names, .next = next_row, .free = free_rows},
                    .arena = arena,
                    .held = held,
                    .change = repairs->changes.items,
                    .end = repairs->changes.count ? repairs->changes.items + repairs->changes.count
                                                  : repairs->changes.items,
                    .first_rows = LAV_NEW_ARRAY(arena, uint32_t *, frame->width),
                    .terms = LAV_NEW_ARRAY(arena, LavTerm, frame->width),
                    .cells = LAV_NEW_ARRAY(arena, LavCell, frame->width)};
    LAV_EACH (change, repairs->changes)
        if (!lav_arena_failed(arena) && !r->first_rows[change.column])
            r->first_rows[change.column] = find_first_rows(arena, frame, change.column);
    return !lav_arena_failed(arena);
}

LavStatus lav_repaired_rows(const LavFramedTable *held, const LavRepairs *repairs, LavRows **out, LavError **err) {
    LavArena *arena = lav_arena_new();
    Repaired *r = arena ? LAV_NEW(arena, Repaired) : NULL;
    *out = r && open_rows(arena, r, held, repairs) ? &r->rows : NULL;
    if (*out) return LAV_OK;
    lav_arena_free(arena);
    return lav_fail_nomem(err);
}

#include "repair/frame.h"

#include "base/heap.h"
#include "base/suggest.h"
#include "base/words.h"
#include "source/column.h"

static LavFrame *without_texts(LavArena *arena, const char *const *names, size_t width) {
    LavFrame *frame = LAV_NEW(arena, LavFrame);
    LavFrameColumn *columns = LAV_NEW_ARRAY(arena, LavFrameColumn, width);
    if (!frame || !columns) return NULL;
    *frame = (LavFrame){.names = names, .columns = columns, .width = (uint32_t)width};
    for (size_t i = 0; i < width; i++)
        if (!LAV_OWN_HEAP(arena, &columns[i].cells)) return NULL;
    return frame;
}

LavFrame *lav_frame_new(LavArena *arena, LavTexts names) {
    LavTexts copies = {0};
    LAV_EACH (name, names) LAV_PUSH(arena, &copies, lav_strdup(arena, name));
    LavFrame *frame = without_texts(arena, copies.items, copies.count);
    for (uint32_t i = 0, blank; frame && i < frame->width; i++) {
        LavNumbering *texts = frame->columns[i].texts = lav_numbering_new(arena);
        if (!texts || lav_number(texts, LAV_STR(""), &blank, NULL) != LAV_OK) lav_arena_fail(arena);
    }
    return lav_arena_failed(arena) ? NULL : frame;
}

LavStatus lav_frame_add_row(LavFrame *frame, const LavStr *cells, LavError **err) {
    if (frame->height == LAV_MOST_PACKED)
        return lav_fail(err, LAV_ERR_SOURCE, LAV_NOWHERE, "Split it.", "the table has too many rows to hold");
    for (uint32_t i = 0; i < frame->width; i++) {
        LavFrameColumn *column = &frame->columns[i];
        uint32_t value = LAV_BLANK;
        if (cells[i].length) LAV_TRY(lav_number(column->texts, cells[i], &value, err));
        if (!LAV_HEAP_PUSH(&column->cells, value)) return lav_fail_nomem(err);
    }
    frame->height++;
    return LAV_OK;
}

static LavStatus copy_column(LavArena *arena, const LavFrame *from, uint32_t column, LavFrameColumn *to,
                             LavError **err) {
    uint32_t count = lav_frame_values(from, column), *numbers = LAV_LARGE_ARRAY(arena, uint32_t, count);
    if (!numbers || !LAV_HEAP_RESERVE(&to->cells, from->height)) return lav_fail_nomem(err);
    for (uint32_t value = 0; value < count; value++)
        LAV_TRY(lav_number(to->texts, lav_frame_value(from, column, value), &numbers[value], err));
    LAV_EACH (value, from->columns[column].cells) to->cells.items[to->cells.count++] = numbers[value];
    return LAV_OK;
}

LavStatus lav_frame_copy(LavArena *arena, const LavFrame *frame, LavFrame **out, LavError **err) {
    LavFrame *copy = *out = without_texts(arena, frame->names, frame->width);
    if (!copy) return lav_fail_nomem(err);
    copy->height = frame->height;
    for (uint32_t i = 0; i < frame->width; i++) {
        if (!(copy->columns[i].texts = lav_numbering_new(arena))) return lav_fail_nomem(err);
        LAV_TRY(copy_column(arena, frame, i, &copy->columns[i], err));
    }
    return LAV_OK;
}

LavStatus lav_frame_align(LavArena *arena, LavFrame *frame, const LavFrame *other, LavFrame **out, LavError **err) {
    LavFrame *aligned = *out = without_texts(arena, frame->names, frame->width);
    if (!aligned) return lav_fail_nomem(err);
    aligned->height = other->height;
    for (uint32_t i = 0; i < frame->width; i++) {
        uint32_t column = lav_frame_find(other, frame->names[i]);
        aligned->columns[i].texts = frame->columns[i].texts;
        if (column != LAV_NOT_THERE) LAV_TRY(copy_column(arena, other, column, &aligned->columns[i], err));
    }
    return LAV_OK;
}

uint32_t lav_frame_find(const LavFrame *frame, const char *name) {
    LavColumnSearch search = lav_column_search(name);
    for (uint32_t i = 0; i < frame->width; i++) lav_column_consider(&search, lav_str(frame->names[i]), i);
    return search.count == 1 ? (uint32_t)search.column : LAV_NOT_THERE;
}

LavStatus lav_frame_fail_column(LavArena *arena, const LavFrame *frame, const char *name, LavWhere where,
                                LavError **err) {
    enum { MOST_NAMED = 12 };
    LavTexts names = {0};
    for (uint32_t i = 0; i < frame->width; i++) LAV_PUSH(arena, &names, frame->names[i]);
    const char *hint = lav_advise_name(arena, name, names, MOST_NAMED);
    LAV_TRY(lav_arena_status(arena, err));
    return lav_fail(err, LAV_ERR_SOURCE, where, hint, "the table has no column \"%s\"", name);
}

uint32_t *lav_frame_counts(LavArena *arena, const LavFrame *frame, uint32_t column) {
    uint32_t *counts = LAV_LARGE_ARRAY(arena, uint32_t, lav_frame_values(frame, column));
    if (!counts) return NULL;
    LAV_EACH (value, frame->columns[column].cells) counts[value]++;
    return counts;
}

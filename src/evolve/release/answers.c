#include "evolve/release/answers.h"

#include "base/heap.h"
#include "term/native.h"

static LavStatus gather(LavPile *pile, LavWhen when, LavRows *rows, LavBuf *key, LavBuf *cell, uint64_t *count,
                        LavError **err) {
    for (bool found;; ++*count) {
        LAV_TRY(rows->next(rows, &found, err));
        if (!found) return LAV_OK;
        key->length = 0;
        for (size_t i = 0; i < rows->width; i++) {
            LavTerm term = rows->cells[i];
            if (term.type == LAV_TYPE_BLANK) term.text = LAV_STR("");
            cell->length = 0;
            if (term.type != LAV_TYPE_NONE) lav_tagged_write(cell, term);
            lav_pack_text(key, lav_buf_str(cell));
        }
        if (key->failed || cell->failed) return lav_fail_nomem(err);
        LAV_TRY(lav_pile_add(pile, (LavPiled){lav_buf_str(key), .origin = when}, err));
    }
}

LavStatus lav_answer_gather(LavPile *pile, LavWhen when, LavRows *rows, uint64_t *count, LavError **err) {
    LavBuf key = {0}, cell = {0};
    LavStatus st = gather(pile, when, rows, &key, &cell, count, err);
    lav_buf_free(&key);
    lav_buf_free(&cell);
    return st;
}

/* In sorted order, rows that begin alike are neighbours. So one pass finds both how many columns it takes to tell the
 * rows of an answer apart, and for each such number how many rows would then have changed. */
typedef struct {
    LavPileReader reader; /* first */
    uint64_t copies[2];   /* of the row in hand, in each answer */
    LavBuf last;          /* the distinct row before it */
    int64_t last_surplus; /* how many more of that there are afterwards */
    bool has_rows[2];
    size_t shared[2]; /* how many leading columns the row in hand has in common with each answer's latest */
    size_t telling;   /* so many tell the rows apart */
    uint64_t *pairs;  /* of a removed row and an added one, by the number of their common columns */
    LavRowChanges changes;
} Comparison;

static size_t common_columns(LavStr a, LavStr b) {
    size_t count = 0;
    while (a.length && b.length && lav_str_equal(lav_unpack_text(&a), lav_unpack_text(&b))) count++;
    return count;
}

static void take_copy(LavPileReader *reader, LavPiled record) {
    ((Comparison *)reader)->copies[record.origin]++;
}

static void end_row(LavPileReader *reader, LavStr row) {
    Comparison *c = (Comparison *)reader;
    size_t common = c->last.failed ? 0 : common_columns(lav_buf_str(&c->last), row);
    int64_t surplus = (int64_t)c->copies[LAV_AFTER] - (int64_t)c->copies[LAV_BEFORE];
    *(surplus > 0 ? &c->changes.added : &c->changes.removed) += (uint64_t)llabs(surplus);
    if (surplus && c->last_surplus && (surplus > 0) != (c->last_surplus > 0))
        c->pairs[common] +=
            (uint64_t)(llabs(surplus) < llabs(c->last_surplus) ? llabs(surplus) : llabs(c->last_surplus));
    for (LavWhen when = LAV_BEFORE; when <= LAV_AFTER; when++) {
        if (common < c->shared[when]) c->shared[when] = common;
        if (!c->copies[when]) continue;
        if (c->has_rows[when] && c->shared[when] >= c->telling) c->telling = c->shared[when] + 1;
        c->has_rows[when] = true;
        c->shared[when] = SIZE_MAX;
        c->copies[when] = 0;
    }
    c->last_surplus = surplus;
    c->last.length = 0;
    lav_buf_add(&c->last, row);
}

LavStatus lav_answers_compare(LavPile *pile, size_t width, LavRowChanges *out, LavError **err) {
    Comparison c = {{take_copy, end_row}, .pairs = LAV_HEAP_ARRAY(uint64_t, width)};
    if (!c.pairs) return lav_fail_nomem(err);
    LavStatus st = lav_pile_read(pile, &c.reader, err);
    if (st == LAV_OK && c.last.failed) st = lav_fail_nomem(err);
    uint64_t changed = 0;
    for (size_t common = c.telling; common < width; common++) changed += c.pairs[common];
    *out = (LavRowChanges){c.changes.added - changed, c.changes.removed - changed, changed};
    lav_buf_free(&c.last);
    free(c.pairs);
    return st;
}

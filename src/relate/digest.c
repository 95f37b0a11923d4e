/* A digest's bytes are pieces, each after its length: the sample, and then each attribute's name and summary. The
 * sample has a piece for each row, and that has its values, each after a Cell. */
#include "relate/digest.h"

#include "sketch/mix.h"
#include "term/cursor.h"

enum { LONGEST_VALUE = 1024, ALIGNMENT = sizeof(uint64_t) };

typedef struct {
    uint32_t attribute, length;
} Cell;

/* Pieces */

static size_t padding_after(size_t length) {
    return (ALIGNMENT - length % ALIGNMENT) % ALIGNMENT;
}

static void put_piece(LavBuf *out, LavStr piece) {
    uint64_t length = piece.length;
    lav_buf_add(out, (LavStr){(const char *)&length, sizeof length});
    lav_buf_add(out, piece);
    for (size_t i = 0; i < padding_after(piece.length); i++) lav_buf_putc(out, '\0');
}

static bool take_bytes(LavStr *rest, void *out, size_t size) {
    if (rest->length < size) return false;
    memcpy(out, lav_take(rest, size).data, size);
    return true;
}

static bool take_piece(LavStr *rest, LavStr *out) {
    uint64_t length;
    if (!take_bytes(rest, &length, sizeof length) || length > rest->length) return false;
    *out = lav_take(rest, length);
    return take_bytes(rest, &length, padding_after(out->length));
}

/* Reading a table */

typedef struct {
    LavArena *arena;
    LavSummariser *summarisers;
    LavLeast sample; /* of Rows */
    LavMap sampled;  /* by their identities */
    LavBuf scratch;
} Digesting;

typedef struct {
    uint64_t identity;
    LavStr cells;
} Row;

static void sample_row(Digesting *d, const LavRows *rows, uint64_t identity, uint64_t rank) {
    if (rank >= d->sample.ceiling || lav_map_get(&d->sampled, lav_hash_as_key(&identity))) return;
    d->scratch.length = 0;
    for (uint32_t column = 0; column < rows->width; column++)
        for (size_t i = 0, length; i < lav_rows_count(rows, column); i++) {
            const char *text = lav_rows_value(rows, column, i, &length, NULL);
            if (!text) continue;
            Cell cell = {column, length < LONGEST_VALUE ? (uint32_t)length : LONGEST_VALUE};
            lav_buf_add(&d->scratch, (LavStr){(const char *)&cell, sizeof cell});
            lav_buf_add(&d->scratch, (LavStr){text, cell.length});
        }
    Row made = {identity, lav_str_copy(d->arena, lav_buf_str(&d->scratch))};
    const Row *row = lav_memdup(d->arena, &made, sizeof made);
    if (row && lav_map_put(d->arena, &d->sampled, lav_hash_as_key(&row->identity), row))
        lav_least_add(d->arena, &d->sample, rank, row);
}

/* A row's rank is the least of two kinds of hash, neither of which depends on the order of the columns. That of all its
 * values has copies of a table sampled alike. Those of the values that no earlier row had do the same for tables that
 * share only a key. */
static void take_row(Digesting *d, const LavRows *rows) {
    uint64_t identity = 0, sum = 0, rank = UINT64_MAX;
    for (size_t column = 0; column < rows->width; column++)
        for (size_t i = 0, length; i < lav_rows_count(rows, column); i++) {
            const char *text = lav_rows_value(rows, column, i, &length, NULL);
            if (!text) continue;
            LavSighting seen =
                lav_summariser_add(d->arena, &d->summarisers[column], &d->scratch, (LavStr){text, length});
            if (seen.is_new && seen.hash < rank) rank = seen.hash;
            identity += lav_mix(seen.hash + column);
            sum += seen.hash;
        }
    if (sum) sample_row(d, rows, identity, lav_mix(sum) < rank ? lav_mix(sum) : rank);
}

static void encode(Digesting *d, const LavRows *rows, LavBuf *out) {
    lav_least_settle(&d->sample);
    d->scratch.length = 0;
    LAV_EACH (kept, d->sample.kept) put_piece(&d->scratch, ((const Row *)kept.item)->cells);
    put_piece(out, lav_buf_str(&d->scratch));
    for (size_t i = 0; i < rows->width; i++) {
        const LavSummary *summary = lav_summariser_finish(d->arena, &d->summarisers[i]);
        put_piece(out, (LavStr){rows->names[i], strlen(rows->names[i]) + 1});
        if (summary) put_piece(out, (LavStr){(const char *)summary, lav_summary_size(summary->count)});
    }
}

static LavStatus digest_rows(Digesting *d, LavRows *rows, uint64_t seed, LavBuf *out, LavError **err) {
    if (!(d->summarisers = LAV_NEW_ARRAY(d->arena, LavSummariser, rows->width))) return lav_fail_nomem(err);
    for (size_t i = 0; i < rows->width; i++) d->summarisers[i] = lav_summariser(seed);
    for (bool found = true; found;) {
        LAV_TRY(rows->next(rows, &found, err));
        if (found) take_row(d, rows);
        LAV_TRY(lav_arena_status(d->arena, err));
    }
    encode(d, rows, out);
    return out->failed || d->scratch.failed ? lav_fail_nomem(err) : lav_arena_status(d->arena, err);
}

LavStatus lav_digest_table(LavArena *arena, const LavTable *table, LavSampling sampling, LavDigest *out,
                           LavError **err) {
    LavRows *rows = NULL;
    LavBuf bytes = {0};
    Digesting d = {.arena = lav_arena_new(), .sample = lav_least(sampling.rows)};
    LavStatus st = d.arena ? table->read(table, &rows, err) : lav_fail_nomem(err);
    if (st == LAV_OK) st = digest_rows(&d, rows, sampling.seed, &bytes, err);
    if (st == LAV_OK && !lav_digest_decode(arena, lav_buf_str(&bytes), out)) st = lav_fail_nomem(err);
    lav_rows_free(rows);
    lav_buf_free(&bytes);
    lav_buf_free(&d.scratch);
    lav_arena_free(d.arena);
    return st;
}

/* Decoding */

static bool take_attribute(LavArena *arena, LavStr *rest, LavDigest *digest) {
    LavStr name, piece;
    if (!take_piece(rest, &name) || !name.length || name.data[name.length - 1] || !take_piece(rest, &piece))
        return false;
    const LavSummary *summary = (const void *)piece.data;
    if (piece.length < sizeof *summary || piece.length != lav_summary_size(summary->count)) return false;
    LAV_PUSH(arena, &digest->names, name.data);
    return LAV_PUSH(arena, &digest->portraits, (LavPortrait){lav_attribute_name(arena, lav_str(name.data)), summary});
}

bool lav_digest_decode(LavArena *arena, LavStr bytes, LavDigest *out) {
    LavStr rest = {lav_memdup(arena, bytes.data, bytes.length), bytes.length};
    *out = (LavDigest){.bytes = rest, .hash = lav_hash(0, bytes)};
    bool is_whole = rest.data && take_piece(&rest, &out->sample);
    while (is_whole && rest.length) is_whole = take_attribute(arena, &rest, out);
    return is_whole && !lav_arena_failed(arena);
}

void lav_digest_fill_side(const LavDigest *digest, const bool *wanted, LavSide *side) {
    /* By number, since two columns may have one name. */
    for (size_t i = 0; i < digest->names.count; i++) {
        char number[sizeof "18446744073709551615"];
        snprintf(number, sizeof number, "%zu", i);
        lav_side_attribute(side, lav_str(number));
    }
    for (LavStr rest = digest->sample, row; take_piece(&rest, &row);) {
        uint32_t instance = lav_side_row(side, LAV_STR(""));
        for (Cell cell; take_bytes(&row, &cell, sizeof cell) && cell.length <= row.length;) {
            LavStr text = lav_take(&row, cell.length);
            if (cell.attribute < digest->names.count && (!wanted || wanted[cell.attribute]))
                lav_side_add_value(side, instance, cell.attribute, text);
        }
    }
}

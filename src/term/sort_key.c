/* ORDER BY's order as bytes. No key is the start of another, so keys may be joined, or inverted to descend. */
#include <math.h>

#include "term/cursor.h"
#include "term/moment.h"
#include "term/number.h"

/* The first byte. SPARQL fixes the first three, and the order within each type that < compares. */
typedef enum {
    RANK_UNBOUND = 1,
    RANK_BLANK,
    RANK_IRI,
    RANK_MINUS_INFINITY,
    RANK_NEGATIVE,
    RANK_ZERO,
    RANK_POSITIVE,
    RANK_INFINITY,
    RANK_NAN,
    RANK_FALSE,
    RANK_TRUE,
    RANK_MOMENT,
    RANK_TEXT
} Rank;

static void put_rank(LavBuf *out, Rank rank) {
    lav_buf_putc(out, (char)rank);
}

static void put_integer(LavBuf *out, int64_t integer) {
    uint64_t biased = (uint64_t)integer ^ (UINT64_C(1) << 63);
    char bytes[sizeof biased];
    for (size_t i = sizeof bytes; i--; biased >>= 8) bytes[i] = (char)(biased & 0xFF);
    lav_buf_add(out, (LavStr){bytes, sizeof bytes});
}

static bool is_above_escape(char c) {
    return (unsigned char)c > 1;
}

/* Ends with a 0, so the bytes 0 and 1 are each written after a 1. */
static void put_text(LavBuf *out, LavStr text) {
    for (;;) {
        lav_buf_add(out, lav_take_while(&text, is_above_escape));
        if (!text.length) break;
        lav_buf_putc(out, 1);
        lav_buf_add(out, lav_take(&text, 1));
    }
    lav_buf_putc(out, 0);
}

static void put_numeral(LavBuf *out, const LavNumeral *numeral) {
    int sign = lav_numeral_sign(numeral);
    put_rank(out, (Rank)(RANK_ZERO + sign));
    if (!sign) return;
    size_t start = out->length;
    put_integer(out, numeral->point);
    lav_buf_add(out, numeral->head);
    put_text(out, numeral->tail);
    if (sign < 0)
        for (size_t i = start; i < out->length; i++) out->data[i] = (char)~out->data[i];
}

/* A double stands among the decimals as its shortest digits, which keeps both orders and makes 0.1 equal 0.1E0. */
static void put_number(LavBuf *out, const LavNumber *number) {
    if (lav_type_is_exact(number->type)) {
        put_numeral(out, &number->exact);
    } else if (isnan(number->real)) {
        put_rank(out, RANK_NAN);
    } else if (isinf(number->real)) {
        put_rank(out, number->real < 0 ? RANK_MINUS_INFINITY : RANK_INFINITY);
    } else {
        char room[LAV_NUMBER_ROOM];
        LavNumeral numeral = lav_real_to_numeral(number->real, LAV_TYPE_DOUBLE, room);
        put_numeral(out, &numeral);
    }
}

static void put_other_literal(LavBuf *out, LavTerm term) {
    put_rank(out, RANK_TEXT);
    put_text(out, term.text);
    if (term.type == LAV_TYPE_LANG_STRING)
        for (const char *c = term.language; *c; c++) lav_buf_putc(out, lav_ascii_lower(*c));
    else if (term.type != LAV_TYPE_STRING)
        lav_buf_puts(out, term.datatype);
    lav_buf_putc(out, 0);
}

void lav_term_sort_key(LavBuf *out, LavTerm term) {
    LavNumber number;
    LavMoment moment;
    bool truth;
    if (term.type == LAV_TYPE_NONE) {
        put_rank(out, RANK_UNBOUND);
    } else if (!lav_type_is_literal(term.type)) {
        put_rank(out, term.type == LAV_TYPE_BLANK ? RANK_BLANK : RANK_IRI);
        put_text(out, term.text);
    } else if (lav_number_read(term, &number)) {
        put_number(out, &number);
    } else if (lav_term_boolean(term, &truth)) {
        put_rank(out, truth ? RANK_TRUE : RANK_FALSE);
    } else if (lav_term_moment(term, &moment)) {
        put_rank(out, RANK_MOMENT);
        put_integer(out, lav_moment_to_unix(&moment));
        put_text(out, moment.fraction);
    } else {
        put_other_literal(out, term);
    }
}

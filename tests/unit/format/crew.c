#include "unit/format/crew.h"

#include "engine/format/crew.h"

enum { MANY = 30000, LONG_TEXT = 300000 };

/* Statements about numbered subjects. Some have no object unless they are a graph, and one has a very long one. */
typedef struct {
    LavRows rows;
    int64_t given, count;
    int64_t fails_at, relative_from; /* rows, from 1; zero for none */
    char *long_text;
    LavValue values[2];
    LavTerm cells[3];
    LavArena *row_arena;
} Numbered;

static LavStatus next_values(LavRows *rows, const LavValue **row, LavError **err) {
    Numbered *n = (Numbered *)rows;
    *row = n->given < n->count ? n->values : NULL;
    if (!*row) return LAV_OK;
    if (++n->given == n->fails_at) return lav_fail(err, LAV_ERR_ENGINE, LAV_NOWHERE, NULL, "the engine has died");
    LavStr text = {n->long_text, n->given == MANY / 2 ? LONG_TEXT : (size_t)n->given % 40};
    n->long_text[0] = (char)('a' + n->given % 26);
    n->values[0] = (LavValue){LAV_VALUE_INTEGER, .integer = n->given};
    n->values[1] =
        (LavValue){n->given % 7 || rows->kind == LAV_ROWS_GRAPH ? LAV_VALUE_TEXT : LAV_VALUE_NULL, .bytes = text};
    return LAV_OK;
}

static void decode(const LavRows *rows, const LavValue *row, LavArena *memory, LavBuf *scratch, LavTerm *cells) {
    (void)scratch;
    int64_t relative_from = ((const Numbered *)rows)->relative_from;
    const char *scheme = relative_from && row[0].integer >= relative_from ? "" : "urn:";
    cells[0] = lav_iri(lav_str(lav_format(memory, "%s%d", scheme, (int)row[0].integer)));
    cells[1] = lav_iri(LAV_STR("urn:says"));
    cells[2] = lav_native_to_term(memory, row[1], lav_datatype_of(LAV_TYPE_STRING));
}

static LavStatus next(LavRows *rows, bool *found, LavError **err) {
    Numbered *n = (Numbered *)rows;
    const LavValue *row;
    LAV_TRY(next_values(rows, &row, err));
    lav_arena_reset(n->row_arena);
    if ((*found = row != NULL)) decode(rows, row, n->row_arena, NULL, n->cells);
    return lav_arena_status(n->row_arena, err);
}

static Numbered *numbered(LavRowsKind kind, int64_t count) {
    static const char *const names[] = {"s", "p", "o"};
    Numbered *n = LAV_NEW(arena, Numbered);
    *n = (Numbered){{kind, 3, names, n->cells, .next = next, .native = {2, next_values, decode}},
                    .count = count,
                    .long_text = memset(lav_alloc_text(arena, LONG_TEXT), 'x', LONG_TEXT),
                    .row_arena = lav_inner_arena(arena)};
    n->long_text[20] = '"';
    return n;
}

/* Or else the errors. Without a `writer`, the choice of a crew is left to lav_rows_write(). */
static const char *text_of(Numbered *n, LavFormat format, const LavWriter *writer) {
    char *text;
    size_t size;
    LavError *err = NULL;
    FILE *out = open_memstream(&text, &size);
    LavStatus st = writer ? lav_crew_write(&n->rows, writer, out, &(uint64_t){0}, &err)
                          : lav_rows_write(&n->rows, format, out, &err);
    lav_fail_allocation(0);
    fclose(out);
    const char *result = st == LAV_OK ? lav_strdup(arena, text) : unit_errors(err);
    free(text);
    return result;
}

static const LavFormat formats[] = {LAV_FORMAT_CSV, LAV_FORMAT_TSV,      LAV_FORMAT_JSON,   LAV_FORMAT_JSONL,
                                    LAV_FORMAT_XML, LAV_FORMAT_NTRIPLES, LAV_FORMAT_NQUADS, LAV_FORMAT_TURTLE};

START_TEST(a_crew_writes_what_one_thread_does) {
    LavRowsKind kind = formats[_i] >= LAV_FORMAT_NTRIPLES ? LAV_ROWS_GRAPH : LAV_ROWS_SOLUTIONS;
    Numbered *alone = numbered(kind, MANY);
    alone->rows.native.width = 0;
    const char *expected = text_of(alone, formats[_i], NULL);
    ck_assert_uint_gt(strlen(expected), 1 << 20);
    ck_assert(lav_same_text(text_of(numbered(kind, MANY), formats[_i], NULL), expected));
}
END_TEST

START_TEST(a_failure_of_the_rows_is_not_a_short_answer) {
    Numbered *n = numbered(LAV_ROWS_GRAPH, MANY);
    n->fails_at = _i ? MANY : 1;
    ck_assert_str_eq(text_of(n, 0, &lav_writer_ntriples), "error: the engine has died\n");
}
END_TEST

START_TEST(the_first_row_that_cannot_be_written_is_the_error) {
    Numbered *n = numbered(LAV_ROWS_GRAPH, MANY);
    n->relative_from = 12345;
    const char *errors = text_of(n, 0, &lav_writer_ntriples);
    ck_assert_contains(errors, "the relative IRI <12345> cannot");
    ck_assert_ptr_null(strstr(errors + 1, "error:"));
}
END_TEST

START_TEST(a_full_file_stops_the_rows) {
    char room[1000];
    FILE *out = fmemopen(room, sizeof room, "w");
    Numbered *n = numbered(LAV_ROWS_GRAPH, INT64_MAX);
    LavError *err = NULL;
    ck_assert_int_ne(lav_crew_write(&n->rows, &lav_writer_csv, out, &(uint64_t){0}, &err), LAV_OK);
    ck_assert_contains(unit_errors(err), "write the output");
    fclose(out);
}
END_TEST

START_TEST(a_crew_that_lacks_memory_says_so) {
    const char *whole = text_of(numbered(LAV_ROWS_SOLUTIONS, 30), 0, &lav_writer_json), *text = NULL;
    for (long nth = 1; !lav_same_text(text, whole); nth++) {
        Numbered *n = numbered(LAV_ROWS_SOLUTIONS, 30);
        lav_fail_allocation(nth);
        text = text_of(n, 0, &lav_writer_json);
        if (!lav_same_text(text, whole)) ck_assert_str_eq(text, "error: out of memory\n");
    }
}
END_TEST

void add_crew_tests(Suite *suite) {
    TCase *tests = unit_case(suite, "crew");
    tcase_add_loop_test(tests, a_crew_writes_what_one_thread_does, 0, LAV_COUNT(formats));
    tcase_add_loop_test(tests, a_failure_of_the_rows_is_not_a_short_answer, 0, 2);
    tcase_add_test(tests, the_first_row_that_cannot_be_written_is_the_error);
    tcase_add_test(tests, a_full_file_stops_the_rows);
    tcase_add_test(tests, a_crew_that_lacks_memory_says_so);
}

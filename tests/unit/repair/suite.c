#include "unit/repair/suite.h"

#include "term/cursor.h"

enum { MOST_COLUMNS = 8 };

static void add_rows(LavFrame *frame, LavStr line) {
    LavStr cells[MOST_COLUMNS], rest = line;
    long times = strtol(line.data, NULL, 10);
    if (!lav_take_while(&rest, lav_ascii_is_digit).length || !lav_take_char(&rest, '*')) {
        rest = line;
        times = 1;
    }
    for (uint32_t i = 0; i < frame->width; i++) {
        cells[i] = lav_take_until(&rest, "|");
        lav_take_char(&rest, '|');
    }
    while (times--) ck_assert_int_eq(lav_frame_add_row(frame, cells, NULL), LAV_OK);
}

LavFrame *frame_of(const char *text) {
    LavStr rest = lav_str(text), header = lav_take_until(&rest, ";");
    LavTexts names = {0};
    do {
        LAV_PUSH(arena, &names, lav_str_copy(arena, lav_take_until(&header, "|")).data);
    } while (lav_take_char(&header, '|'));
    LavFrame *frame = lav_frame_new(arena, names);
    while (lav_take_char(&rest, ';')) add_rows(frame, lav_take_until(&rest, ";"));
    return frame;
}

LavRepairRules rules_of(const char *text) {
    LavRepairRules rules = {0};
    LavError *err = NULL;
    ck_assert_ok(lav_repair_rules_parse(arena, lav_str(text), "rules", &rules, &err), err);
    return rules;
}

const char *changes_of(LavRepairJob job) {
    LavRepairs repairs;
    LavError *err = NULL;
    LavBuf text = {0};
    ck_assert_ok(lav_repair_frame(arena, &job, &repairs, &err), err);
    LAV_EACH (change, repairs.changes) {
        ck_assert(change.confidence > 0 && change.confidence <= 1 && *change.rule);
        lav_buf_printf(&text, "%s%u:%.*s>%.*s", change_index ? " " : "", change.row, LAV_STR_ARGS(change.before),
                       LAV_STR_ARGS(change.after));
    }
    return lav_buf_finish(&text, arena);
}

/* Memory */

static LavStatus write_rows(LavStatus st, LavRows **rows, FILE *out) {
    if (st == LAV_OK) st = lav_rows_write(*rows, LAV_FORMAT_JSONL, out, NULL);
    lav_rows_free(*rows);
    *rows = NULL;
    return st;
}

/* `paths` are of the table, a reference, examples and rules. */
static LavStatus repair_files(const char *const *paths, char **text) {
    LavTable *tables[3] = {0};
    LavRepair *repair = NULL;
    LavRows *rows = NULL;
    size_t length;
    FILE *out = open_memstream(text, &length);
    LavStatus st = LAV_OK;
    for (size_t i = 0; i < LAV_COUNT(tables) && st == LAV_OK; i++)
        st = lav_table_open(NULL, paths[i], NULL, &tables[i], NULL);
    LavRepairOptions opts = {1, tables + 1, 1, paths[3], tables[2]};
    if (st == LAV_OK) st = lav_repair_new(tables[0], &opts, &repair, NULL);
    for (size_t i = 0; i < LAV_COUNT(tables); i++) lav_table_free(tables[i]);
    if (st == LAV_OK) st = write_rows(lav_repair_rows(repair, &rows, NULL), &rows, out);
    if (st == LAV_OK) st = write_rows(lav_repair_changes(repair, &rows, NULL), &rows, out);
    if (st == LAV_OK) fputs(lav_repair_rules(repair), out);
    lav_repair_free(repair);
    fclose(out);
    return st;
}

static const char *write_homes(void) {
    LavBuf text = {0};
    lav_buf_puts(&text, "id,zip,city,price\n1,A1,Ashby,\"£1,000\"\n2,A1,Ashbi,£20\n3,,Bolton B2,3\n4,B2,,4\n");
    for (int i = 5; i < 20; i++) lav_buf_printf(&text, "%d,%s,5\n", i, i % 3 ? "A1,Ashby" : "B2,Bolton");
    return unit_write("homes.csv", lav_buf_finish(&text, arena));
}

START_TEST(any_allocation_may_fail) {
    const char *paths[] = {write_homes(), unit_write("zips.csv", "zip,city\nA1,Ashby\nB2,Bolton\n"),
                           unit_write("right.csv", "id,zip,city,price\n1,A1,Ashby,1000\n3,B2,Bolton,3\n"),
                           unit_write("rules", "zip = B2 -> city = Bolton\ncity: each \"St\" -> \"Saint\"\n")};
    char *whole, *text;
    ck_assert_int_eq(repair_files(paths, &whole), LAV_OK);
    ck_assert_contains(whole, "£{number}");
    bool failed = true;
    for (long nth = 1; failed; nth++) {
        lav_fail_allocation(nth);
        LavStatus st = repair_files(paths, &text);
        failed = lav_fail_allocation(0);
        if (st == LAV_OK ? strcmp(text, whole) != 0 : !failed || st != LAV_ERR_NOMEM)
            ck_abort_msg("at %ld: status %d", nth, st);
        free(text);
    }
    free(whole);
}
END_TEST

Suite *unit_suite(void) {
    Suite *suite = suite_create("repair");
    add_rule_tests(suite);
    add_teaching_tests(suite);
    add_evidence_tests(suite);
    tcase_add_test(unit_case(suite, "memory"), any_allocation_may_fail);
    return suite;
}

#include <unistd.h>

#include "base/file.h"
#include "unit/stream/suite.h"

static const char *inputs[2], *output, *checkpoint, *aside;

/* Enough for a round. Each tenth has no text, and one is late. */
static void write_streams(void) {
    LavBuf json = {0}, csv = {0};
    lav_buf_puts(&csv, "t,text,v\n");
    for (int i = 0; i < 330; i++) {
        lav_buf_printf(&json, "{\"t\": %d, \"%s\": \"disk %d full\", \"v\": [%d, 1]}\n", i == 200 ? 0 : i,
                       i % 10 ? "text" : "other", i % 50, i % 50);
        lav_buf_printf(&csv, "%d,Disk %d full,%d 1\n", i, i % 49, i % 49);
    }
    inputs[0] = unit_write("a.jsonl", lav_buf_finish(&json, arena));
    inputs[1] = unit_write("b.csv", lav_buf_finish(&csv, arena));
    output = unit_path("pairs"), checkpoint = unit_path("checkpoint"), aside = unit_path("aside");
}

/* Then once more, which resumes. */
static LavStatus join_twice(int measure, LavBuf *out) {
    LavStreamOptions stream = {1,
                               inputs,
                               2,
                               .time = "t",
                               .set_aside = aside,
                               .checkpoint = checkpoint,
                               .output = output,
                               .format = LAV_FORMAT_CSV,
                               .replace = true};
    LavJoinOptions join = {1,
                           measure < LAV_JOIN_COSINE ? "text" : "v",
                           (LavJoinMeasure)measure,
                           1,
                           .window = "3s",
                           .threads = 1,
                           .partitions = 2};
    LavWorkspace *workspace;
    unlink(checkpoint);
    LavStatus st = lav_workspace_open_data(NULL, 0, NULL, &workspace, NULL);
    for (int run = 0; run < 2 && st == LAV_OK; run++) st = lav_stream_join(workspace, &stream, &join, NULL);
    lav_workspace_free(workspace);
    FILE *file = st == LAV_OK ? fopen(output, "r") : NULL;
    for (int c; file && (c = getc(file)) != EOF;) lav_buf_putc(out, (char)c);
    if (file) fclose(file);
    return out->failed ? LAV_ERR_NOMEM : st;
}

START_TEST(a_join_without_memory_says_so) {
    write_streams();
    check_without_memory(join_twice, _i);
    LavBuf pairs = {0};
    ck_assert_int_eq(join_twice(_i, &pairs), LAV_OK);
    ck_assert_contains(lav_buf_finish(&pairs, arena), "\n2,2,");
}
END_TEST

START_TEST(any_damage_to_a_checkpoint_is_noticed) {
    write_streams();
    LavBuf pairs = {0};
    LavStr whole;
    ck_assert_int_eq(join_twice(LAV_JOIN_JACCARD, &pairs), LAV_OK);
    ck_assert_int_eq(lav_file_read(arena, checkpoint, &whole, NULL), LAV_OK);
    LavWorkspace *workspace;
    ck_assert_int_eq(lav_workspace_open_data(NULL, 0, NULL, &workspace, NULL), LAV_OK);
    LavStreamOptions stream = {1, inputs, 2, .checkpoint = checkpoint};
    for (size_t at = 16; at < whole.length; at += 1 + at / 8) {
        char *copy = lav_memdup(arena, whole.data, whole.length);
        LavError *err;
        copy[at] ^= 1;
        ck_assert_int_eq(lav_file_replace(checkpoint, (LavStr){copy, at % 2 ? at : whole.length}, NULL), LAV_OK);
        ck_assert_int_eq(lav_stream_copy(workspace, &stream, &err), LAV_ERR_IO);
        ck_assert_contains(unit_errors(err), "this checkpoint is damaged");
    }
    lav_workspace_free(workspace);
    lav_buf_free(&pairs);
}
END_TEST

void add_job_tests(Suite *suite) {
    TCase *tests = unit_case(suite, "jobs");
    tcase_add_loop_test(tests, a_join_without_memory_says_so, LAV_JOIN_JACCARD, LAV_JOIN_EUCLIDEAN + 1);
    tcase_add_test(tests, any_damage_to_a_checkpoint_is_noticed);
}

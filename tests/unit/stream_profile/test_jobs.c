#include "stream/profile/profile.h"
#include "stream/relate/relate.h"
#include "unit/stream_profile/suite.h"

/* In its second half a stream has one attribute more. */
static const char *write_stream(const char *name, const char *more) {
    LavBuf text = {0};
    for (int i = 0; i < 72; i++)
        lav_buf_printf(&text, "{\"t\":%d,\"k\":\"k%d\"%s}\n", i * 5, i % 9, i < 36 ? "" : more);
    return unit_write(name, lav_buf_finish(&text, arena));
}

static const struct {
    bool relates, is_question;
    LavFormat format;
    const char *expected;
} jobs[] = {
    {false, false, LAV_FORMAT_CSV, "a,n,integer,72,36,36,1"},
    {false, true, LAV_FORMAT_TABLE, "b: 72 records"},
    {true, false, LAV_FORMAT_TABLE, "k = k; a adds n"},
    {true, true, LAV_FORMAT_CSV, "a,b,complementary,1.000,k = k,n,"},
};

static LavStatus run(bool relates, LavStreamOptions stream, const LavWatchOptions *opts, char **text) {
    size_t length;
    stream.out = open_memstream(text, &length);
    LavArena *own = lav_arena_new();
    LavStatus st = !own      ? LAV_ERR_NOMEM
                   : relates ? lav_relate_streams(own, &stream, opts, &(LavStreamRelateOptions){0}, NULL, NULL)
                             : lav_profile_streams(own, &stream, opts, LAV_STREAM_ATTRIBUTES, NULL, NULL);
    lav_arena_free(own);
    fclose(stream.out);
    return st;
}

/* The drawings are made with the questions, which are the shorter. */
START_TEST(any_allocation_may_fail) {
    const char *inputs[] = {write_stream("a.jsonl", ",\"n\":1"), write_stream("b.jsonl", "")};
    LavStreamOptions stream = {.inputs = inputs, .input_count = 2, .time = "t", .format = jobs[_i].format};
    LavWatchOptions opts = {.keep = 2};
    char *whole, *text;
    if (jobs[_i].is_question) stream.checkpoint = unit_path("state");
    ck_assert_int_eq(run(jobs[_i].relates, stream, &opts, &whole), LAV_OK);
    ck_assert_contains(whole, jobs[_i].expected);
    if (jobs[_i].is_question) stream.input_count = 0, opts = (LavWatchOptions){.drawing = unit_path("drawing.svg")};
    bool failed = true;
    for (long nth = 1; failed; nth++) {
        lav_fail_allocation(nth);
        LavStatus st = run(jobs[_i].relates, stream, &opts, &text);
        failed = lav_fail_allocation(0);
        if (st == LAV_OK ? strcmp(text, whole) != 0 : !failed || st != LAV_ERR_NOMEM)
            ck_abort_msg("at %ld: status %d", nth, st);
        free(text);
    }
    free(whole);
}
END_TEST

void add_job_tests(Suite *suite) {
    tcase_add_loop_test(unit_case(suite, "jobs"), any_allocation_may_fail, 0, LAV_COUNT(jobs));
}

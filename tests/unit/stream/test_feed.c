#include <inttypes.h>

#include "sample/chance.h"
#include "stream/feed/feed.h"
#include "unit/stream/suite.h"

static const struct {
    const char *text, *time;
} times[] = {
    {"2026-03-01T10:00:00Z", "2026-03-01T10:00:00Z"},
    {" 2026-03-01 10:00 ", "2026-03-01T10:00:00Z"},
    {"2026-03-01", "2026-03-01T00:00:00Z"},
    {"2026-03-01t11:30:00,250+0130", "2026-03-01T10:00:00.25Z"},
    {"2026-03-01 05:00:00.123456789 -05", "2026-03-01T10:00:00.123456Z"},
    {"2026-03-01 10:00:00 UTC", "2026-03-01T10:00:00Z"},
    {"20260301", "2026-03-01T00:00:00Z"},
    {"20260301T113000+0130", "2026-03-01T10:00:00Z"},
    {"2026030100", "2034-03-15T10:08:20Z"},
    {"1772359200", "2026-03-01T10:00:00Z"},
    {"1772359200.5", "2026-03-01T10:00:00.5Z"},
    {"1772359200001", "2026-03-01T10:00:00.001Z"},
    {"1772359200000001", "2026-03-01T10:00:00.000001Z"},
    {"1772359200000001999", "2026-03-01T10:00:00.000001Z"},
    {"1.7723592e9", "2026-03-01T10:00:00Z"},
    {"0", "1970-01-01T00:00:00Z"},
    {"-0.5", "1969-12-31T23:59:59.5Z"},
    {"2026-02-30", NULL},
    {"2026-03-01T25:00:00Z", NULL},
    {"2026-03-01T10:00:00 CET", NULL},
    {"03/01/2026", NULL},
    {"1e30", NULL},
    {"", NULL},
};

START_TEST(reads_times) {
    LavTime time;
    bool is_time = lav_time_read(lav_str(times[_i].text), &time);
    ck_assert_pstr_eq(is_time ? lav_time_text(arena, time) : NULL, times[_i].time);
}
END_TEST

static LavFeed *open_feed(LavArena *owner, const char *path, bool follows, LavStr saved) {
    LavStreamOptions opts = {
        .inputs = &path, .input_count = 1, .follow = follows, .set_aside = unit_path("aside"), .replace = true};
    LavFeed *feed;
    LavError *err = NULL;
    ck_assert_ok(lav_feed_open(owner, &opts, &(LavFeedPlan){.saved = saved}, NULL, &feed, &err), err);
    return feed;
}

/* A line for each record that has come. */
static void describe_all(LavFeed *feed, LavBuf *out) {
    const LavEvent *event;
    LavError *err = NULL;
    do {
        ck_assert_ok(lav_feed_next(feed, 0, &event, &err), err);
        if (!event) break;
        lav_buf_printf(out, "%" PRIu64 "@%" PRIu64, event->number, event->line);
        LAV_EACH (field, event->fields)
            lav_buf_printf(out, " %.*s%s=%.*s", LAV_STR_ARGS(field.name), field.is_listed ? "[]" : "",
                           (int)field.text.length, lav_or_empty(field.text.data));
        lav_buf_putc(out, '\n');
    } while (event);
}

static const struct {
    const char *text, *records;
    unsigned malformed;
} files[] = {
    {LAV_BYTE_ORDER_MARK
     "{\"a\": {\"b\": [1, {\"c\": null}], \"d\": []}, \"é\": \"x\\ny\"}\r\n\n  \n{\"a\": tru}\n[1]\n"
     "{\"a\": 1} {\"a\": 2}\n{\"a\": \"\xFF\"}\n{}\n{\"a\": 1\n{\"last\": true}",
     "1@1 a.b[]=1 a.b.c[]= a.d[]= é=x\ny\n6@8\n8@10 last=true\n", 5},
    {LAV_BYTE_ORDER_MARK
     "id; \"a;b\" ;id;\r\n1;\"x \"\"y\"\"\nz\"; 2 ;\r\n\r\n2;short\n3;\"a\"b;;\nx;a;b;id;\n4;5\";;w",
     "1@2 id=1 a;b=x \"y\"\nz id_2=2 [4]=\n5@8 id=4 a;b=5\" id_2= [4]=w\n", 3},
    /* A stray quote takes no sound row with it. */
    {"a,b\n1,\"open\n2,two\n3,\"three\"\n4,\"never closed\n5,five\n",
     "2@3 a=2 b=two\n3@4 a=3 b=three\n5@6 a=5 b=five\n", 2},
    {"a\tb\n\"Weird Al\" Y\t1\na\tb\nx\t\nB\tc\ta\n1\t2\t3", "1@2 a=\"Weird Al\" Y b=1\n2@4 a=x b=\n3@6 B=1 c=2 a=3\n",
     0},
};

START_TEST(reads_records_and_sets_the_rest_aside) {
    LavBuf text = {0};
    LavFeed *feed = open_feed(arena, unit_write("stream", files[_i].text), false, (LavStr){0});
    describe_all(feed, &text);
    ck_assert_str_eq(lav_buf_finish(&text, arena), files[_i].records);
    ck_assert(lav_feed_has_ended(feed));
    ck_assert_uint_eq(lav_feed_tally(feed, 0).malformed, files[_i].malformed);
}
END_TEST

START_TEST(a_file_that_grows_gives_the_same_through_restarts) {
    uint64_t state = (uint64_t)_i;
    size_t which = (size_t)_i % LAV_COUNT(files);
    const char *path = unit_write("stream", "");
    LavBuf text = {0}, saved = {0};
    LavArena *run = lav_inner_arena(arena);
    LavFeed *feed = open_feed(run, path, true, (LavStr){0});
    for (const char *rest = files[which].text; *rest;) {
        size_t length = strnlen(rest, 1 + lav_draw_index(&state, 9));
        FILE *file = fopen(path, "a");
        ck_assert(file && fwrite(rest, 1, length, file) == length && fclose(file) == 0);
        rest += length;
        describe_all(feed, &text);
        if (*rest && lav_draw_index(&state, 3)) continue;
        saved.length = 0;
        ck_assert_int_eq(lav_feed_save(feed, &saved, NULL), LAV_OK);
        lav_arena_reset(run);
        feed = open_feed(run, path, *rest, lav_buf_str(&saved));
    }
    describe_all(feed, &text);
    lav_buf_free(&saved);
    ck_assert_str_eq(lav_buf_finish(&text, arena), files[which].records);
    ck_assert_uint_eq(lav_feed_tally(feed, 0).malformed, files[which].malformed);
}
END_TEST

void add_feed_tests(Suite *suite) {
    TCase *tests = unit_case(suite, "feed");
    tcase_add_loop_test(tests, reads_times, 0, LAV_COUNT(times));
    tcase_add_loop_test(tests, reads_records_and_sets_the_rest_aside, 0, LAV_COUNT(files));
    add_property(tests, a_file_that_grows_gives_the_same_through_restarts);
}

#include "base/words.h"
#include "sketch/mix.h"
#include "stream/profile/timeline.h"
#include "unit/stream_profile/suite.h"

#define MINUTE (60 * LAV_TIME_SECOND)

static void add_closed(LavTimeline *timeline, LavTime time) {
    LavStreamSummary *summary = lav_timeline_at(timeline, time);
    summary->records++;
    add_number(lav_summary_field(summary, 0), 1);
    ck_assert(lav_timeline_close(timeline));
}

static LavTimeline minutes(size_t keep, LavInterval spared, LavTime count) {
    LavTimeline timeline = {.span = MINUTE, .keep = keep, .spared = spared};
    for (LavTime minute = 0; minute < count; minute++) add_closed(&timeline, minute * MINUTE);
    return timeline;
}

START_TEST(spans_are_round_and_nested) {
    LavTexts spans = {0};
    for (LavTime span = MINUTE; spans.count < 7; span = lav_coarser_span(span))
        LAV_PUSH(arena, &spans, lav_span_text(arena, span));
    ck_assert_str_eq(lav_joined(arena, spans), "1m, 5m, 15m, 1h, 6h, 1d, 4d");
    ck_assert_int_eq(lav_coarser_span(7 * MINUTE) % (7 * MINUTE), 0);
    ck_assert_int_eq(lav_grid_cell(-1, MINUTE).from, -MINUTE);
}
END_TEST

START_TEST(buckets_coarsen_with_age) {
    LavTimeline timeline = minutes(40, LAV_ALL_TIME, 5000);
    LavTime now = 5000 * MINUTE, end = 0;
    ck_assert_uint_le(timeline.buckets.count, 40);
    LAV_EACH (bucket, timeline.buckets) {
        LavTime span = bucket.when.to - bucket.when.from;
        ck_assert_int_eq(bucket.when.from, end);
        ck_assert_int_eq(bucket.when.from % span, 0);
        ck_assert_uint_eq(lav_bucket_records(&bucket), (uint64_t)(span / MINUTE));
        ck_assert(span == MINUTE || span <= now - bucket.when.to);
        end = bucket.when.to;
    }
    ck_assert_int_eq(end, now);
    lav_timeline_free(&timeline);
}
END_TEST

START_TEST(a_sum_is_of_exactly_its_cover) {
    LavTimeline timeline = minutes(20, LAV_ALL_TIME, 600);
    LavInterval asked = {61 * MINUTE, 307 * MINUTE}, cover = lav_timeline_cover(&timeline, asked);
    ck_assert(cover.from < asked.from && cover.to > asked.to);
    LavStreamSummary sum = lav_timeline_sum(arena, &timeline, asked);
    ck_assert_uint_eq(sum.records, (uint64_t)((cover.to - cover.from) / MINUTE));
    ck_assert_uint_eq(lav_summary_find(&sum, 0)->present, sum.records);
    lav_timeline_free(&timeline);
}
END_TEST

START_TEST(a_spared_interval_stays_exact) {
    LavInterval asked = {61 * MINUTE, 307 * MINUTE};
    LavTimeline timeline = minutes(20, asked, 600);
    ck_assert_uint_eq(lav_timeline_sum(arena, &timeline, asked).records, 307 - 61);
    lav_timeline_free(&timeline);
}
END_TEST

START_TEST(held_buckets_stay_fine_and_bounded) {
    enum { KEEP = 20, COUNT = 3 * LAV_MOST_HELD };
    LavTimeline timeline = {.span = MINUTE, .keep = KEEP, .spared = LAV_ALL_TIME, .held_grain = 5 * MINUTE};
    for (LavTime minute = 0; minute < COUNT; minute++) {
        add_closed(&timeline, minute * MINUTE);
        if (minute < LAV_MOST_HELD) ck_assert_uint_eq(timeline.buckets.count, (size_t)minute + 1);
        ck_assert_uint_le(timeline.buckets.count, LAV_MOST_HELD);
    }
    LAV_EACH (bucket, timeline.buckets) ck_assert_int_le(bucket.when.to - bucket.when.from, 5 * MINUTE);
    ck_assert(lav_timeline_release(&timeline, LAV_FOREVER));
    ck_assert_uint_le(timeline.buckets.count, KEEP);
    ck_assert_uint_eq(lav_timeline_sum(arena, &timeline, LAV_ALL_TIME).records, COUNT);
    lav_timeline_free(&timeline);
}
END_TEST

/* With gaps of any length, from before 1970. */
START_TEST(sparse_times_lose_nothing_and_stay_bounded) {
    enum { COUNT = 400, MOST_UNMERGEABLE = 60 };
    uint64_t state = (uint64_t)_i;
    LavTimeline timeline = {.span = MINUTE, .keep = 1, .spared = LAV_ALL_TIME};
    LavTime time = -100000 * MINUTE;
    for (int i = 0; i < COUNT; i++) {
        add_closed(&timeline, time += MINUTE << lav_draw(&state) % 16);
        ck_assert_uint_le(timeline.buckets.count, MOST_UNMERGEABLE);
    }
    ck_assert_uint_eq(lav_timeline_sum(arena, &timeline, LAV_ALL_TIME).records, COUNT);
    lav_timeline_free(&timeline);
}
END_TEST

START_TEST(open_buckets_take_records_in_any_order) {
    static const LavTime times[] = {5, 1, 3, 1, 5, 0};
    LavTimeline timeline = {.span = MINUTE, .keep = 10, .spared = LAV_ALL_TIME};
    for (size_t i = 0; i < LAV_COUNT(times); i++) lav_timeline_at(&timeline, times[i] * MINUTE + 1)->records++;
    ck_assert_uint_eq(timeline.buckets.count, 4);
    ck_assert_uint_eq(lav_timeline_sum(arena, &timeline, (LavInterval){MINUTE, 4 * MINUTE}).records, 3);
    lav_timeline_free(&timeline);
}
END_TEST

void add_timeline_tests(Suite *suite) {
    TCase *tests = unit_case(suite, "timeline");
    tcase_add_test(tests, spans_are_round_and_nested);
    tcase_add_test(tests, buckets_coarsen_with_age);
    tcase_add_test(tests, a_sum_is_of_exactly_its_cover);
    tcase_add_test(tests, a_spared_interval_stays_exact);
    tcase_add_test(tests, held_buckets_stay_fine_and_bounded);
    add_property(tests, sparse_times_lose_nothing_and_stay_bounded);
    tcase_add_test(tests, open_buckets_take_records_in_any_order);
}

/* Evidence is read back from a file that people may edit. */
#include "links/findings.h"

#include "unit/links/links.h"

static const char *written(LavLinkFindings findings) {
    LavBuf text = {0};
    LAV_EACH (finding, findings) lav_finding_write(&text, finding);
    return lav_buf_finish(&text, arena);
}

static const char evidence[] = "similar name (\"a\\\"); \\\\\", \"\\u0001é\\n\"); other ^owns/town (\"\", \"'\")";

START_TEST(findings_are_read_as_they_were_written) {
    LavLinkFindings findings = lav_findings_read(arena, evidence);
    ck_assert_uint_eq(findings.count, 2);
    ck_assert(lav_str_is(findings.items[0].left.value, "a\"); \\"));
    ck_assert_str_eq(written(findings), evidence);
}
END_TEST

START_TEST(evidence_that_is_cut_short_gives_no_half_finding) {
    size_t first_end = (size_t)(strstr(evidence, "; other") - evidence);
    ck_assert_uint_eq(lav_findings_read(arena, NULL).count, 0);
    for (size_t length = 0; length < strlen(evidence); length++)
        ck_assert_uint_eq(lav_findings_read(arena, lav_str_copy(arena, (LavStr){evidence, length}).data).count,
                          length == first_end);
}
END_TEST

void add_finding_cases(Suite *suite) {
    TCase *findings = unit_case(suite, "findings");
    tcase_add_test(findings, findings_are_read_as_they_were_written);
    tcase_add_test(findings, evidence_that_is_cut_short_gives_no_half_finding);
}

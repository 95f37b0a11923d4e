/* Links as text: their ids, their lines, and editing a file around what the user wrote. */
#include "links/lines.h"

#include "links/wording.h"
#include "unit/links/links.h"

static LavChange *accepted(const char *left, const char *right) {
    LavChange *change = LAV_NEW(arena, LavChange);
    change->link = *lav_link_new(arena, (LavEnds){.left = left, .right = right});
    change->link.is_accepted = true;
    return change;
}

static const char *edited(const char *text, LavChange *change) {
    LavLines lines = lav_lines_split(arena, lav_str(text));
    LavMap removed = {0};
    lav_map_put(arena, &removed, change->link.key, change);
    return lav_lines_edit(arena, &lines, &removed, (LavChanges){&change, !change->is_dropped, 1}).data;
}

START_TEST(an_id_depends_only_on_the_two_ends) {
    ck_assert_str_eq(accepted("x:a", "x:b")->link.id, accepted("x:b", "x:a")->link.id);
    ck_assert_str_ne(accepted("x:a", "x:b")->link.id, accepted("x:a", "x:c")->link.id);
    ck_assert_str_ne(accepted("x:a", "x:b")->link.id, lav_link_new(arena, (LavEnds){"x:a", "x:b", "name"})->id);
}
END_TEST

static const struct {
    const char *before, *after;
} insertions[] = {
    {"", "<x:b> owl:sameAs <x:y> .\n"},
    {"<x:a> owl:sameAs <x:y> .\n# why\n  # more\n<x:c> owl:sameAs <x:y> .\n",
     "<x:a> owl:sameAs <x:y> .\n<x:b> owl:sameAs <x:y> .\n# why\n  # more\n<x:c> owl:sameAs <x:y> .\n"},
    {"# no line end", "# no line end\n<x:b> owl:sameAs <x:y> .\n"},
    {"\xEF\xBB\xBF<x:c> owl:sameAs <x:y> .\r\n",
     "\xEF\xBB\xBF<x:b> owl:sameAs <x:y> .\r\n<x:c> owl:sameAs <x:y> .\r\n"},
    {"# old Mac\r<x:y>\towl:differentFrom  <x:b>. \r", "# old Mac\r<x:b> owl:sameAs <x:y> .\n"},
    {"ex:c owl:sameAs\n  ex:d .\n", "ex:c owl:sameAs\n  ex:d .\n<x:b> owl:sameAs <x:y> .\n"},
    {"<x:b> owl:sameAs <x:y> . <x:c> owl:sameAs <x:d> .\n",
     "<x:b> owl:sameAs <x:y> . <x:c> owl:sameAs <x:d> .\n<x:b> owl:sameAs <x:y> .\n"},
};

START_TEST(a_link_goes_in_order_and_all_else_stays) {
    ck_assert_str_eq(edited(insertions[_i].before, accepted("x:y", "x:b")), insertions[_i].after);
}
END_TEST

START_TEST(a_dropped_link_leaves_its_comment) {
    LavChange *change = accepted("x:a", "x:b");
    change->is_dropped = true;
    ck_assert_str_eq(
        edited("[] a lav:Link ; lav:left <x:a> ; lav:right <x:b> ; lav:evidence \"\\\" . # no\" . # yes\n", change),
        "# yes\n");
}
END_TEST

START_TEST(a_written_line_is_known_again) {
    LavChange change = {.link = *lav_link_new(arena, (LavEnds){"x:w", "x:f", "a \"b\"\n# c"})};
    change.link.is_accepted = _i == 1;
    change.link.is_rejected = _i == 2;
    change.link.score = 1;
    change.link.evidence = "\" . \\";
    LavLines lines = lav_lines_split(arena, lav_str(edited("", &change)));
    ck_assert_uint_eq(lines.lines.count, 1);
    ck_assert(!lines.has_other_statements);
    ck_assert_str_eq(lines.lines.items[0].key.data, change.link.key.data);
}
END_TEST

START_TEST(the_gist_of_evidence_has_no_values) {
    ck_assert_str_eq(lav_evidence_gist(arena, "same a (\"1) \\\" (\"); other b (\"x\", \"\\\\\"); note (kept)"),
                     "same a; other b; note (kept)");
    ck_assert_str_eq(lav_evidence_gist(arena, "cut (\"short\\"), "cut");
}
END_TEST

START_TEST(clipping_keeps_characters_whole) {
    ck_assert_str_eq(lav_clipped(arena, LAV_STR("ééé"), 3).data, "ééé");
    ck_assert_str_eq(lav_clipped(arena, LAV_STR("éééé"), 3).data, "éé…");
}
END_TEST

void add_line_cases(Suite *suite) {
    TCase *lines = unit_case(suite, "lines");
    tcase_add_test(lines, an_id_depends_only_on_the_two_ends);
    tcase_add_loop_test(lines, a_link_goes_in_order_and_all_else_stays, 0, LAV_COUNT(insertions));
    tcase_add_test(lines, a_dropped_link_leaves_its_comment);
    tcase_add_loop_test(lines, a_written_line_is_known_again, 0, 3);
    tcase_add_test(lines, the_gist_of_evidence_has_no_values);
    tcase_add_test(lines, clipping_keeps_characters_whole);
}

#include "unit/repair/suite.h"

#define TOWNS "9*1|Ashby;9*2|Bolton;9*3|Crewe;9*4|Derby;9*5|Epsom;9*6|Frome"
#define ZIPS "zip|city;AB1 2CD|Ashby;AB1 2CE|Ashby;BL7 9XY|Bolton"
#define LANDS "land;Austria;Nigeria;Zambia;Iceland;Italy;Spain"

static const struct {
    const char *table, *rules, *reference, *changes;
} cases[] = {
    /* Unaided. */
    {"zip|city;1|Ashbi;2|;" TOWNS, "", NULL, "0:Ashbi>Ashby 1:>Bolton"},
    {"zip|city;1|Crewe;2|Frome;3|Epsom;4|Ashby;5|Derby;" TOWNS, "", NULL,
     "0:Crewe>Ashby 1:Frome>Bolton 2:Epsom>Crewe 3:Ashby>Derby 4:Derby>Epsom"},
    {"zip|city;1|?;2|?;3|?;4|?;5|?;" TOWNS, "", NULL, "0:?>Ashby 1:?>Bolton 2:?>Crewe 3:?>Derby 4:?>Epsom"},
    {"zip|city;1|N/A;2|-;N/A|Ashby;N/A|Bolton;N/A|Crewe;N/A|Derby;N/A|Epsom;N/A|Frome;7|N/A;" TOWNS, "", NULL,
     "0:N/A>Ashby 1:->Bolton 2:N/A>1 3:N/A>2 4:N/A>3 5:N/A>4 6:N/A>5 7:N/A>6"},
    {"code|land;NA|;9*NA|Namibia;" TOWNS, "", NULL, "0:>Namibia"},
    {"zip|city;7|;9*7|none;" TOWNS, "", NULL, "0:>none"},
    {"zip|city;1|Ash;1|Ash;2|Bol;3|Cre;" TOWNS, "", NULL, "0:Ash>Ashby 1:Ash>Ashby 2:Bol>Bolton 3:Cre>Crewe"},
    {"zip|city;2|Bol;" TOWNS, "", NULL, ""},
    {"city|land;2*Bern|HC;Rome|TI;Oslo|ON;20*Bern|CH;20*Rome|IT;20*Oslo|NO", "", NULL,
     "0:HC>CH 1:HC>CH 2:TI>IT 3:ON>NO"},
    {"city|land;Oslo|ON;20*Bern|CH;20*Rome|IT;20*Oslo|NO", "", NULL, ""},
    {"zip|city;1|none;" TOWNS, "", NULL, ""},
    {"zip|city;1|Crewe;" TOWNS, "", NULL, ""},
    {"zip|city;3*1|Crewe;3*2|Derby;4|Epsom;" TOWNS, "", NULL, ""},
    {"name;Andersen;Thomson;30*Anderson;30*Thompson", "", NULL, ""},
    {"name;ANDERSON;Thomson;30*Anderson;30*Thompson", "", NULL, "0:ANDERSON>Anderson"},
    {"land|part;Iraq|Asia;30*Iran|Asia;30*Japan|Asia;30*Spain|Europe;30*Italy|Europe", "", NULL, ""},
    {"zip|city|by;1|Ashbi|;2|Boltn|;3|Crew|;4|Derbi|;5|Epsum|;6|Frome|Curier;20*6|Frome|Courier;" TOWNS, "", NULL,
     "0:Ashbi>Ashby 1:Boltn>Bolton 2:Crew>Crewe 3:Derbi>Derby 4:Epsum>Epsom 5:Curier>Courier"},
    {"kind;Type C;30*Type A;30*Type B", "", NULL, ""},
    {"price;1001;30*1000;30*2000", "", NULL, ""},
    /* With rules. */
    {"zip|city;1|Crewe;2*1|Ashby;2|Derby;2|Epsom", "zip -> city", NULL, "0:Crewe>Ashby"},
    {"a|b|c;x|1|p;2*x|1|q;y|1|p;2*y|1|r", "a = x, b -> c", NULL, "0:p>q"},
    {"a|b;UK|EUR;UK|;FR|EUR", "a = UK -> b = GBP\nabsent -> b", NULL, "0:EUR>GBP 1:>GBP"},
    /* With a reference. */
    {"zip|city;ab12cd|Ashby;BL7 9XY|;AB1 2CE|Bolton;ZZ9 9ZZ|Bolton", "", ZIPS,
     "0:ab12cd>AB1 2CD 1:>Bolton 2:Bolton>Ashby"},
    {"zip;AB1 2CF;BL7 9XZ", "", ZIPS, "1:BL7 9XZ>BL7 9XY"},
    {"city;Botlon;Paris", "", ZIPS, "0:Botlon>Bolton"},
    {"land;Australia;Niger;Gambia;Ireland;Itlay;SPAIN", "", LANDS, "4:Itlay>Italy 5:SPAIN>Spain"},
    {"land;Peru;Chad;Ireland", "", LANDS, ""},
    {"land;Niger;Itely", "", LANDS, "1:Itely>Italy"},
    {"land;3*Ireland;Iceland", "", LANDS, ""},
    {"land;2*Itely;9*Italy", "", LANDS, "0:Itely>Italy 1:Itely>Italy"},
    {"land|part;Niger|Africa", "", "land|part;Nigeria|Africa;Zambia|Africa;Italy|Europe", ""},
    {"other;Botlon", "", ZIPS, ""}};

START_TEST(a_cell_changes_only_on_enough_evidence) {
    LavRepairJob job = {.frame = frame_of(cases[_i].table), .rules = rules_of(cases[_i].rules), .learns = true};
    if (cases[_i].reference)
        LAV_PUSH(arena, &job.references, (LavReferenceFrame){"zips", frame_of(cases[_i].reference)});
    ck_assert_str_eq(changes_of(job), cases[_i].changes);
}
END_TEST

static const char *learnt_from(const LavFrame *frame) {
    LavRepairRules rules = {0};
    LavBuf text = {0};
    ck_assert_int_eq(lav_learn_dependencies(arena, frame, false, NULL, &rules, NULL), LAV_OK);
    LAV_EACH (rule, rules) lav_buf_printf(&text, "%s\n", lav_repair_rule_text(arena, rule));
    return lav_buf_finish(&text, arena);
}

/* `sum` takes two columns, `half` follows `a` only where `b` is 0, and `flag` is fixed only there. */
START_TEST(pairs_conditions_and_constants_are_learnt) {
    LavBuf text = {0};
    lav_buf_puts(&text, "a|b|sum|half|flag");
    for (int i = 0; i < 700; i++) {
        int a = i % 10, b = i % 7, noise = i / 70;
        lav_buf_printf(&text, ";%d|%d|%d|%d|%d", a, b, (a + b) % 10, b ? noise : a / 2, b ? (noise + a) % 9 : 9);
    }
    const char *rules = learnt_from(frame_of(lav_buf_finish(&text, arena)));
    ck_assert_contains(rules, "usually b, a -> sum\n");
    ck_assert_contains(rules, "usually b = \"0\", a -> half\n");
    ck_assert_contains(rules, "usually b = \"0\" -> flag = \"9\"\n");
}
END_TEST

START_TEST(keys_and_skewed_columns_give_no_dependencies) {
    ck_assert_str_eq(learnt_from(frame_of("a|b|c;20*1|x|y;20*2|x|y;20*3|x|y;1|x|n;2|x|n")), "");
    ck_assert_str_eq(learnt_from(frame_of("a|b;1|p;2|q;3|r;4|s;2*5|t")), "");
}
END_TEST

START_TEST(what_is_left_unrepaired_is_a_violation) {
    LavRepairs repairs;
    LavRepairJob job = {.frame = frame_of("zip|city;1|Crewe;" TOWNS), .learns = true};
    ck_assert_int_eq(lav_repair_frame(arena, &job, &repairs, NULL), LAV_OK);
    ck_assert_uint_gt(repairs.violations.count, 0);
    LAV_EACH (place, repairs.violations) ck_assert_uint_eq(place.row, 0);
}
END_TEST

void add_evidence_tests(Suite *suite) {
    TCase *tests = unit_case(suite, "evidence");
    tcase_add_loop_test(tests, a_cell_changes_only_on_enough_evidence, 0, LAV_COUNT(cases));
    tcase_add_test(tests, pairs_conditions_and_constants_are_learnt);
    tcase_add_test(tests, keys_and_skewed_columns_give_no_dependencies);
    tcase_add_test(tests, what_is_left_unrepaired_is_a_violation);
}

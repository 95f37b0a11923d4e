#include "unit/repair/suite.h"

/* A column, the right value of its first cell, and the other changes that follow. */
static const char *const lessons[][3] = {
    {"£250,000;£1,200,000;£950;$300;£2k;POA", "250000", " 1:£1,200,000>1200000 2:£950>950"},
    {"3 bed;1 bedroom;4 beds;2 bath;5", "3", " 1:1 bedroom>1 2:4 beds>4"},
    {"Semi-det.;Semi-det.;flat;semi-detached", "semi-detached", " 1:Semi-det.>semi-detached"},
    {"12.0;16.0;19.2;100", "12", " 1:16.0>16"},
    {"250k;1.5k;300", "250000", " 1:1.5k>1500"},
    {"N/A;N/A;none of it", "", " 1:N/A>"},
    {"LONDON;NEW YORK;McLean", "London", " 1:NEW YORK>New York"},
    {"25/12/2020;1/2/2021;2020/01/05", "2020-12-25", " 1:1/2/2021>2021-02-01"},
    {"01/01/2020;03/04/2021", "2020-01-01", " 1:03/04/2021>2021-04-03"},
    {"5 Jan 2020;17 March 1999", "2020-01-05", " 1:17 March 1999>1999-03-17"},
    {"20200105;19991231;7", "2020-01-05", " 1:19991231>1999-12-31"},
    {"(205) 325-8100;(334) 293-8000", "2053258100", " 1:(334) 293-8000>3342938000"},
    {"501;2134;35233", "00501", " 1:2134>02134"},
    {"Smith, John;Doe, Jane;Cher", "John Smith", " 1:Doe, Jane>Jane Doe"},
    {"High St;Mill St;St Mary Road;Forest", "High Street", " 1:Mill St>Mill Street"},
    {"CafÃ© Noir;RenÃ©e", "Café Noir", " 1:RenÃ©e>Renée"},
    {"14;14;3", "3", ""},
    {"3.5;4.5", "3", ""},
    {"2500;2500;300", "250", ""},
    {"flat;flat;terraced", "terraced", ""},
    {"flat;flat;terraced", "", ""},
    {"detached;detached;flat", "semi-detached", ""},
    {"semi-detached;semi-detached;semi-rural", "detached", ""},
    {"Austria;Austria;Australia", "Australia", ""},
    {"03/04/2020;05/06/2021", "04/03/2020", ""},
    {"7:10 a.m.;7:10 a.m.;8:00 a.m.", "7:10 p.m.", ""},
    {";;x", "x", ""}};

START_TEST(one_correction_spreads_only_to_its_like) {
    LavRepairJob job = {.frame = frame_of(lav_format(arena, "a;%s", lessons[_i][0])), .learns = true};
    LAV_PUSH(arena, &job.corrections, (LavCorrection){0, 0, lav_str(lessons[_i][1])});
    LavStr first = lav_frame_text(job.frame, 0, 0);
    ck_assert_str_eq(changes_of(job),
                     lav_format(arena, "0:%.*s>%s%s", LAV_STR_ARGS(first), lessons[_i][1], lessons[_i][2]));
}
END_TEST

static const char *taught(const char *table, LavCorrection first, LavCorrection second) {
    LavRepairJob job = {.frame = frame_of(table), .learns = true};
    LAV_PUSH(arena, &job.corrections, first);
    LAV_PUSH(arena, &job.corrections, second);
    return changes_of(job);
}

START_TEST(a_confirmed_cell_stops_a_rewriting) {
    ck_assert_str_eq(
        taught("a;1.0;2.0;3.0", (LavCorrection){0, 0, LAV_STR("1")}, (LavCorrection){1, 0, LAV_STR("2.0")}), "0:1.0>1");
}
END_TEST

START_TEST(two_units_stand_for_any) {
    ck_assert_str_eq(
        taught("a;1 oz;2 ounce;3 OZ.", (LavCorrection){0, 0, LAV_STR("1")}, (LavCorrection){1, 0, LAV_STR("2")}),
        "0:1 oz>1 1:2 ounce>2 2:3 OZ.>3");
}
END_TEST

START_TEST(a_part_moves_only_into_a_missing_cell) {
    ck_assert_str_eq(taught("a|b;Bend OR|;San Diego CA|;Fort Worth|;Washington DC|DC",
                            (LavCorrection){0, 0, LAV_STR("Bend")}, (LavCorrection){0, 1, LAV_STR("OR")}),
                     "0:Bend OR>Bend 0:>OR 1:San Diego CA>San Diego 1:>CA");
}
END_TEST

void add_teaching_tests(Suite *suite) {
    TCase *tests = unit_case(suite, "teaching");
    tcase_add_loop_test(tests, one_correction_spreads_only_to_its_like, 0, LAV_COUNT(lessons));
    tcase_add_test(tests, a_confirmed_cell_stops_a_rewriting);
    tcase_add_test(tests, two_units_stand_for_any);
    tcase_add_test(tests, a_part_moves_only_into_a_missing_cell);
}

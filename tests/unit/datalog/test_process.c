#include <fcntl.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/process.h"
#include "unit/datalog/suite.h"

static LavStatus collect(void *output, LavStr bytes, LavError **err) {
    (void)err;
    lav_buf_add(output, bytes);
    return LAV_OK;
}

/* Its output. */
static const char *run(const char *command, int input, int64_t patience, LavProcessEnd *end) {
    LavBuf output = {0};
    LavProcess process = {command, unit_path("."), input, patience, .take = collect, .context = &output};
    LavError *err = NULL;
    ck_assert_ok(lav_process_run(arena, &process, end, &err), err);
    return lav_buf_finish(&output, arena);
}

START_TEST(a_command_reads_its_input_in_its_folder) {
    LavProcessEnd end;
    int input = open(unit_write("input", "text\n"), O_RDONLY | O_CLOEXEC);
    ck_assert_str_eq(run("cat; ls", input, LAV_MINUTE, &end), "text\ninput\n");
    ck_assert_ptr_null(end.failure);
    close(input);
    ck_assert_str_eq(run("cat", -1, LAV_MINUTE, &end), "");
}
END_TEST

START_TEST(a_bad_end_is_told_with_the_complaint) {
    LavProcessEnd end;
    run("echo why >&2; exit 3", -1, LAV_MINUTE, &end);
    ck_assert_str_eq(end.failure, "it ended with status 3");
    ck_assert(lav_str_is(end.complaint, "why\n") && end.was_started && !end.is_overdue);
}
END_TEST

START_TEST(a_silent_command_is_stopped) {
    LavProcessEnd end;
    run("sleep 600", -1, 100, &end);
    ck_assert_str_eq(end.failure, "it wrote nothing for 0.1 s");
    ck_assert(end.is_overdue);
}
END_TEST

void add_process_tests(Suite *suite) {
    TCase *tests = unit_case(suite, "process");
    tcase_add_test(tests, a_command_reads_its_input_in_its_folder);
    tcase_add_test(tests, a_bad_end_is_told_with_the_complaint);
    tcase_add_test(tests, a_silent_command_is_stopped);
}

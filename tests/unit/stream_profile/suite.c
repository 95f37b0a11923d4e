#include "unit/stream_profile/suite.h"

#include <inttypes.h>

void add_cell(LavFieldSketch *field, const char *text) {
    char room[LAV_NUMBER_ROOM];
    LavReadValue value = lav_read_event_value(&(LavEventField){.text = lav_str(text)}, 0, room);
    lav_field_sketch_add(field, &value, false, field->last_record + 1);
}

void add_number(LavFieldSketch *field, uint64_t number) {
    char text[LAV_NUMBER_ROOM];
    snprintf(text, sizeof text, "%" PRIu64, number);
    add_cell(field, text);
}

Suite *unit_suite(void) {
    Suite *suite = suite_create("stream profile");
    add_field_tests(suite);
    add_timeline_tests(suite);
    add_job_tests(suite);
    return suite;
}

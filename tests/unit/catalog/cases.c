#include "unit/catalog/cases.h"

#include "base/file.h"

static const char *next_line(const char *text) {
    text += strcspn(text, "\n");
    return text + (*text != '\0');
}

static bool is_heading(const char *line) {
    return lav_starts_with(line, "=== ") || lav_starts_with(line, "--- ");
}

/* Without the empty line that sets cases apart. */
static Section take_section(const char **at) {
    const char *title = *at + strlen("--- "), *text = next_line(title);
    for (*at = text; **at && !is_heading(*at);) *at = next_line(*at);
    LavStr body = {text, (size_t)(*at - text)};
    if (body.length && lav_starts_with(*at - 2, "\n\n")) body.length--;
    return (Section){lav_str_copy(arena, (LavStr){title, strcspn(title, "\n")}).data, lav_str_copy(arena, body).data};
}

Cases read_cases(int number) {
    static const char *const names[CASE_FILES] = {"global-graphs",  "releases",          "quads",      "global-faults",
                                                  "wrapper-faults", "vocabulary-faults", "link-faults"};
    LavError *err = NULL;
    LavStr text;
    const char *path = lav_format(arena, "%s/tests/unit/catalog/cases/%s.txt", unit_root(), names[number]);
    ck_assert_ok(lav_file_read(arena, path, &text, &err), err);
    Cases cases = {0};
    Case common = {0}, *current = &common;
    for (const char *at = text.data; *at;) {
        bool begins_case = *at == '=';
        Section section = take_section(&at);
        if (begins_case) {
            ck_assert(LAV_PUSH(arena, &cases, (Case){.name = section.title}));
            current = &cases.items[cases.count - 1];
            LAV_EACH (file, common.files) LAV_PUSH(arena, &current->files, file);
        } else if (strchr(section.title, '/')) {
            LAV_PUSH(arena, &current->files, section);
        } else {
            current->result = section;
        }
    }
    ck_assert_uint_gt(cases.count, 0);
    return cases;
}

void set_up_case(Case one) {
    remove_tree("ontologies");
    remove_tree("wrappers");
    remove_tree("links");
    LAV_EACH (file, one.files) {
        bool is_turtle = lav_ends_with(file.title, ".ttl") || lav_ends_with(file.title, ".trig");
        unit_write(file.title, lav_format(arena, "%s%s", is_turtle && *file.text ? PREFIX : "", file.text));
    }
}

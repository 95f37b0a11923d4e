#include "unit/edit/edit.h"

#include "base/file.h"

LavWorkspace *open_scratch(void) {
    LavWorkspace *workspace = NULL;
    LavError *err = NULL;
    ck_assert_ok(lav_workspace_open(unit_path("."), NULL, &workspace, &err), err);
    return workspace;
}

const char *text_of(const char *relative) {
    LavStr text;
    LavError *err = NULL;
    ck_assert_ok(lav_file_read(arena, unit_path(relative), &text, &err), err);
    return text.data;
}

const char *make_edits(const LavEdit *edits) {
    size_t count = 0;
    while (edits[count].term) count++;
    LavWorkspace *workspace = open_scratch();
    LavError *err = NULL;
    LavStatus st = lav_workspace_edit(workspace, edits, count, NULL, NULL, NULL, &err);
    lav_workspace_free(workspace);
    return st == LAV_OK ? "" : unit_errors(err);
}

void assert_story(const Story *story) {
    const char *file = lav_format(arena, "ontologies/%s", story->name ? story->name : "g.ttl");
    unit_write(file, story->before);
    const char *errors = make_edits(story->edits);
    if (story->error) {
        ck_assert_contains(errors, story->error);
    } else {
        ck_assert_str_eq(errors, "");
    }
    ck_assert_str_eq(text_of(file), story->error ? story->before : story->after);
}

Suite *unit_suite(void) {
    Suite *suite = suite_create("edit");
    add_text_tests(suite);
    add_term_tests(suite);
    add_memory_tests(suite);
    return suite;
}

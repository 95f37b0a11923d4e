/* Editing a workspace in the scratch folder. */
#ifndef LAV_TESTS_EDIT_H
#define LAV_TESTS_EDIT_H

#include "unit/unit.h"

#define PREFIX "@prefix : <http://e.org/> .\n"

#define ADD(what, name, ...)                                                                                           \
    { LAV_EDIT_ADD, LAV_EDIT_##what, .term = name, __VA_ARGS__ }
#define CHANGE(what, name, ...)                                                                                        \
    { LAV_EDIT_CHANGE, LAV_EDIT_##what, .term = name, __VA_ARGS__ }
#define REMOVE(what, name, ...)                                                                                        \
    { LAV_EDIT_REMOVE, LAV_EDIT_##what, .term = name, __VA_ARGS__ }
#define OF(name) .concept_name = name

/* A file's text, and what the edits make of it; or a part of the error that leaves it as it is. */
typedef struct {
    const char *before;
    LavEdit edits[4];
    const char *after, *error;
    const char *name; /* in ontologies/; by default g.ttl */
} Story;

LavWorkspace *open_scratch(void);
const char *text_of(const char *relative);
/* The edits end with one that has no term. Gives the errors, or "". */
const char *make_edits(const LavEdit *edits);
void assert_story(const Story *story);

void add_text_tests(Suite *suite);
void add_term_tests(Suite *suite);
void add_memory_tests(Suite *suite);

#endif

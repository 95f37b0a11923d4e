/* The library as a server uses it: many queries, each on a handle of its own. */
#ifndef LAV_TESTS_UNIT_SERVING_H
#define LAV_TESTS_UNIT_SERVING_H

#include "base/buf.h"
#include "unit/unit.h"

#define PREFIX "@prefix ex: <http://example.org/> .\n"

/* Books a, b, c and d at 5, 30, 200 and no price, in wrappers/1.csv; and a's later price of 6 in wrappers/2.csv. */
void write_shop(void);
LavWorkspace *open_shop(void);

typedef struct {
    LavWorkspaceOptions handle; /* but for its warnings */
    LavQueryOptions query;
} Manner;
#define USUALLY ((Manner){LAV_WORKSPACE_OPTIONS_INIT, LAV_QUERY_OPTIONS_INIT})

/* The rows with a space after each, and then each warning or error after a "!". Safe on any thread. */
LavStatus request(LavWorkspace *workspace, const char *text, Manner manner, LavBuf *out);
/* The same, in the test's arena. */
const char *ask_so(LavWorkspace *workspace, const char *text, Manner manner);
const char *ask(LavWorkspace *workspace, const char *text);

void add_option_tests(Suite *suite);
void add_note_tests(Suite *suite);
void add_waiting_tests(Suite *suite);
void add_limit_tests(Suite *suite);

#endif

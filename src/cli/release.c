#include <stdlib.h>

#include "cli/session.h"

static Outcome run_release(Session *session) {
    char *file = find_operand(session, session->request->operands[0]);
    if (!file) return out_of_memory();
    LavRows *rows = NULL;
    LavStatus st = lav_workspace_release(session->workspace, file, request_has(session->request, &option_replace),
                                         &rows, &session->errors);
    free(file);
    return print_report(session, st, rows);
}

const Command release_command = {
    .name = "release",
    .operands = "FILE",
    .least = 1,
    .most = 1,
    .options = OPTIONS(&option_replace, FETCHING, REPORTING),
    .needs_workspace = true,
    .run = run_release,
    .summary = "register a new version of a source",
    .details = "The wrappers are validated and tried on their documents. A fault leaves the workspace as it was.",
    .example = "lavish release players-v2.trig",
};

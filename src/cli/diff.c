/* lavish diff. */
#include "cli/session.h"

static Outcome run_diff(Session *session) {
    const Request *request = session->request;
    char **operands = request->operands;
    bool has_versions = request->operand_count == 3;
    if (request->operand_count == 2) {
        say_error(NULL, "diff needs two versions, or none");
        say_hint("Without them it compares the two newest releases.");
        return OUTCOME_USAGE;
    }
    LavRows *rows = NULL;
    LavStatus st = lav_workspace_diff(session->workspace, operands[0], has_versions ? operands[1] : NULL,
                                      has_versions ? operands[2] : NULL, &rows, &session->errors);
    return print_rows(session, st, rows);
}

const Command diff_command = {
    .name = "diff",
    .operands = "SOURCE [V1 V2]",
    .least = 1,
    .most = 3,
    .options = OPTIONS(REPORTING),
    .needs_workspace = true,
    .run = run_diff,
    .summary = "list what changed between two releases of a source",
    .details = "By default they are the two newest. Only their wrappers are read.\n"
               "A change is breaking if a reader of the old shape would fail or go wrong.",
    .example = "lavish diff players",
};

#include "cli/session.h"

static Outcome run_check(Session *session) {
    LavRows *rows = NULL;
    LavStatus st =
        lav_workspace_check(session->workspace, request_has(session->request, &option_strict), &rows, &session->errors);
    return print_report(session, st, rows);
}

const Command check_command = {
    .name = "check",
    .operands = "",
    .options = OPTIONS(&option_strict, FETCHING, REPORTING),
    .needs_workspace = true,
    .run = run_check,
    .summary = "validate the catalog, the documents and the saved queries",
    .details = "Every fault is reported, not only the first.",
    .example = "lavish check --strict",
};

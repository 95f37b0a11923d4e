#include "cli/session.h"

static Outcome run_freeze(Session *session) {
    LavFreezeOptions opts = LAV_FREEZE_OPTIONS_INIT;
    LavRows *rows = NULL;
    opts.replace = request_has(session->request, &option_replace);
    LavStatus st =
        lav_workspace_freeze(session->workspace, session->request->operands[0], &opts, &rows, &session->errors);
    return print_report(session, st, rows);
}

const Command freeze_command = {
    .name = "freeze",
    .operands = "WRAPPER",
    .least = 1,
    .most = 1,
    .options = OPTIONS(&option_replace, &option_offline, &option_refresh, &option_allow, &option_report_format,
                       &option_output),
    .needs_workspace = true,
    .run = run_freeze,
    .summary = "keep a wrapper's last good rows beside it, and read only those",
    .details = "Its source is asked only if it was never read, or with --refresh, which takes its present rows.\n"
               "To thaw it, remove the line with lav:frozen from the wrapper's file.",
    .example = "lavish freeze players_v1",
};

#include <stdlib.h>

#include "cli/session.h"

static const Option accepting = {.name = "accept", .help = "take the present data as normal, and renew the baselines"};
static const Option only_source = {
    .name = "source", .value = "NAME", .help = "with --accept: only this source or wrapper", .repeats = true};
static const Option strictly = {.name = "strict", .help = "a warning is a fault"};

/* They are the result, so they are written, and an -o FILE is kept, whatever the verdict. */
static Outcome print_findings(Session *session, LavStatus verdict, LavRows *findings) {
    Outcome outcome = session_outcome(session, verdict);
    if (!findings) return outcome;
    session->is_output_whole = print_rows(session, LAV_OK, findings) == OUTCOME_DONE;
    return session->is_output_whole ? outcome : OUTCOME_FAULT;
}

/* People have the findings on stderr, so a table says what passed, if all did. */
static Outcome examine(Session *session, const LavCheckOptions *opts) {
    LavRows *findings, *passed;
    LavStatus st = lav_workspace_examine(session->workspace, opts, &findings, &passed, &session->errors);
    bool is_asked = session->format_chosen || request_has(session->request, &option_output);
    bool lists = is_asked && (st != LAV_OK || session->format != LAV_FORMAT_TABLE);
    lav_rows_free(lists ? passed : findings);
    return lists ? print_findings(session, st, findings) : print_report(session, st, passed);
}

static Outcome run_check(Session *session) {
    const Request *request = session->request;
    const char **names = (const char **)calloc(request->given_count + 1, sizeof *names);
    if (!names) return out_of_memory();
    LavCheckOptions opts = LAV_CHECK_OPTIONS_INIT;
    opts.strict = request_has(request, &strictly);
    opts.accept = request_has(request, &accepting);
    opts.names = names;
    opts.name_count = request_values(request, &only_source, names);
    Outcome outcome = examine(session, &opts);
    free((void *)names);
    return outcome;
}

const Command check_command = {
    .name = "check",
    .operands = "",
    .options = OPTIONS(&strictly, &accepting, &only_source, FETCHING, REPORTING),
    .needs_workspace = true,
    .run = run_check,
    .summary = "validate the catalog, the documents and the saved queries",
    .details =
        "For cron and CI. It finds drift, new fields, unreadable values, duplicate keys, fields gone empty, jumps\n"
        "in units, codings and row counts, and saved queries that the newest releases don't cover. It writes a\n"
        "baseline beside each wrapper that lacks one. With --format json, csv or the like, it lists the findings.",
    .example = "lavish check --strict",
};

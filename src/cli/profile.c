#include <stdlib.h>

#include "cli/tables.h"

static const Option option_show = {.name = "show",
                                   .value = "WHAT",
                                   .choices =
                                       CHOICES("attributes", "values", "patterns", "quantiles", "keys", "signatures"),
                                   .help = "a row for each of these; by default attributes"};
static const Option option_groups = {.name = "groups",
                                     .value = "COLUMN...",
                                     .help = "a row for each group that these columns make, alone and together",
                                     .repeats = true,
                                     .gathers = true};
static const Option option_at_least = {
    .name = "at-least",
    .value = "K",
    .help = "a group with fewer rows is under-represented; by default half an equal share"};
static const Option option_missing = {.name = "missing", .help = "a row for each group and attribute with gaps"};

static Outcome print_profile(Session *session, const LavProfile *profile) {
    const Request *request = session->request;
    if (session->format == LAV_FORMAT_TABLE && !request_has(request, &option_show)) {
        console_clear(&session->console);
        return session_outcome(session, lav_profile_describe(profile, session->out, &session->errors));
    }
    LavRows *rows;
    LavProfileView view = (LavProfileView)request_choice(request, &option_show);
    LavStatus st = lav_profile_rows(profile, view, &rows, &session->errors);
    return print_rows(session, st, rows);
}

static Outcome profile_tables(Session *session, LavTable *const *tables, size_t count) {
    LavProfileOptions opts = LAV_PROFILE_OPTIONS_INIT;
    LavProfile *profile = NULL;
    Outcome outcome = request_count(session->request, &option_seed, true, UINT64_MAX, &opts.seed);
    if (outcome == OUTCOME_DONE)
        outcome = session_outcome(session, lav_profile_new(tables, count, &opts, &profile, &session->errors));
    if (outcome == OUTCOME_DONE) outcome = print_profile(session, profile);
    lav_profile_free(profile);
    return outcome;
}

static Outcome profile_groups(Session *session, LavTable *const *tables, size_t count) {
    const Request *request = session->request;
    LavGroupOptions opts = LAV_GROUP_OPTIONS_INIT;
    LavRows *rows = NULL;
    if (request_count(request, &option_at_least, false, UINT64_MAX, &opts.at_least) != OUTCOME_DONE)
        return OUTCOME_USAGE;
    const char **columns = calloc(request->given_count, sizeof *columns);
    if (!columns) return out_of_memory();
    opts.columns = columns;
    opts.column_count = request_values(request, &option_groups, columns);
    opts.missing = request_has(request, &option_missing);
    LavStatus st = lav_profile_groups(tables, count, &opts, &rows, &session->errors);
    free(columns);
    return print_rows(session, st, rows);
}

static Outcome run_profile(Session *session) {
    const Request *request = session->request;
    if (request_either(request, &option_groups, &option_show) != OUTCOME_DONE ||
        request_either(request, &option_missing, &option_at_least) != OUTCOME_DONE ||
        request_needs(request, OPTIONS(&option_at_least, &option_missing), &option_groups) != OUTCOME_DONE)
        return OUTCOME_USAGE;
    return with_tables(session, request_has(request, &option_groups) ? profile_groups : profile_tables);
}

const Command profile_command = {
    .name = "profile",
    .operands = "TABLE...",
    .least = 1,
    .most = SIZE_MAX,
    .options = OPTIONS(&option_show, &option_groups, &option_at_least, &option_missing, &option_limit, &option_seed,
                       OPENING_TABLES, REPORTING, &option_excel),
    .needs_workspace = true,
    .takes_files = true,
    .run = run_profile,
    .summary = "tell what each attribute holds: type, gaps, range, frequent values, keys",
    .details = ABOUT_TABLE "\nA wrapper's profile also goes into the catalog, for `lavish query --catalog`.",
    .example = "lavish profile players.csv teams.json",
};

#include <stdlib.h>

#include "cli/session.h"

static const Option option_home = {
    .name = "lake", .value = "PATH", .help = "keep the index in that folder, and not in DIR/.lavish"};
static const Option option_values = {
    .name = "max-values", .value = "N", .help = "distinct values of a table; by default 16,777,216, or as before"};
static const Option option_afresh = {.name = "force", .help = "read unchanged files too, and let -o replace any file"};

static Outcome run_index(Session *session) {
    const Request *request = session->request;
    LavIndexOptions opts = LAV_INDEX_OPTIONS_INIT;
    opts.home = request_value(request, &option_home);
    opts.afresh = request_has(request, &option_afresh);
    if (request_count(request, &option_values, false, UINT64_MAX, &opts.most_values) != OUTCOME_DONE)
        return OUTCOME_USAGE;
    char *folder = find_operand(session, request->operands[0]);
    if (!folder) return out_of_memory();
    LavRows *rows = NULL;
    LavStatus st = lav_lake_index(session->workspace, folder, &opts, &rows, &session->errors);
    free(folder);
    return print_report(session, st, rows);
}

const Command index_command = {
    .name = "index",
    .operands = "DIR",
    .least = 1,
    .most = 1,
    .options = OPTIONS(&option_home, &option_values, &option_afresh, &option_report_format, &option_output),
    .needs_workspace = true,
    .takes_files = true,
    .run = run_index,
    .summary = "index a folder of data files, so that `find` can search it",
    .details = "A later run reads only what has changed. It lists what is skipped, untidy, or indexed in part.",
    .example = "lavish index lake",
};
